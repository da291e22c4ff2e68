"""Finished matches and standings, as lines for people and as JSON for programs."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import TYPE_CHECKING

from engine.messages import commas, full_stop
from net.crypto.keys import short
from net.store.leaderboard import Standing
from net.store.summary import Succession, Summary
from tui.common.presenters import club
from tui.common.text import words
from tui.common.text.language import render, render_aloud
from tui.common.text.sparkline import sparkline

if TYPE_CHECKING:
    from net.guest.replay import Replay
    from net.replica.replica import Replica
    from net.replica.results import Stint

_NOTHING_YET = "No match has been finished here yet. Try: ocho play"


def standing_as_json(standing: Standing) -> dict[str, object]:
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


def match_as_json(match: Summary) -> dict[str, object]:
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
        "unrated": [player.identity and match.why_unrated(player) for player in match.players],
        "hints": [player.hinted for player in match.players],
        "options": match.rules and match.rules.options,
        "hosts": _hosts_as_json(match.hosts),
    }


def _hosts_as_json(changes: Sequence[Succession]) -> list[dict[str, object]]:
    return [{"round": c.round, "old": c.old, "new": c.new, "lost": c.lost} for c in changes]


def verified_as_json(replica: "Replica | None", error: str = "") -> dict[str, object]:
    """With no replica, the record could not be run to its end, and says nothing."""
    from net.store.matches import history_id, successions

    verdict: dict[str, object] = {"ok": False, "error": error} if error else {"ok": True}
    if replica is None:
        return verdict | {"id": None, "winners": [], "scores": [], "rounds": 0, "seats": []}
    return verdict | {
        "id": history_id(replica),
        "winners": replica.match.leaders,
        "scores": replica.match.scores,
        "rounds": replica.match.played,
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


def standings_as_lines(standings: Sequence[Standing]) -> Iterator[str]:
    from rich.cells import set_cell_size

    if not standings:
        yield _NOTHING_YET
    boards = groupby(standings, lambda standing: (standing.game, standing.against))
    for number, ((game, against), board) in enumerate(boards):
        if number:
            yield ""
        whom = "between people" if against == "people" else "against bots alone"
        yield f"{club.title(game)}, {whom}"
        yield f"{'Name':20}  Wins  This week  Played  Won  Streak  Rating"
        for row in board:
            yield (
                f"{set_cell_size(row.name, 20)} {row.wins:5} {row.week_wins:10} {row.played:7}"
                f" {row.win_rate:4.0%} {row.streak:7} {row.rating:7.0f} {sparkline(row.trend)}"
            )


def matches_as_lines(matches: Sequence[Summary]) -> Iterator[str]:
    if not matches:
        yield _NOTHING_YET
    width = len(str(len(matches)))
    for number, match in enumerate(matches, 1):
        game, scores = club.title(match.game), ", ".join(club.scores(match))
        yield f"{number:{width}}  {match.id}  {club.when(match)}  {game:5}  {scores}"
        marks = [*club.rules(match), *["sealed"] * match.sealed, f"audit {match.audit}"]
        marks += ["rated"] * (club.rated(match) == "yes")
        for line in (", ".join(marks), *club.remarks(match)):
            yield f"{'':{width}}  {line}"


def replay_as_lines(replay: "Replay") -> Iterator[str]:
    from msgspec.structs import replace

    for end in (*replay.round_starts[1:], len(replay)):
        match = replace(replay.scene(end - 1, 0), seat=None)
        yield f"Round {match.round}."
        yield from (render_aloud(full_stop(line)) for line in match.story())
        result = match.results[-1]
        yield f"{words.round_outcome(match, result)}. {words.verdict(result)}"
    yield f"{words.match_outcome(match)}."


def verified_as_lines(replica: "Replica") -> Iterator[str]:
    from net.store.matches import history_id, successions

    match, dealt = replica.match, "sealed" if replica.start.sealed else "host-dealt"
    yield (
        f"The record holds: {replica.rules.game.title}, {dealt},"
        f" {words.counted(match.played, 'round')}, {len(replica.entries)} signed entries,"
        f" {words.counted(len(replica.voided), 'void deal')}."
    )
    if differences := replica.rules.differences():
        yield f"Rules: {render(commas(differences))}."
    yield f"Match {history_id(replica)}, hosted by key {short(replica.start.host)}."
    yield from club.changes_of_host(successions(replica))
    for stint, score in zip(replica.stints, match.scores, strict=True):
        yield f"{_who(replica, stint)}: {score}. {_part(stint)}"
        for earlier in replica.past_stints:
            if earlier.seat == stint.seat:
                yield f"  Earlier in this seat: {_who(replica, earlier)}. {_part(earlier)}"


def _who(replica: "Replica", stint: "Stint") -> str:
    player = stint.player
    if player.identity is None:
        return f"{player.name} ({player.level} bot)"
    silent = ", which signed nothing" * (player.identity not in replica.signers)
    return f"{player.name} (key {short(player.identity)}{silent})"


def _part(stint: "Stint") -> str:
    since = f" since round {stint.first_round}" * (stint.first_round > 1)
    part = f"Moves{since}: {stint.signed} signed, {stint.played_for} made by the host."
    if stint.left_out:
        part += f" Left out of the shuffle in round {words.listed(map(str, stint.left_out))}."
    return part
