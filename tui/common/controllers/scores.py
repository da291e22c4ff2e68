"""Being done with the scores: of a round, which waits for everyone, or of the match."""

from net.session import Session


async def go_on(session: Session) -> None:
    """To the next round, or after the last one back to the lobby, ready to play again."""
    match = session.scene.match
    if match is None or match.over:
        await session.again()
    elif match.between_rounds:
        session.ready()


def has_read(session: Session) -> bool:
    """Whether this seat only waits for the others to be done."""
    return session.scores_read
