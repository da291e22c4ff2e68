// Made from models.py, intents.py and labels.py by `python -m tests.tui.web.typings`.
export type Screen = Entrance | Lobby | Table;
export type Message = Entrance | Lobby | Table | Deck | Rulebook | Chat | Pong | Notice | Receipt | Farewell;
export type Ask = Ping | Prefer | Answer | Say | Set | { ask: "one that came in a button" };
export type Label = "connecting" | "reconnecting" | "gone" | "gone_text" | "not_done" | "titled" | "sit_down" | "go_to_table" | "language" | "players" | "seats_taken" | "game_and_options" | "options" | "lessons" | "other" | "done" | "table" | "stock" | "your_cards" | "seen_cards" | "does_not_fit" | "your_turn" | "cancel" | "moves" | "moves_so_far" | "scores" | "standings" | "rating" | "bot" | "copy_recap" | "recap_copied" | "menu" | "choices" | "close" | "rules" | "how_to_play" | "leave" | "sound" | "sound_meaning" | "vibration" | "vibration_meaning" | "colour_blind" | "colour_blind_meaning" | "by_suit" | "by_suit_meaning" | "chat" | "chat_unread" | "chat_line" | "chat_lines" | "chat_empty" | "your_message" | "say_something" | "send" | "not_sent" | "not_sent_yet" | "discard";
export interface Ping { ask: "Ping" }
export interface Prefer { ask: "Prefer"; colour_blind: boolean; by_suit: boolean }
export interface Answer { ask: "Answer"; text: string }
export interface Say { ask: "Say"; id: string; text: string }
export interface Set { ask: "Set"; name: string; value: string }
export interface Entrance { type: "Entrance"; title: string; game: string; cards: Array<string>; question: "name" | "code"; label: string; text: string; value: string; problem: string; small_print: Array<string>; tries: number }
export interface Lobby { type: "Lobby"; title: string; heading: string; subheading: string; menu: Array<Button>; leave: Ask; parting: Parting | null; chat: boolean; club: string; application: Application | null; terms: Array<string>; cards: Array<string>; primer: string; dealer: string; chairs: Array<SeatRow>; free: number; watchers: string; seating: Array<Button>; form: Array<Fieldset>; grids: Array<Grid>; reading: Ask | null; reminder: Reminder | null; state: Remark; buttons: Array<Button>; lessons: LessonList | null }
export interface Button { label: string; ask: Ask | null; main: boolean; key: string; pressed: boolean | null }
export interface Parting { title: string; text: string; stay: string; leave: Button }
export interface Application { title: string; text: string; buttons: Array<Button> }
export interface SeatRow { name: string; bot: boolean; notes: Array<string>; levels: Array<Button>; tools: Array<Button> }
export interface Fieldset { name: string; title: string; fields: Array<Field>; folded: boolean }
export interface Field { name: string; label: string; meaning: string; kind: "switch" | "number" | "text" | "choice"; value: string; shown: string; choices: Array<[string, string]>; unavailable: string; problem: string }
export interface Grid { title: string; headings: Array<string>; rows: Array<Array<string>> }
export interface Reminder { text: string; answer: Button }
export interface Remark { text: string; tone: "plain" | "good" | "warning" | "bad" }
export interface LessonList { about: string; rows: Array<LessonRow> }
export interface LessonRow { title: string; state: string; open: Ask; next: boolean }
export interface Table { type: "Table"; title: string; heading: string; subheading: string; menu: Array<Button>; leave: Ask; parting: Parting | null; chat: boolean; deal: string; seats: Array<TableSeat>; me: number | null; my_turn: boolean; middle: Middle | null; call: StatusLine; hand: Hand; story: Array<Array<Words>>; events: number; news: Array<string>; motions: Array<Motion>; sheet: ScoreSheet; podium: Podium | null; between_rounds: boolean; if_host_is_lost: Farewell | null; study: Study | null }
export interface TableSeat { number: number; name: string; bot: boolean; notes: Array<string>; short_notes: Array<string>; unattended: boolean; count: number | null; seen: Array<string>; score: number | null; on_turn: boolean; said: string }
export interface Middle { stock: number; pile: Array<string>; about: string; said: string; heaped: boolean; facts: Array<string>; tint: string; direction: number; penalty: number }
export interface StatusLine { kind: "lost" | "awaited" | "paused" | "outcome" | "absent" | "dealing" | "checking" | "sitting-out" | "autopilot" | "turn" | "jump" | "waiting"; text: string; tone: "panel" | "lit" | "alarm"; detail: string; seconds: number | null; countdown: string; progress: number | null }
export interface Hand { cards: Array<Held>; laying: Array<string>; second_tap_plays: boolean; note: Remark; buttons: Array<Button>; draw: Ask | null; put_back: Ask | null; question: Question | null }
export interface Held { id: string; card: string; about: string; tap: Ask | null; dim: boolean; picked: number }
export interface Question { text: string; card: string; choices: Array<Choice>; cancel: Ask }
export interface Choice { button: Button; face: string; seat: number | null }
export interface Words { text: string; card: string | null }
export interface Motion { event: number; source: number | "stock" | "pile"; target: number | "stock" | "pile"; cards: Array<string | null> }
export interface ScoreSheet { title: string; won: boolean; standings: Array<ScoreRow>; remarks: Array<Remark>; scoring: string; tally: string; roster: string; winners: Array<string>; evening: EveningTable | null; buttons: Array<Button>; grids: Array<Grid> }
export interface ScoreRow { seat: number; name: string; bot: boolean; notes: Array<string>; won: boolean; cards: Array<string>; unseen: string; went_out: boolean; value: number | null; counted: boolean; working: string; place: string; gain: number; rounds: Record<string, number>; total: number; rating: string; change: string }
export interface EveningTable { title: string; rows: Array<EveningRow>; upcoming: string }
export interface EveningRow { name: string; bot: boolean; mine: boolean; place: number | null; points: number; score: string; gain: number }
export interface Podium { title: string; winners: Array<string>; won: boolean; steps: Array<EveningRow>; others: Array<EveningRow>; note: string; awards: Array<AwardLine>; recap: string }
export interface AwardLine { title: string; name: string; feat: string }
export interface Farewell { type: "Farewell"; title: string; text: string; afterwards: "wait" | "offer" | "nothing" }
export interface Study { caption: Array<Remark>; close: Ask }
export interface Deck { type: "Deck"; faces: Record<string, Face>; back: [string, string] }
export interface Face { name: string; layout: "badge" | "pips"; ink: string; paper: string; sign: string; family: string; label: string; rainbow: Array<string> }
export interface Rulebook { type: "Rulebook"; examples: Array<Example>; pages: Array<Prose> }
export interface Example { cards: Array<string>; title: string; text: string }
export interface Prose { tag: string; children: Array<Prose | string> }
export interface Chat { type: "Chat"; lines: Array<Said>; reactions: Array<string>; longest: number }
export interface Said { number: number; name: string; text: string; mine: boolean }
export interface Pong { type: "Pong" }
export interface Notice { type: "Notice"; text: string }
export interface Receipt { type: "Receipt"; id: string; problem: string }
