"""What every front end says of a table's club, and of the clubs that this machine is in."""

from typing import NamedTuple

from engine.messages import Text, msg, nmsg
from net import Membership, Period, Person, Scene

ABOUT = msg("The members of a club share its matches, and so have one leaderboard.")
NONE_YET = msg("This machine is in no club. To found one, host a table for it.")
SORTED_BY = msg("sorted by wins, then by rating")
PERIODS: dict[Period, Text] = {"month": msg("this month"), "season": msg("this season")}


class ClubQuestion(NamedTuple):
    title: Text
    text: Text
    yes: Text
    no: Text
    applicant: Person | None = None
    """Whom it is about. With nobody, it asks the viewer to join."""


def questions(scene: Scene) -> list[ClubQuestion]:
    if not (scene.club and scene.connected):
        return []
    name = scene.club.name
    invited = [invitation(name)] if scene.club.membership is Membership.INVITED else []
    return invited + [_application(person, name) for person in scene.club.applicants]


def invitation(club: str) -> ClubQuestion:
    return ClubQuestion(
        msg("Join the club {club}?", club=club),
        msg(
            "The club's matches are shared among its members, so that all have one leaderboard."
            " Your other matches stay here. You can play either way."
        ),
        msg("Join the club"),
        msg("No, thanks"),
    )


def _application(person: Person, club: str) -> ClubQuestion:
    return ClubQuestion(
        msg("Admit {name} to the club {club}?", name=person.name, club=club),
        msg("A member gets all of the club's matches, and can admit others. It cannot be undone."),
        msg("Admit {name}", name=person.name),
        msg("Refuse {name}", name=person.name),
        person,
    )


def plays_for(scene: Scene) -> Text:
    if name := scene.status.club:
        return msg("This table plays for the club {club}.", club=name)
    return msg("This table plays for no club.")


def may_choose(scene: Scene) -> bool:
    """Whether the viewer can make this a club's table."""
    return scene.hosting and not scene.status.club


def may_ask_to_join(scene: Scene) -> bool:
    outside = Membership.INVITED, Membership.OUTSIDE
    return bool(scene.connected and scene.club and scene.club.membership in outside)


def progress(scene: Scene) -> Text:
    """Empty unless matches are being fetched."""
    club = scene.club
    if not (club and scene.connected and club.fetched < club.wanted):
        return ""
    return msg("Catching up: {done} of {total} matches", done=club.fetched, total=club.wanted)


def standing(scene: Scene) -> Text:
    """The viewer's place in the table's club, and what it has brought them."""
    if not (club := scene.club):
        return ""
    if club.membership is Membership.APPLIED:
        return msg("You have asked to join the club {club}.", club=club.name)
    if club.membership is Membership.OUTSIDE:
        return msg("You are not in the club {club}.", club=club.name)
    if club.membership is not Membership.MEMBER:
        return ""
    if club.fetched and club.fetched == club.wanted:
        return nmsg(
            "{count} match has come from the club {club}.",
            "{count} matches have come from the club {club}.",
            club.fetched,
            club=club.name,
        )
    return progress(scene) or msg("You are in the club {club}.", club=club.name)


def left(club: str) -> Text:
    return msg("You have left the club {club}. Its matches stay here.", club=club)
