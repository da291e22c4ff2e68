"""Sentences about a match that every front end says alike."""

from collections.abc import Sequence

from engine.match import Rules
from engine.messages import Text, all_of, commas, msg, nmsg, pmsg, sentences
from net import OPTIONS, Countdown, MatchScene, Result, Scene, TableOptions, Voided
from net.protocol.messages import Status

_PLACES = (msg("1st"), msg("2nd"), msg("3rd"), msg("4th"), msg("5th"), msg("6th"))


BOT = pmsg("a note on a seat", "bot")


def ordinal(place: int) -> Text:
    """Of a place at one table, from 1."""
    return _PLACES[place - 1]


def points(count: int) -> Text:
    return nmsg("{count} point", "{count} points", count)


# The rules


def match_length(rules: Rules) -> Text:
    if rules.length is None:
        return msg("first to {target}", target=rules.target or 0)
    return nmsg("{count} round", "{count} rounds", rules.length)


def game_and_preset(rules: Rules) -> Text:
    """The preset is named only if it has house rules."""
    game = rules.game.title
    if not (rules.preset and rules.changed):
        return game
    return pmsg("a game and its preset", "{game} {preset}", game=game, preset=rules.preset.title)


def _rules(rules: Rules) -> list[Text]:
    return [rules.game.title, match_length(rules), *rules.differences()]


def table_options(options: TableOptions) -> list[Text]:
    """The game, its length, and whatever else differs from the usual."""
    terms = _rules(options.rules)
    if not options.hints:
        terms.append(OPTIONS["hints"].phrase(False))
    if options.turn_time:
        terms.append(msg("{seconds:g} s a move", seconds=options.turn_time))
    return terms


def rules_of_match(rules: Rules) -> Text:
    return msg("This match: {rules}.", rules=commas(_rules(rules)))


# Who won


def _subjects(match: MatchScene, seats: Sequence[int]) -> Text:
    """The viewer comes first."""
    teller = match.teller
    first, *others = sorted(seats, key=lambda seat: seat != match.seat)
    return all_of([teller.who(first), *map(teller.whom, others)])


def _objects(match: MatchScene, seats: Sequence[int]) -> Text:
    return all_of(match.teller.whom(seat) for seat in seats if seat < len(match.chairs))


def round_outcome(match: MatchScene, result: Result, number: int | None = None) -> Text:
    """`number` names the round, where it is not plain which one is meant."""
    winners, won = result.winners, points(result.points)
    if not winners:
        return (
            msg("Nobody won round {round}", round=number) if number else msg("Nobody won the round")
        )
    if winners == (match.seat,):
        if number:
            return msg("You won round {round}: {points}", round=number, points=won)
        return msg("You won the round: {points}", points=won)
    names = _subjects(match, winners)
    if number:
        return nmsg(
            "{names} won round {round}: {points}",
            "{names} won round {round}: {points}",
            len(winners),
            names=names,
            round=number,
            points=won,
        )
    return nmsg(
        "{names} won the round: {points}",
        "{names} won the round: {points}",
        len(winners),
        names=names,
        points=won,
    )


def match_outcome(match: MatchScene) -> Text:
    winners = match.winners
    if len(winners) == len(match.chairs):
        return msg("The match is drawn")
    if winners == (match.seat,):
        return msg("You won the match")
    names = _subjects(match, winners)
    return nmsg("{names} won the match", "{names} won the match", len(winners), names=names)


def used_hints(match: MatchScene, seats: Sequence[int]) -> Text:
    if [*seats] == [match.seat]:
        return msg("You used hints.")
    names = _subjects(match, seats)
    return nmsg("{names} used hints.", "{names} used hints.", len(seats), names=names)


# Whether the deal was fair


def verdict(result: Result) -> Text:
    if result.audit == "ok":
        return msg("The deal was checked, and it was fair.")
    if result.audit == "failed":
        return sentences(msg("The audit failed, so the match is unrated."), result.remark)
    return sentences(
        msg("The deal could not be checked; the score stands."),
        result.remark,
    )


def false_deal(match: MatchScene) -> Text:
    """For a round that has failed its audit before its end."""
    return sentences(msg("This deal is false, so the match is unrated."), match.fault)


def left_out(match: MatchScene, result: Result) -> Text:
    return msg("The deck was shuffled without {names}.", names=_objects(match, result.left_out))


def voided(match: MatchScene, void: Voided) -> Text:
    if void.host_lost:
        return msg("Round {round} was dealt again: the host was lost", round=void.round)
    if not void.late:
        return msg("Round {round} was dealt again: the host gave no reason", round=void.round)
    late = _objects(match, void.late)
    return msg(
        "Round {round} was dealt again: no answer from {names}", round=void.round, names=late
    )


def sealed_match(scene: Scene) -> Text:
    """Empty unless a sealed match is on the table."""
    if not (scene.match and scene.match.sealed):
        return ""
    return msg(
        "This match is sealed. Everyone at this table has the same roster: {roster}.",
        roster=scene.roster,
    )


# Waiting


def countdown(match: MatchScene, clock: Countdown, seconds: int) -> Text:
    names = _objects(match, clock.seats)
    match clock.kind:
        case "turn":
            return msg("{seconds} s left for {names} to move", names=names, seconds=seconds)
        case "grace":
            return msg(
                "Waiting for {names}: a bot takes over in {seconds} s", names=names, seconds=seconds
            )
        case "void":
            return msg(
                "Waiting for {names}: a new deal in {seconds} s", names=names, seconds=seconds
            )
    return msg("Next round in {seconds} s", seconds=seconds)


def awaited(status: Status) -> Text:
    names = (chair.name for seat, chair in enumerate(status.seats) if seat in status.awaited)
    return msg("Waiting for {names} to come back", names=all_of(names))


def waiting_for_seats(names: Sequence[str]) -> Text:
    return nmsg(
        "{names} is waiting for a seat.",
        "{names} are waiting for seats.",
        len(names),
        names=all_of(names),
    )
