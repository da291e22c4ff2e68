"""The table's club, line by line: what is said of it, and the commands for it."""

from collections.abc import Iterator

from engine.messages import Text, full_stop, msg, sentences
from net import Code, Refused, Scene, Session
from tui.common.presenters import club
from tui.lines.requests import named

HELP = msg(
    "club: hear the table's club. join club, or decline club. If you run the table:\n"
    "admit NAME, refuse NAME. If you are the host: club NAME, to play for that club."
)


def changes(scene: Scene, last: Scene | None) -> Iterator[Text]:
    if scene.status.club and scene.status.club != (last and last.status.club):
        yield club.plays_for(scene)
    for question in club.questions(scene):
        if not (last and question in club.questions(last)):
            yield _asked(question)
    if (standing := club.standing(scene)) and not (last and _has_heard(last, scene)):
        yield full_stop(standing) if club.progress(scene) else standing


def state(scene: Scene) -> Text:
    standing = full_stop(club.progress(scene)) if club.progress(scene) else club.standing(scene)
    return sentences(club.plays_for(scene), standing, *map(_asked, club.questions(scene)))


def offer(usual: str) -> Text:
    return msg("To play for your club, type: club {club}", club=usual)


async def obey(session: Session, line: str) -> bool:
    """False if the line is not about the club. Raises `Refused`."""
    scene = session.scene
    verb, _, rest = line.partition(" ")
    match verb.lower(), rest.lower():
        case "join" | "decline" as answer, "club":
            if not club.may_ask_to_join(scene):
                raise Refused(Code.CLUB, msg("There is no club here for you to join."))
            session.club.answer(answer == "join")
        case "admit" | "refuse" as answer, name:
            if not (people := scene.club.applicants if scene.club else ()):
                raise Refused(Code.CLUB, msg("Nobody is waiting for you to admit them."))
            person = people[named(name, people) if name or len(people) > 1 else 0]
            session.club.admit(person.identity, answer == "admit")
        case "club", name if name:
            await session.choose_club(rest)
        case _:
            return False
    return True


def _asked(question: club.ClubQuestion) -> Text:
    how = (
        msg("Type admit {name} or refuse {name}.", name=question.applicant.name)
        if question.applicant
        else msg("Type join club or decline club.")
    )
    return sentences(question.title, question.text, how)


def _has_heard(last: Scene, scene: Scene) -> bool:
    """A long catching up is told at each quarter of the way."""
    if last.club and scene.club and club.progress(last) and club.progress(scene):
        quarters = {4 * each.fetched // each.wanted for each in (last.club, scene.club)}
        return len(quarters) == 1
    return club.standing(last) == club.standing(scene)
