"""Finished matches and standings, as lines for people and as JSON for programs."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import TYPE_CHECKING

from engine.messages import Text, all_of, capitalised, commas, full_stop, msg, nmsg, sentences
from net import OPTIONS, BoardRow, Club, Period, Succession, Summary, places, short
from tui.common.presenters import records
from tui.common.presenters.club import PERIODS, SORTED_BY
from tui.common.text import words
from tui.common.text.language import render, render_aloud
from tui.common.text.sparkline import sparkline

if TYPE_CHECKING:
    from net import Replay, Replica, Stint

_NONE_OF_THIS_KIND = msg("No finished matches of this kind yet.")
_NOTHING_YET = msg("No match has been finished here yet. Try: ocho play")


def standing_as_json(standing: BoardRow) -> dict[str, object]:
    return {
        "name": standing.name,
        "identity": standing.identity.hex(),
        "game": standing.game,
        "against": standing.against,
        "played": standing.played,
        "wins": standing.wins,
        "week_wins": standing.week_wins,
        "win_rate": standing.win_rate,
        "streak": standing.streak,
        "rating": standing.rating,
        "trend": standing.trend,
    }


def match_as_json(match: Summary, clubs: Mapping[bytes | None, str]) -> dict[str, object]:
    return {
        "id": match.id,
        "game": match.game,
        "finished": datetime.fromtimestamp(match.finished, UTC).isoformat(timespec="seconds"),
        "players": [player.name for player in match.players],
        "scores": [player.score for player in match.players],
        "winners": [seat for seat, player in enumerate(match.players) if player.won],
        "rounds": match.rounds,
        "sealed": match.sealed,
        "audit": match.audit,
        "rated": [match.rates(player) for player in match.players],
        "unrated": [player.identity and player.unrated for player in match.players],
        "forfeit": [player.forfeit for player in match.players],
        "clean": match.flaw is None,
        "hints": [player.hinted for player in match.players],
        "options": match.rules and match.rules.options,
        "hosts": _hosts_as_json(match.hosts),
        "club": clubs.get(match.club),
    }


def _hosts_as_json(changes: Sequence[Succession]) -> list[dict[str, object]]:
    return [{"round": c.round, "old": c.old, "new": c.new, "lost": c.lost} for c in changes]


def verified_as_json(replica: "Replica | None", error: str = "") -> dict[str, object]:
    """With no replica, the record could not be run to its end, and says nothing."""
    from net import history_id, successions

    verdict: dict[str, object] = {"ok": False, "error": error} if error else {"ok": True}
    if replica is None:
        return verdict | {"id": None, "winners": [], "scores": [], "rounds": 0, "seats": []}
    return verdict | {
        "id": history_id(replica),
        "winners": replica.match.leaders,
        "scores": replica.match.scores,
        "rounds": replica.match.played,
        "clean": replica.conduct.flaw is None,
        "seats": [_stint_as_json(stint) for stint in replica.stints],
        "earlier": [_stint_as_json(stint) | {"seat": stint.seat} for stint in replica.past_stints],
        "hosts": _hosts_as_json(successions(replica)),
    }


def _stint_as_json(stint: "Stint") -> dict[str, object]:
    return {
        "name": stint.player.name,
        "identity": stint.player.identity and stint.player.identity.hex(),
        "signed": stint.signed,
        "played_for": stint.played_for,
        "first_round": stint.first_round,
        "left_out": stint.left_out,
    }


def standings_as_lines(
    standings: Sequence[BoardRow], club: Club | None = None, period: Period | None = None
) -> Iterator[str]:
    from rich.cells import set_cell_size

    if not standings:
        yield render(_NONE_OF_THIS_KIND if club or period else _NOTHING_YET)
        return
    boards = groupby(standings, lambda standing: (standing.game, standing.against))
    for number, ((game, against), board) in enumerate(boards):
        if number:
            yield ""
        if against == "people":
            yield render(msg("{game}, between people", game=records.title(game)))
        else:
            yield render(msg("{game}, against bots alone", game=records.title(game)))
        headings = [
            msg("Wins"),
            msg("This week"),
            msg("Played"),
            msg("Won"),
            msg("Streak"),
            msg("Rating"),
        ]
        columns = [f"  {render(each)}" for each in headings]
        yield f"  # {set_cell_size(render(msg('Name')), 20)}{''.join(columns)}"
        rows = list(board)
        for place, row in zip(places(each.result for each in rows), rows, strict=True):
            figures = (
                row.wins,
                row.week_wins,
                row.played,
                f"{row.win_rate:.0%}",
                row.streak,
                round(row.rating),
            )
            cells = (
                f"{figure:>{len(each)}}" for figure, each in zip(figures, columns, strict=True)
            )
            yield f"{place:3} {set_cell_size(row.name, 20)}{''.join(cells)} {sparkline(row.trend)}"
    scope = [msg("club {club}", club=club.name) if club else "", PERIODS[period] if period else ""]
    yield ""
    yield render(full_stop(capitalised(commas([*scope, SORTED_BY]))))


def matches_as_lines(
    matches: Mapping[int, Summary], clubs: Mapping[bytes | None, str], narrowed: bool = False
) -> Iterator[str]:
    if not matches:
        yield render(_NONE_OF_THIS_KIND if narrowed else _NOTHING_YET)
    width = len(str(max(matches, default=0)))
    audits = {
        "ok": msg("audit ok"),
        "failed": msg("audit failed"),
        "unverified": msg("audit unverified"),
    }
    for number, match in matches.items():
        game, scores = render(records.title(match.game)), render(commas(records.scores(match)))
        yield f"{number:{width}}  {match.id}  {records.when(match)}  {game:5}  {scores}"
        marks = [
            records.club(match, clubs),
            *records.rules(match),
            msg("sealed") if match.sealed else "",
            "" if match.abandoned else audits[match.audit],
            msg("rated") if all(match.rates(person) for _, person in match.people()) else "",
        ]
        for line in (commas(marks), *records.remarks(match)):
            yield f"{'':{width}}  {render(line)}"


def replay_as_lines(replay: "Replay") -> Iterator[str]:
    from msgspec.structs import replace

    from tui.common.presenters.evening import highlight_line

    for end in (*replay.round_starts[1:], len(replay)):
        match = replace(replay.scene(end - 1, 0), seat=None)
        yield render(msg("Round {round}.", round=match.round))
        yield from (render_aloud(full_stop(line)) for line in match.story())
        result = match.results[-1]
        yield from (render_aloud(full_stop(highlight_line(match, h))) for h in result.highlights)
        yield render(
            sentences(full_stop(words.round_outcome(match, result)), words.verdict(result))
        )
    yield render(full_stop(words.match_outcome(match)))


def verified_as_lines(replica: "Replica") -> Iterator[str]:
    from net import history_id, successions

    match = replica.match
    facts = [
        replica.rules.game.title,
        msg("sealed") if replica.start.sealed else msg("host-dealt"),
        nmsg("{count} round", "{count} rounds", match.played),
        nmsg("{count} signed entry", "{count} signed entries", len(replica.entries)),
        nmsg("{count} void deal", "{count} void deals", len(replica.voided)),
    ]
    lines: list[Text] = [msg("The record holds: {facts}.", facts=commas(facts))]
    if differences := replica.rules.differences():
        lines.append(msg("Rules: {rules}.", rules=commas(differences)))
    id, key = history_id(replica), short(replica.start.host)
    lines.append(msg("Match {id}, hosted by key {key}.", id=id, key=key))
    lines += records.changes_of_host(successions(replica))
    if flaw := replica.conduct.flaw:
        lines.append(records.WHY_UNRATED[flaw])
    yield from map(render, lines)
    for stint, score in zip(replica.stints, match.scores, strict=True):
        who = msg("{player}: {score}.", player=_who(replica, stint), score=score)
        yield render(sentences(who, _part(stint)))
        for earlier in replica.past_stints:
            if earlier.seat == stint.seat:
                who = msg("Earlier in this seat: {player}.", player=_who(replica, earlier))
                yield f"  {render(sentences(who, _part(earlier)))}"


def _who(replica: "Replica", stint: "Stint") -> Text:
    name, identity = stint.player.name, stint.player.identity
    if identity is None:
        level = OPTIONS["level"].show(stint.player.level)
        return msg("{name} ({level} bot)", name=name, level=level)
    if identity in replica.conduct.signers:
        return msg("{name} (key {key})", name=name, key=short(identity))
    return msg("{name} (key {key}, which signed nothing)", name=name, key=short(identity))


def _part(stint: "Stint") -> Text:
    first, signed, made = stint.first_round, stint.signed, stint.played_for
    rounds = all_of(map(str, stint.left_out))
    return sentences(
        msg(
            "Moves since round {first}: {signed} signed, {made} made by the host.",
            first=first,
            signed=signed,
            made=made,
        )
        if first > 1
        else msg("Moves: {signed} signed, {made} made by the host.", signed=signed, made=made),
        rounds and msg("Left out of the shuffle in round {rounds}.", rounds=rounds),
    )
