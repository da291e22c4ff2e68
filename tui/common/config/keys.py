"""Every action that has a key, by the name under which `settings.toml` can give it another.

Keys are in lower case, as single characters or by Textual's names, with commas between them.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from engine.messages import Text, pmsg
from tui.common.text.guides import REACTIONS


class KeyAction(NamedTuple):
    keys: str
    meaning: Text
    places: str
    """Where it works, with spaces between. Two actions clash if they share a place and a key."""
    once: bool = False
    """Holding its key down does it only once."""


ANYWHERE = "*"
_HAND = "ocho otava"
_TABLE = f"{_HAND} watching"
_BOARD = f"{_TABLE} replay"
_PAGES = "history leaderboard player profiles clubs form join"

ACTIONS = {
    # At the table
    "card_left": KeyAction("left", pmsg("key", "The card to the left"), _HAND),
    "card_right": KeyAction("right", pmsg("key", "The card to the right"), _HAND),
    "previous_fit": KeyAction("up,shift+tab", pmsg("key", "The previous card that fits"), _HAND),
    "next_fit": KeyAction("down,tab", pmsg("key", "The next card that fits"), _HAND),
    "first_card": KeyAction("home", pmsg("key", "The first card"), _HAND),
    "last_card": KeyAction("end", pmsg("key", "The last card"), _HAND),
    "play": KeyAction(
        "enter",
        pmsg("key", "Play, or draw if nothing fits; go on from the scores"),
        _TABLE,
        once=True,
    ),
    "pick": KeyAction(
        "space",
        pmsg("key", "Pick a card or put it back; play it, if cards go singly"),
        _HAND,
        once=True,
    ),
    "take_back": KeyAction("backspace", pmsg("key", "Take the last card back"), _HAND),
    "cancel": KeyAction("escape", pmsg("key", "Take all the cards back; close the scores"), _TABLE),
    "draw": KeyAction("d", pmsg("key", "Draw"), _HAND, once=True),
    "pass": KeyAction("p", pmsg("key", "Pass, after drawing"), _HAND, once=True),
    "hint": KeyAction("h", pmsg("key", "A hint, with its reason"), _HAND),
    "scores": KeyAction("s", pmsg("key", "The scores, and every card that you can see"), _BOARD),
    "moves": KeyAction("m", pmsg("key", "The moves so far, in place of the table"), _BOARD),
    "pause": KeyAction(
        "z", pmsg("key", "Pause or resume, if you run the table"), _TABLE, once=True
    ),
    "give_seat": KeyAction(
        "u", pmsg("key", "Give a seat back to its player, who is on another machine"), _TABLE
    ),
    "review": KeyAction(
        "v",
        pmsg("key", "Review the moves that cost most, once the match is over"),
        _BOARD,
        once=True,
    ),
    "change_game": KeyAction(
        "e", pmsg("key", "Change the game or the rules before the next match"), _TABLE, once=True
    ),
    "recap": KeyAction("w", pmsg("key", "Copy the evening's recap, at the podium"), _TABLE),
    "red": KeyAction("r", pmsg("key", "Name red for a wild card"), "ocho", once=True),
    "yellow": KeyAction("y", pmsg("key", "Name yellow"), "ocho", once=True),
    "green": KeyAction("g", pmsg("key", "Name green"), "ocho", once=True),
    "blue": KeyAction("b", pmsg("key", "Name blue"), "ocho", once=True),
    "call": KeyAction(
        "c", pmsg("key", "Call, before the play that leaves you one card"), "ocho", once=True
    ),
    "challenge": KeyAction("x", pmsg("key", "Challenge a Wild Draw 4"), "ocho", once=True),
    "jump_in": KeyAction(
        "j", pmsg("key", "Jump in with the twin of the top card"), "ocho", once=True
    ),
    "longest": KeyAction("l", pmsg("key", "Pick the longest play"), "otava"),
    "order": KeyAction("o", pmsg("key", "Order the hand by rank or by suit"), "otava"),
    # In a replay
    "step_back": KeyAction("left", pmsg("key", "A move back"), "replay"),
    "step_on": KeyAction("right,space,enter", pmsg("key", "A move on"), "replay"),
    "round_back": KeyAction("up", pmsg("key", "A round back"), "replay"),
    "round_on": KeyAction("down", pmsg("key", "A round on"), "replay"),
    "autoplay": KeyAction("p", pmsg("key", "Play by itself, or stop"), "replay", once=True),
    "highlight_back": KeyAction("b", pmsg("key", "The highlight before"), "replay"),
    "highlight_on": KeyAction("n", pmsg("key", "The next highlight"), "replay"),
    "to_start": KeyAction("home", pmsg("key", "The start of the match"), "replay"),
    "to_end": KeyAction("end", pmsg("key", "The end of the match"), "replay"),
    "next_seat": KeyAction("tab", pmsg("key", "Look from the next seat"), "replay"),
    "previous_seat": KeyAction("shift+tab", pmsg("key", "Look from the previous seat"), "replay"),
    "open_hands": KeyAction(
        "a", pmsg("key", "Show all hands, or only what that seat saw"), "replay"
    ),
    # At home
    "previous_game": KeyAction("left", pmsg("key", "The previous game"), "home"),
    "next_game": KeyAction("right", pmsg("key", "The next game"), "home"),
    "quick_play": KeyAction("p", pmsg("key", "Quick play"), "home"),
    "bots": KeyAction("b", pmsg("key", "Play against bots"), "home"),
    "host": KeyAction("h", pmsg("key", "Host a table"), "home"),
    "join": KeyAction("j", pmsg("key", "Join a table"), "home"),
    "rules": KeyAction("r", pmsg("key", "Rules"), "home"),
    "leaderboard": KeyAction("l", pmsg("key", "Leaderboard"), "home"),
    "history": KeyAction("y", pmsg("key", "History"), "home"),
    "settings": KeyAction("s", pmsg("key", "Settings"), "home"),
    "profiles": KeyAction("o", pmsg("key", "Profiles"), "home"),
    "clubs": KeyAction("c", pmsg("key", "Clubs"), "home"),
    "learn": KeyAction("e", pmsg("key", "Learn"), "home"),
    "rename": KeyAction("n", pmsg("key", "Change your name"), "home"),
    "forget": KeyAction("x", pmsg("key", "Forget the chosen match"), "home"),
    "quit": KeyAction("q", pmsg("key", "Quit"), "home"),
    # In the lobby
    "start": KeyAction("enter", pmsg("key", "Start the match"), "lobby", once=True),
    "add_bot": KeyAction("b", pmsg("key", "Add a bot"), "lobby"),
    "level": KeyAction("l", pmsg("key", "Change the chosen bot's level"), "lobby"),
    "remove": KeyAction("x", pmsg("key", "Remove the chosen player or bot"), "lobby", once=True),
    "let_in": KeyAction("i", pmsg("key", "Let in someone who was removed"), "lobby"),
    "club": KeyAction("k", pmsg("key", "Play for a club, or join the table's"), "lobby", once=True),
    "move_up": KeyAction(
        "u", pmsg("key", "Move the chosen player up a seat, and so to the other team"), "lobby"
    ),
    "move_down": KeyAction("d", pmsg("key", "Move the chosen player down a seat"), "lobby"),
    "shuffle": KeyAction("f", pmsg("key", "Shuffle the seats"), "lobby", once=True),
    "partner": KeyAction(
        "a", pmsg("key", "Make the chosen player your partner"), "lobby", once=True
    ),
    "preset": KeyAction("p", pmsg("key", "The next preset of rules"), "lobby"),
    "options": KeyAction("o", pmsg("key", "Change the game and the options"), "lobby"),
    "seal": KeyAction("s", pmsg("key", "Turn sealed dealing on or off"), "lobby"),
    "copy": KeyAction("c", pmsg("key", "Copy the invitation"), "lobby"),
    "qr": KeyAction("w", pmsg("key", "Let browsers in; then show their QR code"), "lobby"),
    "ssh": KeyAction("h", pmsg("key", "Let people in over SSH"), "lobby", once=True),
    "roster": KeyAction(
        "r", pmsg("key", "Show the roster of a sealed table, to read aloud"), "lobby"
    ),
    # Setting a table, and joining one
    "apply": KeyAction(
        "enter", pmsg("key", "Open the table, or apply the options"), "form", once=True
    ),
    "next_page": KeyAction("tab", pmsg("key", "The next page of the options"), "form"),
    "previous_page": KeyAction(
        "shift+tab", pmsg("key", "The previous page of the options"), "form"
    ),
    "save_preset": KeyAction(
        "ctrl+s", pmsg("key", "Save these rules under a name"), "form", once=True
    ),
    "delete_preset": KeyAction(
        "x", pmsg("key", "Delete the chosen preset, if you saved it"), "form", once=True
    ),
    "join_table": KeyAction("enter", pmsg("key", "Join the table"), "join", once=True),
    # In the help
    "next_topic": KeyAction("right,tab", pmsg("key", "The next topic"), "help"),
    "previous_topic": KeyAction("left,shift+tab", pmsg("key", "The previous topic"), "help"),
    "other_game": KeyAction("g", pmsg("key", "The other game"), "help leaderboard learn"),
    # In a lesson, and in a review
    "lesson_begin": KeyAction("enter", pmsg("key", "Begin the lesson"), "learn", once=True),
    "lesson_go_on": KeyAction(
        "enter", pmsg("key", "The next exercise, once this one is done"), "lesson", once=True
    ),
    "lesson_again": KeyAction("a", pmsg("key", "Start the exercise again"), f"{_HAND} lesson"),
    "review_back": KeyAction("left", pmsg("key", "The previous move of the review"), "review"),
    "review_on": KeyAction("right", pmsg("key", "The next move of the review"), "review"),
    "review_try": KeyAction(
        "enter", pmsg("key", "Try again from this position"), "review", once=True
    ),
    "review_seat": KeyAction("tab", pmsg("key", "Review the next seat"), "review"),
    # Past matches
    "replay": KeyAction("enter", pmsg("key", "Replay the match"), "history player", once=True),
    "newer": KeyAction("n", pmsg("key", "Newer matches"), "history"),
    "older": KeyAction("o", pmsg("key", "Older matches"), "history"),
    "delete_match": KeyAction("x", pmsg("key", "Delete the match"), "history", once=True),
    "export": KeyAction(
        "e",
        pmsg("key", "Write the match, or the profile, to a file"),
        "history profiles",
        once=True,
    ),
    "import": KeyAction(
        "i", pmsg("key", "Add matches, or a profile, from a file"), "history profiles", once=True
    ),
    "player": KeyAction("enter", pmsg("key", "Open the player's page"), "leaderboard", once=True),
    "use_profile": KeyAction("enter", pmsg("key", "Play as this profile"), "profiles", once=True),
    "rename_profile": KeyAction("r", pmsg("key", "Rename the profile"), "profiles", once=True),
    "week": KeyAction("w", pmsg("key", "All time, or this week, month or season"), "leaderboard"),
    "other_club": KeyAction("c", pmsg("key", "One club's matches, or all"), "leaderboard history"),
    "club_board": KeyAction(
        "enter", pmsg("key", "Open the club's leaderboard"), "clubs", once=True
    ),
    "leave_club": KeyAction("x", pmsg("key", "Leave the club"), "clubs", once=True),
    "against": KeyAction("b", pmsg("key", "Against people, or against bots"), "leaderboard"),
    # Shared
    "exit": KeyAction("ctrl+q", pmsg("key", "Quit, from anywhere"), ANYWHERE),
    "suspend": KeyAction(
        "ctrl+z", pmsg("key", "Suspend Ocho, if nobody else is at the table"), ANYWHERE
    ),
    "help": KeyAction(
        "?", pmsg("key", "The rules and the keys"), f"{_BOARD} home lobby form help lesson review"
    ),
    "back": KeyAction("escape,q", pmsg("key", "Go back"), f"{_PAGES} replay help learn review"),
    "leave": KeyAction("q", pmsg("key", "Leave the table"), f"{_TABLE} lobby lesson"),
    "chat": KeyAction("t", pmsg("key", "Chat; escape stops typing"), f"{_TABLE} lobby"),
    "take_seat": KeyAction(
        "j", pmsg("key", "Ask for a seat, if you are watching"), "watching lobby"
    ),
    **{
        f"react_{number}": KeyAction(
            str(number), pmsg("key", "Say: {words}", words=words), f"{_TABLE} lobby", once=True
        )
        for number, words in enumerate(REACTIONS, 1)
    },
}


def keys_of(action: str, keymap: Mapping[str, str]) -> list[str]:
    return keymap.get(action, ACTIONS[action].keys).split(",")


def clashes(keymap: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Two actions, and a key that both would have in one place."""
    for first, second in combinations(ACTIONS, 2):
        ours, theirs = (set(ACTIONS[each].places.split()) for each in (first, second))
        if ours & theirs or ANYWHERE in ours | theirs:
            for key in sorted({*keys_of(first, keymap)} & {*keys_of(second, keymap)}):
                yield first, second, key
