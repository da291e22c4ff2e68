"""Who deals, and so who can see the cards; and a sealed deal that waits for someone."""

from engine.messages import Text, all_of, msg, sentences
from net import Scene, WhyHostDealt, because
from net.protocol.messages import WaitForLost
from tui.common.intents.base import Request
from tui.common.models.table import WaitChoice

_SEALED = msg("Sealed: not even the host sees the cards.")
_SEALED_WITH_BOTS = msg("Sealed: the host's program sees only the hands of its bots.")
_HOST_DEALT = msg("Host-dealt: the host's program can see the cards.")
_REASONS: dict[WhyHostDealt, Text] = {
    "chosen": msg("Sealing is turned off."),
    "out-of-turn": msg("Jumping in cannot be sealed."),
    "visitor": msg("A visitor plays via the host."),
    "alone": msg("Sealing needs a second person."),
    "bot-partner": msg("A person's partner is a bot."),
}


def dealer_of_lobby(scene: Scene) -> Text:
    """The dealer that the next match will have, and why if that is the host."""
    if reason := scene.status.host_dealt:
        return sentences(_HOST_DEALT, _REASONS[reason])
    return _SEALED_WITH_BOTS if any(chair.level for chair in scene.status.seats) else _SEALED


def dealer_of_match(scene: Scene) -> list[Text]:
    """That the host deals the match under way, and why. Empty if it deals only for itself.

    A lobby that starts by itself is gone before the last to come has read it.
    """
    reason, match = scene.status.host_dealt, scene.match
    if not (reason and match and scene.status.under_way) or match.sealed or hosts_alone(scene):
        return []
    began_alone = msg("It began with one person.")
    return [_HOST_DEALT, began_alone if reason == "alone" else _REASONS[reason]]


def hosts_alone(scene: Scene) -> bool:
    """The viewer hosts and is the only person, so need not hear who can see the cards."""
    return scene.hosting and all(chair.identity in (None, scene.me) for chair in scene.status.seats)


def visitor_must_watch(scene: Scene) -> Text:
    """For a visitor who has come during a sealed match."""
    visiting = any(each.identity == scene.me and each.browser for each in scene.status.watchers)
    sealed = scene.match and scene.match.sealed and not scene.match.over
    return because("give-visitor").message if visiting and sealed else ""


def lost_seats(scene: Scene) -> tuple[int, ...]:
    """Those who are away, and without whom a sealed deal cannot go on."""
    match, status, clock = scene.match, scene.status, scene.countdown
    if not (match and match.sealed and scene.connected) or status.paused or match.between_rounds:
        return ()
    waited_for = {*status.held, *(clock.seats if clock and clock.kind == "void" else ())}
    return tuple(
        s for s, each in enumerate(match.chairs) if s in waited_for and each.state == "away"
    )


def is_held(scene: Scene) -> bool:
    """Whether the deal waits for someone without a limit."""
    lost = lost_seats(scene)
    return bool(lost) and set(lost) <= set(scene.status.held)


def waiting_for_lost(scene: Scene) -> Text:
    assert scene.match
    names = all_of(scene.match.chairs[seat].name for seat in lost_seats(scene))
    return msg("Waiting for {names} to come back", names=names)


def who_chooses(scene: Scene) -> Text:
    """For the others: what the person who runs the table can choose, or has chosen."""
    status = scene.status
    here = [c.name for c in status.seats if c.identity == status.owner and c.state != "away"]
    if not (lost_seats(scene) and status.owner and here) or scene.owner:
        return ""
    if is_held(scene):
        return msg("The table waits, unless {name} chooses to deal again", name=here[0])
    return msg("It is up to {name} whether to wait longer", name=here[0])


def wait_choice(scene: Scene) -> WaitChoice | None:
    """For the person who runs the table, while the deal needs someone who is away."""
    if not (scene.owner and lost_seats(scene)):
        return None
    return WaitChoice(
        title=waiting_for_lost(scene),
        text=msg(
            "Only their own program can read their hand. If you deal again, this round is lost, a"
            " bot takes their seat for the new one, and nobody's rating gains from the match."
        ),
        wait=Request(WaitForLost(True)),
        deal_again=Request(WaitForLost(False)),
    )
