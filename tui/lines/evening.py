"""The end of a match and of an evening, in sentences that are meant to be heard."""

from collections.abc import Iterator

from engine.messages import Text, commas, full_stop, msg, sentences
from net import Scene
from tui.common.presenters import evening
from tui.common.presenters.sheet import present_sheet
from tui.common.text import words


def match_counted(scene: Scene) -> Iterator[Text]:
    """What the match has changed. The standings are told with the table's news."""
    sheet = present_sheet(scene)
    ratings = commas(
        msg("{name} {rating} ({change})", name=row.name, rating=row.rating, change=row.change)
        for row in sheet.standings
        if row.rating
    )
    if ratings:
        yield msg("Ratings: {ratings}.", ratings=ratings)
    if evening.is_over(scene):
        yield from _podium(scene)
    elif sheet.evening:
        lobby = msg("To change the game or the rules first, type lobby.") if scene.owner else ""
        yield sentences(full_stop(sheet.evening.upcoming), msg("Type again or quit."), lobby)


def _podium(scene: Scene) -> Iterator[Text]:
    podium = evening.present_podium(scene.status.evening, scene.me)
    yield sentences(full_stop(podium.title), podium.note)
    for row in reversed(podium.steps):
        if row.place and row.place <= len(podium.steps):
            yield msg(
                "{place}: {name}, with {points}.",
                place=words.ordinal(row.place),
                name=row.name,
                points=words.points(row.points),
            )
    yield from (full_stop(evening.award_line(award)) for award in podium.awards)
    yield sentences(msg("Type recap for a few lines to share."), msg("Type again or quit."))
