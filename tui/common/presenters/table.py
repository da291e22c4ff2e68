"""A match under way, as every front end shows it.

The hand and the score sheet have presenters of their own.
All of it comes from the scene, which holds only what one seat may see.
"""

from collections.abc import Iterator

from engine.events import Drew, Event, HandsMoved, Played, Targeted, TurnedUp
from engine.messages import Text, all_of, commas, msg, nmsg, pmsg
from engine.moves import Card
from engine.story import last_lines
from net import MatchScene, Scene, TableOptions
from net.protocol import messages as m
from tui.common.intents.base import Request
from tui.common.intents.table import ChangeGame, GoOn, LeaveTable
from tui.common.models.parts import Remark
from tui.common.models.table import (
    MatchFact,
    Motion,
    Place,
    SeatOffer,
    TableButton,
    TableModel,
    TableSeat,
)
from tui.common.presenters import club, dealer, evening, notes
from tui.common.presenters.situation import in_play
from tui.common.text import words

ASK_FOR_A_SEAT = Request(m.TakeSeat())

_OPENING_EVENTS = 4
"""A round has only just begun until it has had this many events for each seat."""


def scene_of(match: MatchScene) -> Scene:
    """For a match that has no live table: a replay, a lesson or a review."""
    return Scene(b"", m.Status("", TableOptions(match.rules), match.chairs), match=match)


def present_table(scene: Scene, scores_read: bool = False) -> TableModel:
    """`scores_read` says that the viewer is done with the scores of the last round."""
    match = scene.match
    assert match
    just_begun = not match.view or len(match.view.events) < _OPENING_EVENTS * len(match.chairs)
    on_podium = scores_read and evening.is_over(scene)
    return TableModel(
        game=match.rules.game.title,
        facts=list(_facts(scene, match)),
        seats=[_seat(match, number) for number in range(len(match.chairs))],
        notices=list(_notices(scene, match, just_begun)),
        seat_offers=seat_offers(scene),
        wait_choice=dealer.wait_choice(scene),
        podium=evening.present_podium(scene.status.evening, scene.me) if on_podium else None,
        pause=_pause(scene) if scene.owner and not match.over else None,
        buttons=list(_buttons(scene, match, scores_read)),
    )


def _facts(scene: Scene, match: MatchScene) -> Iterator[MatchFact]:
    """A fair deal is marked once, on the score sheet. Only one that is in doubt is marked here."""
    rules, audits = match.rules, [result.audit for result in match.results]
    if match.fault or "failed" in audits:
        failed = msg("✗ audit failed")
        yield MatchFact(failed, failed, "bad")
    if number := evening.match_number(scene, match):
        of_matches = msg("match {number} of {matches}", number=number[0], matches=number[1])
        yield MatchFact(of_matches, f"#{number[0]}/{number[1]}")
    if rules.target:
        to_target = msg("round {round}, to {target}", round=match.round, target=rules.target)
        yield MatchFact(to_target, msg("to {target}", target=rules.target))
    elif rules.length and rules.length > 1:
        of_rounds = msg("round {round} of {rounds}", round=match.round, rounds=rules.length)
        yield MatchFact(of_rounds, f"{match.round}/{rules.length}")
    if match.seat is None:
        watching = pmsg("the viewer", "watching")
        yield MatchFact(watching, watching)
    elif match.results and rules.length != 1:
        score = match.scores[match.seat]
        yield MatchFact(words.points(score), f"★{score}")
    if scene.club and (catching_up := club.progress(scene)):
        yield MatchFact(catching_up, f"↓{scene.club.fetched}/{scene.club.wanted}")
    if voids := len(match.voided):
        restarts = nmsg("{count} restart", "{count} restarts", voids)
        yield MatchFact(restarts, restarts, "warning")
    if audits[-1:] == ["unverified"]:
        yield MatchFact(msg("last deal not checked"), msg("not checked"), "warning")
    for person in scene.status.waiting:
        if person.identity != scene.me:
            yield MatchFact(notes.wants_seat(person.name), f"+{person.name}")
    if match.sealed:
        sealed = pmsg("a match", "sealed")
        yield MatchFact(sealed, sealed)


def _seat(match: MatchScene, number: int) -> TableSeat:
    view, chair, rules = match.view, match.chairs[number], match.rules
    marks = notes.seat_notes(match, number)
    count = view.counts[number] if view else None
    score = match.scores[number] if rules.length != 1 else None
    on_turn = bool(view and view.turn == number and in_play(view))
    said = [
        chair.name,
        *(mark.text for mark in marks),
        "" if count is None else nmsg("{count} card", "{count} cards", count),
        "" if score is None else words.points(score),
        pmsg("a seat", "to move") if on_turn else "",
    ]
    return TableSeat(
        number=number,
        name=chair.name,
        bot=bool(chair.level),
        notes=[mark.text for mark in marks],
        short_notes=[mark.short or mark.text for mark in marks],
        unattended=chair.state != "here",
        count=count,
        seen=sorted(view.seen.get(number, ()), key=rules.game.cards.index) if view else [],
        score=score,
        on_turn=on_turn,
        said=commas(said),
    )


def _notices(scene: Scene, match: MatchScene, just_begun: bool) -> Iterator[Remark]:
    if match.fault:
        yield Remark(words.false_deal(match), "bad")
    if chooser := dealer.who_chooses(scene):
        yield Remark(chooser, "warning")
    if just_begun and match.voided and match.voided[-1].round == match.round:
        yield Remark(words.voided(match, match.voided[-1]), "warning")
    if match.left_out and not match.sitting_out:
        yield Remark(msg("This deal was made without your part in the shuffle"), "warning")
    if just_begun and match.round == 1:
        yield from (Remark(line, "plain") for line in dealer.dealer_of_match(scene))
    if watching := dealer.visitor_must_watch(scene):
        yield Remark(watching, "plain")


def seat_offers(scene: Scene) -> list[SeatOffer]:
    if not (scene.owner and scene.match) or scene.match.over:
        return []
    seats = scene.status.seats
    return [
        SeatOffer(watcher.name, seats[seat].name, Request(m.GiveSeat(seat, watcher.identity)))
        for watcher, seat in notes.seat_claims(scene.status)
        if watcher.identity and not (watcher.browser and scene.match.sealed)
    ]


def pause_request(scene: Scene) -> Request:
    """Pause the table, or resume it if it is paused."""
    return Request(m.Pause(not scene.status.paused))


def _pause(scene: Scene) -> TableButton:
    if scene.status.paused:
        return TableButton(pmsg("button", "Resume"), pause_request(scene), action="resume")
    return TableButton(pmsg("button", "Pause"), pause_request(scene), action="pause")


def _buttons(scene: Scene, match: MatchScene, scores_read: bool) -> Iterator[TableButton]:
    status = scene.status
    if match.over:
        yield TableButton(pmsg("button", "Leave"), LeaveTable(), action="leave")
        if scene.owner and status.rematch is not None:
            yield TableButton(pmsg("button", "Change game"), ChangeGame(), action="change the game")
        yield _after_match(scene, match, scores_read)
        return
    if scene.owner and scene.connected and status.paused:
        label = msg("Go on without them") if status.awaited else pmsg("button", "Resume")
        yield TableButton(label, pause_request(scene), True, action="resume")
    if match.seat is None:
        if any(each.identity == scene.me and each.wants_seat for each in status.watchers):
            yield TableButton(msg("Watching until a seat is free"), None, action="wait for a seat")
        else:
            label = pmsg("button", "Ask for a seat")
            yield TableButton(label, ASK_FOR_A_SEAT, True, action="ask for a seat")
    elif match.between_rounds:
        if scores_read:
            yield TableButton(msg("Waiting for the others"), None, action="wait for the others")
        else:
            yield TableButton(pmsg("button", "Next round"), GoOn(), True, "n", action="next round")
    elif match.chairs[match.seat].state == "autopilot" and not status.paused:
        label = pmsg("button", "Take back my cards")
        yield TableButton(label, Request(m.Wake()), True, action="take back the cards")


def _after_match(scene: Scene, match: MatchScene, scores_read: bool) -> TableButton:
    status = scene.status
    if evening.is_over(scene) and not scores_read:
        return TableButton(pmsg("button", "To the podium"), GoOn(), True, "n", action="podium")
    if match.seat is None:
        label = pmsg("button", "Back to the lobby")
        return TableButton(label, GoOn(), True, "n", action="back to the lobby")
    if status.rematch and scene.me in status.rematch:
        late = [c.name for c in status.seats if c.identity not in (None, *status.rematch)]
        label = msg("Waiting for {name}", name=all_of(late))
        return TableButton(label, None, action="wait for the others")
    if status.evening.unfinished:
        return TableButton(pmsg("button", "Next match"), GoOn(), True, "n", action="next match")
    return TableButton(pmsg("button", "Play again"), GoOn(), True, "n", action="play again")


def story(match: MatchScene, most: int) -> list[Text]:
    """The round's last lines, oldest first. A turn's draw and its play or pass make one line."""
    lines = last_lines(match.view.events, match.teller, most) if match.view else []
    return [
        text if match.covered.isdisjoint(events) else msg("{event} (autopilot)", event=text)
        for events, text in lines
    ]


def motions(match: MatchScene, first: int) -> list[Motion]:
    """The cards that are moved by the round's events, from the one with this index on."""
    events = match.view.events if match.view else []
    return [
        Motion(index, *route)
        for index, event in enumerate(events[first:], first)
        for route in _routes(event)
    ]


def _routes(event: Event) -> list[tuple[Place, Place, list[Card | None]]]:
    match event:
        case TurnedUp(card=card):
            return [("stock", "pile", [card])]
        case Played(seat=seat, cards=cards):
            return [(seat, "pile", [*cards])]
        case Drew(seat=seat, count=count) if count:
            return [("stock", seat, [None] * count)]
        case Targeted(seat=seat, target=target):
            return [(seat, target, [None])]
        case HandsMoved(routes=routes):
            return [(giver, taker, [None, None]) for giver, taker in routes]
    return []
