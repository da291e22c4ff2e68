"""What `--plain` says about the table: who is there, how it is set, and what it waits for."""

import time
from collections.abc import Iterator, Sequence

from engine.messages import (
    Series,
    Text,
    all_of,
    any_of,
    commas,
    full_stop,
    joined,
    msg,
    pmsg,
    sentences,
)
from net import Host, MatchScene, Scene, ssh_line
from tui.common.config import learned, presets
from tui.common.presenters import dealer, lobby, notes, offer
from tui.common.presenters.evening import standings_line
from tui.common.presenters.invitation import ssh_fingerprint
from tui.common.presenters.leaving import LeavePrompt
from tui.common.presenters.outage import outage_prompt
from tui.common.presenters.table import present_table, seat_offers
from tui.common.text import words


def welcome(scene: Scene, host: Host | None) -> Iterator[Text]:
    status = scene.status
    yield sentences(
        msg("You are watching the table of {host}.", host=status.host)
        if scene.seat is None
        else msg("You have a seat at the table of {host}.", host=status.host),
        msg("Type help for the commands."),
    )
    if host and host.invitation:
        yield msg("Others join with: {command}", command=host.invitation)
        yield from ways_in(host)
    if scene.seat is not None and learned.first_time(game := status.options.rules.game):
        yield joined(learned.offer(game), " --plain")
    last = presets.last_rules(status.options.rules.name)
    if last.changed and not status.options.rules.changed and _is_set_by_hand(scene):
        unusual = commas(last.differences())
        yield msg("Last time: {rules}. To play so again, type: preset last", rules=unusual)


def ways_in(host: Host) -> Iterator[Text]:
    if host.web_url:
        yield sentences(
            msg("Or in a browser: {url}", url=host.web_url), lobby.web_warning(host.web_url)
        )
    if host.ssh:
        yield msg("Or with: {command}", command=ssh_line(host.ssh.address))
        yield ssh_fingerprint(host.ssh)


def changes(scene: Scene, last: Scene | None) -> Iterator[Text]:
    status = scene.status
    if last is None or status.options != last.status.options:
        view = lobby.lobby(scene)
        terms = commas([view.game, view.length, *view.differences])
        yield msg("The table plays {rules}.", rules=terms)
    if last is None or seated(scene) != seated(last):
        yield seated(scene)
        if _is_set_by_hand(scene):
            yield status.obstacle or msg("Type start to begin, or bot to add a bot.")
    if (who_deals := _dealer(scene)) not in ("", last and _dealer(last)):
        yield who_deals
    if (state := _lobby_state(scene)) not in ("", last and _lobby_state(last)):
        yield state
    match = scene.match
    if match and match.fault and match.fault != (last and last.match and last.match.fault):
        yield words.false_deal(match)
    yield from _outage(scene, last)
    yield from _pause(scene, last)
    yield from _offer(scene, last)
    tally = standings_line(status.evening)
    if tally not in ("", last and standings_line(last.status.evening)):
        yield full_stop(tally)
    yield from _rematch(scene, last)
    yield from _watchers(scene, last)
    for seat in sorted(_hinted(scene) - _hinted(last)):
        assert match
        name = match.chairs[seat].name
        yield (
            msg("You used a hint.") if seat == match.seat else msg("{name} used a hint.", name=name)
        )
    if scene.countdown != (last and last.countdown):
        yield from _countdown(scene)
    if (waiting := _lost(scene)) not in ("", last and _lost(last)):
        yield waiting
    if (shuffle := _shuffle(scene)) not in ("", last and _shuffle(last)):
        yield shuffle


def _lost(scene: Scene) -> Text:
    """What can be done, or has been, about someone whom a sealed deal needs."""
    if not dealer.lost_seats(scene):
        return ""
    held, chooser = dealer.is_held(scene), dealer.who_chooses(scene)
    choice = chooser and full_stop(chooser)
    if scene.owner and held:
        choice = msg("To give this round up, type: deal again")
    elif scene.owner:
        choice = msg("Type wait to stop the countdown, or deal again to give this round up.")
    return sentences(full_stop(dealer.waiting_for_lost(scene)), choice) if held else choice


def _shuffle(scene: Scene) -> Text:
    """A line for each step would drown a screen reader, so a deal has two and a reshuffle one."""
    match = scene.match
    if not (match and match.sealed and match.work) or match.work.progress is None:
        return ""
    if match.view is None and match.work.progress >= 1 / 2:
        return msg("Shuffling: half done.")
    return msg("Shuffling.")


def _dealer(scene: Scene) -> Text:
    status = scene.status
    if status.under_way and status.host_dealt:
        return sentences(*dealer.dealer_of_match(scene))
    return "" if dealer.hosts_alone(scene) else dealer.dealer_of_lobby(scene)


def _rematch(scene: Scene, last: Scene | None) -> Iterator[Text]:
    ready = scene.status.rematch or ()
    if scene.match and scene.me in ready and ready != (last and last.status.rematch):
        yield full_stop(present_table(scene).buttons[-1].label)


def _watchers(scene: Scene, last: Scene | None) -> Iterator[Text]:
    for each in seat_offers(scene):
        if not (last and each in seat_offers(last)):
            yield msg(
                "{name} may be {absent}, from another machine. If so, type: give seat {name}",
                name=each.watcher,
                absent=each.absent,
            )
    if waiting := sorted(_wanting_seats(scene) - _wanting_seats(last)):
        yield words.waiting_for_seats(waiting)
    for person in scene.status.barred if scene.owner else ():
        if not (last and last.owner and person in last.status.barred):
            yield msg("{name} stays out until you type: let {name} in", name=person.name)


def _offer(scene: Scene, last: Scene | None) -> Iterator[Text]:
    heir = scene.status.offered_to
    if (prompt := offer.offer_prompt(scene)) and not (last and last.offered):
        yield sentences(full_stop(prompt.title), prompt.text, msg("Type accept or decline."))
    elif heir not in (None, scene.me, last and last.status.offered_to):
        yield from (offer.asking(c.name) for c in scene.status.seats if c.identity == heir)


def _lobby_state(scene: Scene) -> Text:
    """What the lobby waits for, unless that is simply its owner's word."""
    if scene.match or scene.status.under_way or not scene.connected:
        return ""
    return lobby.lobby(scene).state.text if scene.status.options.players else lobby.notice(scene)


def _wanting_seats(scene: Scene | None) -> set[str]:
    return {person.name for person in scene.status.waiting} if scene else set()


def _countdown(scene: Scene) -> Iterator[Text]:
    """A turn's clock matters to its player, and a wait for someone to everyone else."""
    clock, match = scene.countdown, scene.match
    if clock and match and (clock.kind == "turn") == (match.seat in clock.seats):
        yield full_stop(words.countdown(match, clock, round(clock.ends - time.monotonic())))


def _outage(scene: Scene, last: Scene | None) -> Iterator[Text]:
    now, before = outage_prompt(scene), outage_prompt(last) if last else None
    if now is None:
        return
    if before is None or (now.title, now.choices) != (before.title, before.choices):
        yield sentences(full_stop(now.title), now.text)
        if "carry on" in now.choices:
            yield msg("Type wait, carry on or keep.")
        elif now.choices:
            yield msg("Type wait or keep.")
    elif now.choices and now.text != before.text:
        yield now.text
    if now.votes and now.votes != (before and before.votes):
        yield full_stop(Series(now.votes, pmsg("between the items of a list", "; ")))


def _pause(scene: Scene, last: Scene | None) -> Iterator[Text]:
    status = scene.status
    before = (last.status.paused, last.status.awaited) if last else (False, ())
    if (status.paused, status.awaited) == before:
        return
    if status.awaited:
        go_on = msg("Type unpause to go on without them.") if scene.owner else ""
        yield sentences(full_stop(words.awaited(status)), go_on)
    else:
        yield msg("The table is paused.") if status.paused else msg("Play goes on.")


def _hinted(scene: Scene | None) -> set[int]:
    chairs = scene.match.chairs if scene and scene.match else ()
    return {seat for seat, chair in enumerate(chairs) if chair.hinted}


def _is_set_by_hand(scene: Scene) -> bool:
    """Whether the lobby waits for this player to start the match."""
    status = scene.status
    return not (status.under_way or status.options.players) and "start" in lobby.lobby(scene).offers


def seated(scene: Scene) -> Text:
    rules, names = scene.status.options.rules, []
    for seat, chair in enumerate(scene.status.seats):
        team = [notes.team(rules.side(seat))] if rules.partnered else []
        names.append(_noted(chair.name, [*team, *notes.marks(chair)]))
    return msg("Seated: {names}.", names=all_of(names)) if names else msg("Seated: nobody.")


def seating(scene: Scene) -> Iterator[Text]:
    if scene.match:
        names = (_noted(seat.name, seat.notes) for seat in present_table(scene).seats)
        yield msg("Seated: {names}.", names=all_of(names))
    else:
        yield seated(scene)
    if watching := notes.watchers(scene.status):
        yield full_stop(watching)


def _noted(name: str, marks: Sequence[Text]) -> Text:
    return msg("{name} ({notes})", name=name, notes=commas(marks)) if marks else name


def before_leaving(prompt: LeavePrompt) -> Iterator[Text]:
    yield prompt.text
    if prompt.heirs:
        names = any_of(chair.name for chair in prompt.heirs)
        yield msg("To let play go on, type hand over and a name: {names}.", names=names)
    if "keep" in prompt.choices:
        yield msg("Type quit again to leave, or keep to keep the match for later.")
    else:
        yield msg("Type quit again to leave.")


def dealt(match: MatchScene) -> Iterator[Text]:
    for void in match.voided:
        if void.round == match.round:
            yield full_stop(words.voided(match, void))
    yield msg("Round {round}.", round=match.round)
    if match.sitting_out:
        yield full_stop(msg("A bot plays your seat until the next deal"))
