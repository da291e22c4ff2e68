"""What a person's intents do in the lobby, for every front end."""

from msgspec.structs import replace

from engine.match import Rules
from net import Scene, Session
from net.protocol import messages as m
from tui.common.controllers.options import Proposal
from tui.common.intents.base import Intent, Request
from tui.common.intents.lobby import AnswerApplicant, NextPreset, Set, StartMatch
from tui.common.models.options import Fieldset
from tui.common.presenters.lobby import bots_missing, reading


class LobbyController:
    def __init__(self, session: Session, stored: bool = True) -> None:
        """`stored` is as for a `Proposal`."""
        self._session, self._stored = session, stored
        self._last_set: Proposal | None = None
        self._cycle: Proposal | None = None
        """The presets that are being gone through, which end with the rules that they began at."""
        self._cycled: list[Rules] = []
        """Any other rules were set by someone else, which ends the cycle."""
        self._filled: Scene | None = None

    def propose(self) -> Proposal:
        return Proposal.at(self._session.scene.status, self._stored)

    def form(self) -> list[Fieldset]:
        """The table's options, with the problem of the last `Set`. Only the owner has a form."""
        if not self._session.scene.owner:
            return []
        proposal = self.propose()
        proposal.refused = self._last_set.refused if self._last_set else {}
        return proposal.fieldsets()

    def reading(self) -> None:
        """The person has opened the rules or the options."""
        if intent := reading(self._session.scene):
            self._session.request(intent.request)

    def obey(self, intent: Intent) -> None:
        self._last_set = None
        if isinstance(intent, Request) and isinstance(intent.request, m.Configure):
            self._cycle = None
        match intent:
            case Request(request):
                self._session.request(request)
            case Set(name, value):
                self._last_set = proposal = self.propose()
                proposal.set(name, value)
                if not proposal.refused:
                    self._session.request(m.Configure(proposal.options))
            case AnswerApplicant(identity, admitted):
                self._session.club.admit(identity, admitted)
            case NextPreset():
                self._next_preset()
            case StartMatch():
                self._start()

    def _next_preset(self) -> None:
        status = self._session.scene.status
        if self._cycle is None or status.options.rules not in self._cycled:
            self._cycle, self._cycled = self.propose(), [status.options.rules]
        # The seats and the table's own options may have changed since the last press.
        cycle, now = self._cycle, self.propose()
        cycle.options = replace(now.options, rules=cycle.options.rules)
        cycle.occupancy = now.occupancy
        cycle.next_preset()
        self._cycled.append(cycle.options.rules)
        self._session.request(m.Configure(cycle.options))

    def _start(self) -> None:
        """Start the match, with bots if too few are seated."""
        scene = self._session.scene
        missing = bots_missing(scene)
        if missing and scene is self._filled:
            return  # A double click, before the table has answered, must not bring the bots twice.
        self._filled = scene
        for _ in range(missing):
            self._session.request(m.AddBot())
        if not (missing and scene.status.options.players):  # Such a table starts once it is full.
            self._session.request(m.Begin())
