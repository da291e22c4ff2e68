"""The evening: the standings between its matches, the podium, and the recap."""

from collections.abc import Iterable, Mapping

from engine.awards import Award, Highlight
from engine.catalog import GAMES
from engine.match import Rules
from engine.messages import Text, all_of, commas, joined, msg, nmsg, pmsg
from net import Evening, MatchScene, Placing, Scene
from net.protocol.messages import Status
from tui.common.models.evening import AwardLine, EveningRow, EveningTable, Podium
from tui.common.text import words

_STEPS = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def placings(scene: Scene) -> tuple[Placing, ...]:
    """By seat, once the match that is shown is over and the host has counted it."""
    match, evening = scene.match, scene.status.evening
    counted = match and match.over and match.id == evening.latest
    return (
        evening.placings if match and counted and len(evening.placings) == len(match.chairs) else ()
    )


def is_over(scene: Scene) -> bool:
    """Whether the match that is shown has ended the evening."""
    return bool(placings(scene)) and scene.status.evening.over


def match_number(scene: Scene, match: MatchScene) -> tuple[int, int] | None:
    """Which of how many matches this is, in an evening of a set length."""
    evening = scene.status.evening
    number = evening.played + (match.id != evening.latest)
    return (number, evening.length) if evening.length and number <= evening.length else None


def upcoming(status: Status) -> Text:
    """Which match the lobby is for. Empty unless the table is set to an evening."""
    evening = status.evening.for_next_match(status.options.matches)
    if not evening.length:
        return ""
    return msg("match {number} of {matches}", number=evening.played + 1, matches=evening.length)


def lineup(rules: Iterable[Rules]) -> Text:
    names = commas(map(words.game_and_preset, rules))
    return msg("line-up: {games}", games=names) if names else ""


def standings_line(evening: Evening) -> Text:
    """Points in an evening of a set length, and else wins. Empty until a match is finished."""
    if not evening.tally:
        return ""
    if not evening.length:
        wins = commas(msg("{name} {wins}", name=row.name, wins=row.wins) for row in evening.tally)
        return msg("Matches won here: {wins}", wins=wins)
    points = commas(map(name_and_points, _rows(evening)))
    return msg("{heading}: {points}", heading=heading(evening), points=points)


def name_and_points(row: EveningRow) -> Text:
    if row.bot:
        return msg("{name} (bot) {points}", name=row.name, points=row.points)
    return msg("{name} {points}", name=row.name, points=row.points)


def heading(evening: Evening) -> Text:
    if evening.over:
        return msg("The evening's points")
    return nmsg(
        "Points after {played} of {count} match",
        "Points after {played} of {count} matches",
        evening.length or 0,
        played=evening.played,
    )


def evening_table(scene: Scene) -> EveningTable | None:
    """After a match of an evening of a set length."""
    status, evening = scene.status, scene.status.evening
    if not (scene.match and evening.length and placings(scene)):
        return None
    seats = zip(scene.match.chairs, evening.placings, strict=True)
    gains = {chair.identity or chair.name: placing.points for chair, placing in seats}
    rules = words.game_and_preset(status.options.rules)
    return EveningTable(
        title=heading(evening),
        rows=_rows(evening, scene.me, gains),
        upcoming="" if evening.over else msg("Next: {game}", game=rules),
    )


def _rows(
    evening: Evening, me: bytes = b"", gains: Mapping[bytes | str, int] | None = None
) -> list[EveningRow]:
    """Equal points are told apart by matches won."""
    people = [(row.points, row.wins) for row in evening.tally if row.identity]
    return [
        EveningRow(
            name=row.name,
            bot=not row.identity,
            mine=row.identity == me,
            place=1 + sum(each > (row.points, row.wins) for each in people)
            if row.identity
            else None,
            points=row.points,
            score=words.points(row.points),
            gain=(gains or {}).get(row.identity or row.name, 0),
        )
        for row in evening.tally
    ]


# The podium


def present_podium(evening: Evening, me: bytes = b"") -> Podium:
    rows = sorted(_rows(evening, me), key=lambda row: row.bot)
    winners = [row for row in rows if row.place == 1]
    ahead = [row.name for row in rows if winners and row.points > winners[0].points]
    note = nmsg(
        "{names} had more points, but the title is for people.",
        "{names} had more points, but the title is for people.",
        len(ahead),
        names=all_of(ahead),
    )
    return Podium(
        title=msg("You win the evening") if [r.mine for r in winners] == [True] else _won(winners),
        winners=[row.name for row in winners],
        won=any(row.mine for row in winners),
        steps=rows[:_STEPS],
        others=rows[_STEPS:],
        note=note if ahead else "",
        awards=_awards(evening),
        recap=recap(evening),
    )


def _won(winners: list[EveningRow]) -> Text:
    names = all_of(row.name for row in winners)
    return nmsg("{names} wins the evening", "{names} share the evening", len(winners), names=names)


def _awards(evening: Evening) -> list[AwardLine]:
    """A game's own come before those that every game has."""
    having: dict[Award, int] = {}
    for game in GAMES.values():
        for award in game.awards:
            having[award] = having.get(award, 0) + 1
    held = {honour.award: honour for honour in evening.honours}
    return [
        AwardLine(award.title, honour.name, award.measure(honour.size))
        for award in sorted(having, key=having.__getitem__)
        if (honour := held.get(award.name))
    ]


def award_line(award: AwardLine) -> Text:
    return pmsg(
        "an award", "{award}: {name}, {feat}", award=award.title, name=award.name, feat=award.feat
    )


def recap(evening: Evening) -> Text:
    """A few lines to paste into a chat, so with no columns to line up, and no "you"."""
    rows = sorted(_rows(evening), key=lambda row: row.bot)
    games = all_of(GAMES[name].title for name in evening.games if name in GAMES)
    played = nmsg(
        "{count} match of {games}", "{count} matches of {games}", evening.played, games=games
    )
    winners = [row for row in rows if row.place == 1]
    title = joined("🏆 ", _won(winners)) if evening.over else heading(evening)
    places = (
        joined(_MEDALS.get(row.place or 0, ""), name_and_points(row), separator=" ") for row in rows
    )
    awards = (joined("⭐ ", award_line(each)) for each in _awards(evening))
    return joined(
        joined(title, played, separator=" · "),
        joined(*places, separator=" · "),
        *awards,
        separator="\n",
    )


def highlight_line(match: MatchScene, highlight: Highlight) -> Text:
    award = next(each for each in match.rules.game.awards if each.name == highlight.award)
    name = match.chairs[highlight.seat].name
    return award_line(AwardLine(award.title, name, award.measure(highlight.size)))
