"""A match as a front end shows it, at one moment."""

from msgspec import Struct

from engine.match import Rules
from engine.messages import Text, msg
from engine.teller import Teller
from engine.view import View
from net.protocol.messages import Chair
from net.replica.conduct import Unrated
from net.replica.hosts import HostChange
from net.replica.results import Result, Voided


class Work(Struct, frozen=True):
    """The dealer is at work, so the table waits for no move."""

    seats: tuple[int, ...]
    """Whose programs it waits for; empty if only the host's."""
    progress: float | None
    """From 0 to 1, in a shuffle."""


class MatchScene(Struct, frozen=True, kw_only=True):
    id: str
    """As in the history."""
    rules: Rules
    sealed: bool
    chairs: tuple[Chair, ...]
    seat: int | None
    """None when watching."""
    round: int
    """From 1: the round on the table, or the one just finished."""
    scores: tuple[int, ...]
    results: tuple[Result, ...] = ()
    voided: tuple[Voided, ...] = ()
    winners: tuple[int, ...] = ()
    """Of the match, once it is over."""
    view: View | None = None
    """The table as it last stood, with every card in its place. None until a deal is complete."""
    step: int = 0
    """Of `view`. It rises through the match."""
    covered: frozenset[int] = frozenset()
    """The view's events, by index, in which a program moved for a person."""
    work: Work | None = None
    between_rounds: bool = False
    """The last result is in, and the next deal has not begun. Also true once the match is over."""
    my_move: bool = False
    """The table waits for this seat's move, and can take it: it is connected and not paused."""
    may_jump: bool = False
    """Likewise, but out of turn: `view.legal()` has the plays."""
    pending: bool = False
    """This seat's move is on its way."""
    sitting_out: bool = False
    """At a sealed table, a bot plays this seat until the next deal."""
    left_out: bool = False
    """This deal was made without this seat's part in the shuffle, as it is for someone away."""
    fault: Text = ""
    """Why the round under way has failed its audit already, if it has."""
    flaw: Unrated | None = None
    """Why the match is not clean, and so is rated for nobody but as a loss."""
    changes: tuple[HostChange, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def teller(self) -> Teller:
        return self.rules.game.teller([chair.name for chair in self.chairs], self.seat)

    def story(self, start: int = 0) -> list[Text]:
        """What has happened in this round, from event `start` on, one line an event."""
        teller, events = self.teller, self.view.events if self.view else []
        return [
            msg("{event} (autopilot)", event=event.tell(teller))
            if index in self.covered
            else event.tell(teller)
            for index, event in enumerate(events[start:], start)
        ]
