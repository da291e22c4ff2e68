"""The page's own words. They come with the page, since some are shown while it has no socket.

An argument that only the page knows is left as `{name}`, for `page/labels.js` to fill in.
"""

from engine.messages import Text, msg, pmsg

NO_JAVASCRIPT = msg("This page needs JavaScript.")

LABELS: dict[str, Text] = {
    # The connection
    "connecting": msg("Setting your place…"),
    "reconnecting": msg("No connection to the table. Trying again…"),
    "gone": msg("The table does not answer"),
    "gone_text": msg(
        "It may have ended, or this device may be off its network. This page keeps trying."
    ),
    "not_done": msg("There is no connection to the table, so that was not done."),
    "titled": msg("{title}. {text}", title="{title}", text="{text}"),
    # The entrance
    "sit_down": msg("Sit down"),
    "go_to_table": msg("Go to the table"),
    "language": msg("Language"),
    # The lobby
    "players": msg("Players"),
    "seats_taken": msg("{taken} of {seats}", taken="{taken}", seats="{seats}"),
    "game_and_options": msg("Game and options"),
    "options": msg("Options"),
    "lessons": msg("Lessons"),
    "other": pmsg("a number that is not offered", "Other"),
    "done": msg("Done"),
    # The table
    "table": msg("The table"),
    "stock": msg("The stock: {count}", count="{count}"),
    "your_cards": msg("Your cards"),
    "seen_cards": msg("Cards that you have seen"),
    "does_not_fit": msg("{card}, does not fit", card="{card}"),
    "your_turn": msg("Your turn"),
    "cancel": msg("Cancel"),
    "moves": msg("Moves"),
    "moves_so_far": msg("Moves so far"),
    "scores": msg("Scores"),
    "standings": msg("Standings"),
    "rating": pmsg("a column", "rating"),
    "bot": pmsg("a note on a seat", "bot"),
    "copy_recap": msg("Copy the recap"),
    "recap_copied": msg("Copied, if your browser allows it"),
    # The menu
    "menu": msg("Menu"),
    "choices": msg("Choices"),
    "close": msg("Close"),
    "rules": msg("Rules"),
    "how_to_play": msg("How to play"),
    "leave": msg("Leave the table"),
    "sound": msg("Sound"),
    "sound_meaning": msg("A chime when it is your turn"),
    "vibration": msg("Vibration"),
    "vibration_meaning": msg("A buzz when it is your turn, if this device can"),
    "colour_blind": msg("Colour-blind cards"),
    "colour_blind_meaning": msg("Colours that differ in lightness too"),
    "by_suit": msg("Sort by suit"),
    "by_suit_meaning": msg("Instead of by rank"),
    # The chat
    "chat": msg("Chat"),
    "chat_unread": msg("Chat, {count} unread", count="{count}"),
    "chat_line": msg("{name}: {text}", name="{name}", text="{text}"),
    "chat_lines": msg("What was said"),
    "chat_empty": msg("Nobody has spoken yet."),
    "your_message": msg("Your message"),
    "say_something": msg("Say something"),
    "send": msg("Send"),
    "not_sent": msg("Not sent. {problem}", problem="{problem}"),
    "not_sent_yet": msg("Not sent yet"),
    "discard": pmsg("a line of chat", "Discard"),
}
