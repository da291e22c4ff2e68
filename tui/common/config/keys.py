"""Every action that has a key, by the name under which `settings.toml` can give it another.

Keys are in lower case, as single characters or by Textual's names, with commas between them.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from tui.common.text.guides import REACTIONS


class KeyAction(NamedTuple):
    keys: str
    meaning: str
    places: str
    """Where it works, with spaces between. Two actions clash if they share a place and a key."""
    once: bool = False
    """Holding its key down does it only once."""


ANYWHERE = "*"
_HAND = "ocho otava"
_TABLE = f"{_HAND} watching"
_BOARD = f"{_TABLE} replay"
_PAGES = "history leaderboard player profiles form join"

ACTIONS = {
    # At the table
    "card_left": KeyAction("left", "The card to the left", _HAND),
    "card_right": KeyAction("right", "The card to the right", _HAND),
    "previous_fit": KeyAction("up,shift+tab", "The previous card that fits", _HAND),
    "next_fit": KeyAction("down,tab", "The next card that fits", _HAND),
    "first_card": KeyAction("home", "The first card", _HAND),
    "last_card": KeyAction("end", "The last card", _HAND),
    "play": KeyAction(
        "enter", "Play, or draw if nothing fits; go on from the scores", _TABLE, True
    ),
    "pick": KeyAction(
        "space", "Pick a card or put it back; play it, if cards go singly", _HAND, True
    ),
    "take_back": KeyAction("backspace", "Take the last card back", _HAND),
    "cancel": KeyAction("escape", "Take all the cards back; close the scores", _TABLE),
    "draw": KeyAction("d", "Draw", _HAND, once=True),
    "pass": KeyAction("p", "Pass, after drawing", _HAND, once=True),
    "hint": KeyAction("h", "A hint, with its reason", _HAND),
    "scores": KeyAction("s", "The scores, and every card that you can see", _BOARD),
    "moves": KeyAction("m", "The moves so far, in place of the table", _BOARD),
    "pause": KeyAction("z", "Pause or resume, if you run the table", _TABLE, once=True),
    "give_seat": KeyAction(
        "u", "Give a seat back to its player, who is on another machine", _TABLE
    ),
    "review": KeyAction(
        "v", "Review the moves that cost most, once the match is over", _BOARD, True
    ),
    "red": KeyAction("r", "Name red for a wild card", "ocho", once=True),
    "yellow": KeyAction("y", "Name yellow", "ocho", once=True),
    "green": KeyAction("g", "Name green", "ocho", once=True),
    "blue": KeyAction("b", "Name blue", "ocho", once=True),
    "call": KeyAction("c", "Call, before the play that leaves you one card", "ocho", once=True),
    "challenge": KeyAction("x", "Challenge a Wild Draw 4", "ocho", once=True),
    "jump_in": KeyAction("j", "Jump in with the twin of the top card", "ocho", once=True),
    "longest": KeyAction("l", "Pick the longest play", "otava"),
    "order": KeyAction("o", "Order the hand by rank or by suit", "otava"),
    # In a replay
    "step_back": KeyAction("left", "A move back", "replay"),
    "step_on": KeyAction("right,space,enter", "A move on", "replay"),
    "round_back": KeyAction("up", "A round back", "replay"),
    "round_on": KeyAction("down", "A round on", "replay"),
    "to_start": KeyAction("home", "The start of the match", "replay"),
    "to_end": KeyAction("end", "The end of the match", "replay"),
    "next_seat": KeyAction("tab", "Look from the next seat", "replay"),
    "previous_seat": KeyAction("shift+tab", "Look from the previous seat", "replay"),
    "open_hands": KeyAction("a", "Show all hands, or only what that seat saw", "replay"),
    # At home
    "previous_game": KeyAction("left", "The previous game", "home"),
    "next_game": KeyAction("right", "The next game", "home"),
    "quick_play": KeyAction("p", "Quick play", "home"),
    "bots": KeyAction("b", "Play against bots", "home"),
    "host": KeyAction("h", "Host a table", "home"),
    "join": KeyAction("j", "Join a table", "home"),
    "rules": KeyAction("r", "Rules", "home"),
    "leaderboard": KeyAction("l", "Leaderboard", "home"),
    "history": KeyAction("y", "History", "home"),
    "settings": KeyAction("s", "Settings", "home"),
    "profiles": KeyAction("o", "Profiles", "home"),
    "learn": KeyAction("e", "Learn", "home"),
    "rename": KeyAction("n", "Change your name", "home"),
    "forget": KeyAction("x", "Forget the chosen match", "home"),
    "quit": KeyAction("q", "Quit", "home"),
    # In the lobby
    "start": KeyAction("enter", "Start the match", "lobby", once=True),
    "add_bot": KeyAction("b", "Add a bot", "lobby"),
    "level": KeyAction("l", "Change the chosen bot's level", "lobby"),
    "remove": KeyAction("x", "Remove the chosen player or bot", "lobby", once=True),
    "move_up": KeyAction(
        "u", "Move the chosen player up a seat, and so to the other team", "lobby"
    ),
    "move_down": KeyAction("d", "Move the chosen player down a seat", "lobby"),
    "shuffle": KeyAction("f", "Shuffle the seats", "lobby", once=True),
    "partner": KeyAction("a", "Make the chosen player your partner", "lobby", once=True),
    "preset": KeyAction("p", "The next preset of rules", "lobby"),
    "options": KeyAction("o", "Change the game and the options", "lobby"),
    "seal": KeyAction("s", "Turn sealed dealing on or off", "lobby"),
    "copy": KeyAction("c", "Copy the invitation", "lobby"),
    "qr": KeyAction("w", "Show the QR code for phones", "lobby"),
    "roster": KeyAction("r", "Show the roster of a sealed table, to read aloud", "lobby"),
    # Setting a table, and joining one
    "apply": KeyAction("enter", "Open the table, or apply the options", "form", once=True),
    "next_page": KeyAction("tab", "The next page of the options", "form"),
    "previous_page": KeyAction("shift+tab", "The previous page of the options", "form"),
    "save_preset": KeyAction("ctrl+s", "Save these rules under a name", "form", once=True),
    "delete_preset": KeyAction("x", "Delete the chosen preset, if you saved it", "form", once=True),
    "join_table": KeyAction("enter", "Join the table", "join", once=True),
    # In the help
    "next_topic": KeyAction("right,tab", "The next topic", "help"),
    "previous_topic": KeyAction("left,shift+tab", "The previous topic", "help"),
    "other_game": KeyAction("g", "The other game", "help leaderboard learn"),
    # In a lesson, and in a review
    "lesson_begin": KeyAction("enter", "Begin the lesson", "learn", once=True),
    "lesson_go_on": KeyAction("enter", "The next exercise, once this one is done", "lesson", True),
    "lesson_again": KeyAction("a", "Start the exercise again", f"{_HAND} lesson"),
    "review_back": KeyAction("left", "The previous move of the review", "review"),
    "review_on": KeyAction("right", "The next move of the review", "review"),
    "review_seat": KeyAction("tab", "Review the next seat", "review"),
    # Past matches
    "replay": KeyAction("enter", "Replay the match", "history player", once=True),
    "newer": KeyAction("n", "Newer matches", "history"),
    "older": KeyAction("o", "Older matches", "history"),
    "delete_match": KeyAction("x", "Delete the match", "history", once=True),
    "export": KeyAction(
        "e", "Write the match, or the profile, to a file", "history profiles", True
    ),
    "import": KeyAction("i", "Add matches, or a profile, from a file", "history profiles", True),
    "player": KeyAction("enter", "Open the player's page", "leaderboard", once=True),
    "use_profile": KeyAction("enter", "Play as this profile", "profiles", once=True),
    "rename_profile": KeyAction("r", "Rename the profile", "profiles", once=True),
    "week": KeyAction("w", "This week, or all time", "leaderboard"),
    "against": KeyAction("b", "Against people, or against bots", "leaderboard"),
    # Shared
    "exit": KeyAction("ctrl+q", "Quit, from anywhere", ANYWHERE),
    "suspend": KeyAction("ctrl+z", "Suspend Ocho, if nobody else is at the table", ANYWHERE),
    "help": KeyAction(
        "?", "The rules and the keys", f"{_BOARD} home lobby form help lesson review"
    ),
    "back": KeyAction("escape,q", "Go back", f"{_PAGES} replay help learn review"),
    "leave": KeyAction("q", "Leave the table", f"{_TABLE} lobby lesson"),
    "chat": KeyAction("t", "Chat; escape stops typing", f"{_TABLE} lobby"),
    "take_seat": KeyAction("j", "Ask for a seat, if you are watching", "watching lobby"),
    **{
        f"react_{number}": KeyAction(str(number), f"Say: {words}", f"{_TABLE} lobby", once=True)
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
