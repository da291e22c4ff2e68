"""`--plain`: the table in sentences, one after another, for screen readers and any terminal."""

from collections.abc import Iterable

from engine.messages import Text, full_stop, joined, msg, sentences
from engine.moves import PASS, Move
from net import Code, MatchScene, NewHost, OchoError, Refused, Result, Scene, Session
from net.protocol.messages import Chat, Configure, Wake
from tui.common.config import presets
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.lobby import LobbyController
from tui.common.intents.table import ChangeGame, GoOn
from tui.common.opening.clubs import usual_club
from tui.common.opening.hosting import Servers, Way, open_way
from tui.common.opening.joining import CODE_QUESTION
from tui.common.presenters import lobby, outage
from tui.common.presenters.club import may_choose
from tui.common.presenters.dealer import lost_seats
from tui.common.presenters.evening import recap, standings_line
from tui.common.presenters.sheet import score_rows
from tui.common.text import words
from tui.common.text.language import render, render_aloud
from tui.common.text.rulebook import rules_at
from tui.lines import club, evening, news, setting, stdin, telling
from tui.lines.choosing import Chooser
from tui.lines.seat import LineSeat
from tui.lines.streams import Streams

_MOVES_HELP = (
    msg("To move, type its number, or the move as it is read to you: play Red 7, draw, pass."),
    msg("more: hear more plays. what CARD, or what NUMBER: hear what it does."),
    msg("hint: suggest a move. After it, play on its own lays the hinted cards."),
    msg("With house rules: jump, challenge, and call after a play."),
    msg("To hear them: table, hand, scores, tally, seats, options, rules."),
)
_CHAT_HELP = msg("say TEXT: chat.")
_TABLE_HELP = (
    msg("back: take your autopilot off. sit: ask for a seat, when watching."),
    msg("save NAME: keep this table's rules as a preset."),
    msg(
        "If you run the table: set NAME VALUE, preset NAME, bot, bot LEVEL, remove NAME, shuffle,\n"
        "let NAME in, partner NAME, give seat NAME, start, pause, unpause, wait, deal again."
    ),
    msg("If you are the host: open web, open ssh, hand over NAME."),
    msg("If the host is lost: wait, carry on."),
    msg(
        "again: play again, after a match. quit: leave. keep: leave, and keep your match for later."
    ),
    msg("rematch: play again at once. lobby: go there first. recap: the evening, to share."),
)


async def ask_code(problem: Text) -> str | None:
    print(render(sentences(problem, CODE_QUESTION)), flush=True)
    return await anext(stdin.lines(), None)


class PlainSeat(LineSeat):
    def __init__(
        self, session: Session, streams: Streams | None = None, servers: Servers | None = None
    ) -> None:
        super().__init__(session, streams)
        self._servers = servers
        self._deal: object = None
        self._events_told = 0
        self._told: tuple[str, int] | None = None
        self._chooser: Chooser | None = None
        """For the view in which moves were last offered, or a play was begun."""
        self._driver = HandDriver(LiveMatch(session))
        self._asked_to_quit = False

    def say(self, text: Text) -> None:
        self._output.say(render_aloud(text))

    def _say_all(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self.say(line)

    def tell_refusal(self, refused: Refused) -> None:
        self.say(refused.message)

    def tell_link(self, connected: bool) -> None:
        if connected:  # Its loss is told with what can be done about it.
            self.say(msg("Connected again."))

    def tell_host(self, host: NewHost) -> None:
        self.say(outage.new_host(host))
        if host.lost:
            self._deal = self._chooser = None

    def tell_tally(self, scene: Scene) -> None:
        self.say(
            full_stop(
                standings_line(scene.status.evening)
                or msg("No match has been finished at this table yet")
            )
        )

    def tell_chat(self, line: Chat) -> None:
        self.say(msg("{name} says: {text}", name=line.name, text=line.text))

    def tell_table(self, scene: Scene, last: Scene | None) -> None:
        if last is None:
            self._say_all(news.welcome(scene, self.session.host))
            if may_choose(scene) and not self._table.solo and (usual := usual_club()):
                self.say(club.offer(usual))
        self._say_all(news.changes(scene, last))
        self._say_all(club.changes(scene, last))
        if (unseen := self._table.unseen_rules(scene)) and last:  # The welcome has just said them.
            self.say(unseen)
        # An untouched lobby has not used its rules yet, and offers the last ones.
        rules, was = scene.status.options.rules, last and last.status.options.rules
        begun = scene.status.under_way and not (last and last.status.under_way)
        if begun or (rules != was and rules.changed):
            presets.note_rules(rules)

    def tell_view(self, match: MatchScene) -> None:
        assert match.view
        deal = (match.id, match.round, len(match.voided))
        if deal != self._deal:
            if _moment(match) == self._told:
                return  # The cards of a deal that was given up stay until the next is made.
            self._deal, self._events_told = deal, 0
            self._say_all(news.dealt(match))
        self._say_all(map(full_stop, match.story(self._events_told)))
        self._events_told, self._told = len(match.view.events), _moment(match)
        self._driver.hand.follow(match)
        if match.my_move and not self._driver.hand.forced:
            self._describe(match, brief=True)
        elif match.may_jump and (twin := match.view.twin):
            self.say(msg("You can jump in with {card}: type jump.", card=match.teller.card(twin)))

    def _describe(self, match: MatchScene, brief: bool) -> None:
        assert match.view
        self._say_all(telling.describe(match, brief))
        if match.my_move:
            self._driver.hand.follow(match)
            self._chooser = Chooser(self._driver.hand, self.say)
            self._chooser.offer()
        elif not match.between_rounds:
            self.say(full_stop(msg("Waiting for {name}", name=match.teller.whom(match.view.turn))))

    def tell_round(self, match: MatchScene, result: Result) -> None:
        self._say_all(telling.round_ended(match, result))

    def tell_match(self, match: MatchScene) -> None:
        advice = "" if self.session.scene.status.evening.length else msg("Type again or quit.")
        self.say(sentences(full_stop(words.match_outcome(match)), advice))

    async def after_match(self, scene: Scene) -> None:
        self._say_all(evening.match_counted(scene))

    # Commands

    async def obey(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        asked_to_quit, self._asked_to_quit = self._asked_to_quit, False
        scene = self.session.scene
        if verb.lower() in ("help", "?", "rules", "options"):
            LobbyController(self.session).reading()
        elif lobby.notice(scene):
            self.session.request(Wake())
        match verb.lower(), rest.lower():
            case "help" | "?", "":
                company = () if self._table.solo else (_CHAT_HELP, club.HELP)
                self.say(joined(*_MOVES_HELP, *company, *_TABLE_HELP, separator="\n"))
            case "quit" | "q" | "exit" | "keep" as answer, "":
                self._quit(answer == "keep", asked_to_quit)
            case "rules", "":
                self.say(rules_at(scene.status.options.rules))
            case "table" | "hand", "":
                scene = await self.settled()
                if scene.match and scene.match.view:
                    self._describe(scene.match, brief=False)
                else:
                    self.say(news.seated(scene))
            case "club", "":
                self.say(club.state(scene))
            case "seats", "":
                self._say_all(news.seating(scene))
            case ("wait", "") | ("carry", "on") if not lost_seats(scene):
                await self._table.answer_outage("wait" if verb.lower() == "wait" else "carry on")
            case "accept" | "decline" as answer, "" if scene.offered:
                await self.session.answer_offer(answer == "accept")
            case "scores", "":
                match = _under_way(scene)
                self.say(telling.totals(match, score_rows(match, None)))
                self._say_all(filter(None, [words.sealed_match(scene)]))
            case "more", "":
                (await self._current_chooser(on_turn=True)).more()
            case "what" | "explain", card:
                (await self._current_chooser()).explain(card.removeprefix("is ").rstrip("?"))
            case "hint", "":
                await self._hint()
            case "again" | "rematch" | "lobby" as command, "":
                await self._go_on(command)
            case "recap", "":
                if not (scene.status.evening.length and scene.status.evening.played):
                    raise Refused(Code.NO_MATCH, msg("No evening has been played at this table."))
                self.say(recap(scene.status.evening))
            case "options", name:
                self._say_all(map(render, setting.options(scene, name)))
            case "set" | "preset" as command, _:
                await self._set(rest if command == "set" else line)
            case "open", "web" | "ssh" as way:
                await self._open("web" if way == "web" else "ssh")
            case "save", _:
                self._save(rest)
            case _:
                await super().obey(line)

    async def _go_on(self, command: str) -> None:
        """Outside an evening `again` leads to the lobby, where scripts expect to type `start`."""
        scene = self.session.scene
        if scene.match and not scene.match.over:
            raise Refused(Code.UNDER_WAY, msg("The match is not over yet."))
        if scene.status.evening.length:
            scene = await self.counted()
        if command == "lobby":
            await self._table.obey(ChangeGame())
        elif scene.status.evening.unfinished or (
            command == "rematch" and not scene.status.evening.over
        ):
            await self._table.obey(GoOn())
        else:
            await self.session.again()

    async def _current_chooser(self, on_turn: bool = False) -> Chooser:
        """The chooser for the table as it stands."""
        match = _under_way(await self.settled())
        self._driver.hand.follow(match)
        if on_turn and not match.my_move:
            raise Refused(Code.TURN, msg("It is not your turn."))
        if self._chooser and _moment(self._chooser.match) == _moment(match):
            return self._chooser
        return Chooser(self._driver.hand, self.say)

    async def move(self, typed: str, step: int | None) -> None:
        # A number means what it meant when it was read out, so a late one plays nothing else.
        chooser = self._chooser
        if not (chooser and chooser.answers(typed)):
            chooser = await self._current_chooser()
        move = chooser.take(typed)
        if move is None:
            self._chooser = chooser
        else:
            await self._make(move, chooser.match.step if step is None else step)

    async def _make(self, move: Move, step: int) -> None:
        """One `draw` goes on for as long as the rules leave no choice."""
        hand, following = self._driver.hand, move
        while True:
            await self._driver.send(following, step)
            match = (await self.settled()).match
            if not (match and self._driver.catch_up() and (forced := hand.go_on())):
                return
            following, step = forced, match.step
            for drawn in hand.new_cards[-1:] if forced == PASS else ():
                self.say(msg("It is the {card}, and nothing fits.", card=match.teller.card(drawn)))

    async def _hint(self) -> None:
        match, hand = (await self._current_chooser()).match, self._driver.hand
        await self._driver.fetch_hint()
        if hand.note and hand.match.step == match.step:
            self.say(full_stop(hand.note.text))

    async def _set(self, typed: str) -> None:
        """Each change builds on the last, so the table's answer is waited for."""
        scene = await self.settled()
        options = setting.changed(scene, typed)
        if options == scene.status.options:
            self.say(msg("The table is set so already."))
        else:
            await self.ask(Configure(options), lambda now: now.status.options == options)

    async def _open(self, way: Way) -> None:
        host = self.session.host
        if not (host and host.listening and self._servers):
            raise Refused(Code.OPTIONS, msg("Only the host of a table with a network can do that."))
        try:
            await open_way(host, way, self._servers)
        except OchoError as error:
            raise Refused(Code.OPTIONS, error.message) from None
        self._say_all(news.ways_in(host))

    def _save(self, name: str) -> None:
        try:
            name = presets.save_preset(name, self.session.scene.status.options.rules)
        except OchoError as error:
            raise Refused(Code.OPTIONS, error.message) from None
        self.say(msg("Saved. To play by these rules again, type: preset {name}", name=name))

    def _quit(self, keep: bool, asked: bool) -> None:
        prompt, under_way = self._table.leave_prompt(), self.session.scene.status.under_way
        if (
            prompt
            and (under_way or prompt.heirs or "keep" in prompt.choices)
            and not (keep or asked)
        ):
            self._asked_to_quit = True
            self._say_all(news.before_leaving(prompt))
            return
        if keep and (advice := self._table.advice_on_keeping()):
            self.say(advice)
        self.stop("keep" if keep else "leave")


def _under_way(scene: Scene) -> MatchScene:
    if scene.match is None or scene.match.view is None:
        raise Refused(Code.NO_MATCH, msg("No match is under way. Type help for the commands."))
    return scene.match


def _moment(match: MatchScene) -> tuple[str, int]:
    return match.id, match.step
