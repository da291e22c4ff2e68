"""Keeps one match moving: deals, plays for bots and for people who are away, and keeps time.

The referee works from an *agenda*: all that will happen if nobody does anything, and when. Making
the agenda changes nothing. Every time here is table time, which stands still during a pause.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from engine.moves import Move
from net.host.agenda import (
    AgendaItem,
    Deadline,
    Dismiss,
    Instruction,
    RequestMove,
    SeatRequest,
    SeatTaken,
)
from net.host.attendance import Attendance
from net.host.peers import Note
from net.log.entries import HOST, Action, Deal, Play, Player, Sit, Void
from net.log.faults import Fault
from net.protocol.messages import ClockKind
from net.protocol.options import TableOptions
from net.replica.replica import Replica

LEAST_TIME_TO_ANSWER = 10.0
"""A connected program has this long for its part in a deal, whatever the grace: proofs are slow."""
QUIET_WAIT = 3.0
"""How long a program may take over its part before everyone is shown a countdown."""
TIME_FOR_SCORES = 20.0
ROOM_TO_JUMP = 2
"""How many paces a bot on turn waits when the top card is one that a person could jump on."""
JUMP_PAUSE = (0.75, 2.5)
"""The least and the most that a bot takes to move out of turn, in paces."""


class Referee:
    def __init__(
        self, replica: Replica, options: TableOptions, people: dict[int, Attendance]
    ) -> None:
        self.replica = replica
        self.people = people
        self.ahead: list[Deadline] = []
        """What the agenda still held after the last `advance`."""
        self._options = options
        self._patience = max(options.grace, LEAST_TIME_TO_ANSWER)
        self._now = self._since = 0.0
        self._step = self._sent = -1
        self._plans: dict[int, tuple[float, Move]] | None = None
        """By seat, when a bot will move and how. None until they have thought."""
        self._move_requested = False
        self._back_at: dict[int, float] = {}
        """When each seat that the deal cannot do without came back, during this step."""

    def arrive(self, seat: int, now: float) -> list[Instruction]:
        # Their time starts again only once a step, or a program could stall by reconnecting.
        if seat in self.lost and (self.people[seat].held or seat not in self._back_at):
            self._back_at[seat] = now
        self.people[seat].arrive()
        # The first request may have gone down a dead link.
        return [RequestMove(seat)] if self._move_requested and self.replica.turn == seat else []

    @property
    def lost(self) -> tuple[int, ...]:
        """The people who are not connected, and without whom this deal cannot go on."""
        return tuple(s for s in self.replica.irreplaceable if not self.people[s].connected)

    def submit(self, seat: int, entry: bytes) -> None:
        """Add a guest's entry, or raise `Fault`."""
        body = self.replica.append(entry, seat)
        if isinstance(body.action, Play) and not body.action.automatic and body.seat in self.people:
            self.people[body.seat].missed = 0

    def sit_out(self, seat: int) -> list[Instruction]:
        """End a deal that waits for a key which this seat has lost.

        Hanging up on the seat would not do: with nobody else connected the table would pause.
        """
        lost = seat in self.replica.owing and not self.replica.host_may_play(seat)
        return self._end_without((seat,)) if lost else []

    def advance(
        self, now: float, paused: bool, requests: Sequence[SeatRequest]
    ) -> list[Instruction]:
        """Do all that is due. It stops before a bot thinks, so that the last move is sent first."""
        replica, instructions = self.replica, []
        self._now, self.ahead = now, []
        while not replica.match.over:
            fresh = replica.step != self._step
            if fresh:
                self._step, self._since = replica.step, now
                self._plans, self._move_requested, self._back_at = None, False, {}
            if replica.has_proof_work:
                # Slow work is done a piece to a call, and only once the log so far has been sent.
                if len(replica.entries) == self._sent:
                    replica.do_proof_work()
                self.ahead = [Deadline(now)]
                break
            if owed := replica.owed_action():
                party, action = owed
                self._write(action, party)
            elif replica.settled:
                instructions += self._close()
            elif paused:
                break
            else:
                agenda = [
                    (at, do)
                    for at, do in self._agenda(requests)
                    if at.ends < math.inf and (do or at.ends > now)
                ]
                due = next((do for at, do in agenda if at.ends <= now), None)
                if due is None or (fresh and due == self._think):
                    self.ahead = [at for at, _ in agenda]
                    break
                instructions += due()
        self._sent = len(replica.entries)
        return instructions

    # The agenda

    def _agenda(self, requests: Sequence[SeatRequest]) -> Iterator[AgendaItem]:
        replica = self.replica
        for person in self.people.values():
            if person.given_up_at is not None:
                yield Deadline(person.given_up_at), None  # The autopilot comes on.
        if not replica.in_round:
            if deadline := self._next_deal():
                yield deadline, partial(self._deal, requests)
            if replica.match.played and replica.may_shuffle_early:
                yield Deadline(self._since), self._shuffle_early
            return
        # The round cannot end without a hand that only an absent player can read, so the deal is
        # given up when their time runs out, even if it is not their turn.
        lost = {
            seat: person.given_up_at
            for seat in self.lost
            if (person := self.people[seat]).given_up_at is not None and not person.held
        }
        if lost and not replica.round_over:
            yield Deadline(min(lost.values()), "void", tuple(lost)), partial(self._time_out, lost)
        if replica.turn is None:
            yield from self._parts_due()
            return
        # A bot thinks during its pause, so the length of the pause gives away nothing of its hand.
        bots = self._bots_to_think
        if self._plans is None and bots:
            yield Deadline(self._since), self._think
        for seat, (at, move) in sorted((self._plans or {}).items(), key=lambda plan: plan[1][0]):
            if seat in bots:
                yield Deadline(at), partial(self._move, seat, move)
        yield from self._move_due(replica.turn)

    def _next_deal(self) -> Deadline | None:
        played, voided = self.replica.match.played, self.replica.voided
        if not (played and self._options.pace) or (voided and voided[-1].round > played):
            return Deadline(self._since)
        reading = tuple(
            seat
            for seat, each in self.people.items()
            if each.connected and not each.idle and each.ready_after < played
        )
        if not reading:
            return Deadline(self._since + self._options.pace)
        return (
            Deadline(self._since + TIME_FOR_SCORES, "round", reading) if self._turn_time else None
        )

    def _parts_due(self) -> Iterator[AgendaItem]:
        if HOST in self.replica.owing:  # A host before this one sent something false.
            yield Deadline(self._since), partial(self._end_without, ())
            return
        ends, shown = {}, []
        for seat in (seat for seat in self.replica.owing if not self.people[seat].held):
            since, given_up_at = self._waited_since(seat), self.people[seat].given_up_at
            ends[seat] = since + self._patience
            if given_up_at is not None:
                # A hand that only they can read is waited for as long on their turn as off it.
                ends[seat] = given_up_at if seat in self.lost else min(ends[seat], given_up_at)
            if given_up_at is not None or self._now >= since + QUIET_WAIT:
                shown.append(seat)
            yield Deadline(since + QUIET_WAIT), None
        if ends:
            deadline = Deadline(min(ends.values()), "void" if shown else None, tuple(shown))
            yield deadline, partial(self._time_out, ends)

    def _waited_since(self, seat: int) -> float:
        return max(self._since, self._back_at.get(seat, self._since))

    def _move_due(self, seat: int) -> Iterator[AgendaItem]:
        person, since, allowed = self.people.get(seat), self._waited_since(seat), self._turn_time
        turn_ends = Deadline(since + allowed, "turn", (seat,))
        if person is None or self._bot_plays(seat):
            if self._plans is not None and seat not in self._plans:
                yield Deadline(since), self._think  # The autopilot has come on in mid-turn.
        elif not self.replica.moves_itself(seat):
            if person.given_up_at is not None:
                yield Deadline(person.given_up_at, "grace", (seat,)), None
            if allowed:
                yield turn_ends, partial(self._move_for, seat)
        # The host cannot read this hand: it can only ask, and then give the deal up.
        elif person.connected and self._move_requested:
            kind: ClockKind | None = "void" if self._now >= since + QUIET_WAIT else None
            give_up = partial(self._end_without, (seat,))
            yield Deadline(since + self._patience, kind, (seat,)), give_up
            yield Deadline(since + QUIET_WAIT), None
        elif person.connected and (person.idle or allowed):
            deadline = Deadline(since + self._options.pace) if person.idle else turn_ends
            yield deadline, partial(self._request_move, seat)

    def _bot_plays(self, seat: int) -> bool:
        person = self.people.get(seat)
        if person is None or self.replica.plays_for_round(seat):
            return True
        return self.replica.host_may_play(seat) and (person.idle or person.absent(self._now))

    @property
    def _bots_to_think(self) -> list[int]:
        seats = (self.replica.turn, *self.replica.jumpers)
        return [seat for seat in seats if seat is not None and self._bot_plays(seat)]

    @property
    def _turn_time(self) -> float:
        return self._options.time_to_move(sum(not each.left for each in self.people.values()))

    # What is done when its time comes

    def _write(self, action: Action, seat: int = HOST) -> None:
        self.replica.append(self.replica.sign(seat, action))

    @property
    def _here(self) -> tuple[int, ...]:
        return tuple(sorted(s for s, each in self.people.items() if not each.absent(self._now)))

    def _shuffle_early(self) -> list[Instruction]:
        self._write(Deal(self._here, early=True))
        return []

    def _deal(self, requests: Sequence[SeatRequest]) -> list[Instruction]:
        # Seats change hands only at a deal, so that the last scores name those who played.
        instructions = [
            each for person, seat in requests for each in self._offer_seat(person, seat)
        ]
        self._write(self.replica.deal(self._here))
        return instructions

    def _offer_seat(self, person: Player, given: int | None) -> list[Instruction]:
        """Give a person the seat that they were promised, one that was left, or else a bot's."""
        players, voters = self.replica.players, self.replica.voters
        if person.browser and self.replica.start.sealed:
            return []  # A visitor's keys are on the host's machine: they wait for the next match.
        # With most voters away, a newcomer gets no vote. The absent would not know of it, and the
        # two groups could then each count a majority.
        if voters and 2 * sum(self.people[seat].connected for seat in voters) <= len(voters):
            person = replace(person, votes=False)
        free = [seat for seat, attendance in self.people.items() if attendance.left]
        free += [seat for seat, player in enumerate(players) if player.is_bot]
        for seat in free if given is None else [given]:
            try:
                self._write(Sit(seat, person))
            except Fault:
                continue  # The dealer may not let a person be the partner of a bot.
            self.people[seat] = Attendance(None, ready_after=self.replica.match.played)
            return [Note(f"{person.name} takes the seat of {players[seat].name}"), SeatTaken(seat)]
        return []

    def _close(self) -> list[Instruction]:
        self._write(self.replica.closing())
        result, players = self.replica.results[-1], self.replica.players
        winners = " and ".join(players[seat].name for seat in result.winners) or "nobody"
        verdict = f"audit {result.audit}. {result.remark or ''}".rstrip(". ")
        return [Note(f"Round {self.replica.match.played} won by {winners}; {verdict}")]

    def _time_out(self, ends: dict[int, float]) -> list[Instruction]:
        return self._end_without(tuple(sorted(s for s, end in ends.items() if end <= self._now)))

    def _end_without(self, late: tuple[int, ...]) -> list[Instruction]:
        if self.replica.round_over:
            instructions = self._close()
        else:
            self._write(Void(late))
            names = " and ".join(self.replica.players[seat].name for seat in late)
            why = f"no answer from {names}" if late else "an earlier host spoilt it"
            instructions = [Note(f"The deal is void: {why}")]
        # The late are hung up on, since a guest objects to a deal that leaves out a connected seat.
        instructions += [Dismiss(seat) for seat in late if self.people[seat].connected]
        for seat in late:
            self.people[seat].give_up()
        return instructions

    def _bots_move(self, seat: int) -> Move | None:
        replica, level = self.replica, self.replica.players[seat].level or self._options.level
        return replica.bots_move(level) if seat == replica.turn else replica.bots_jump(level, seat)

    def _think(self) -> list[Instruction]:
        replica, pace = self.replica, self._options.pace
        assert replica.keyring
        chance = Random(replica.keyring.chance_for(replica.head))
        people_may_jump = not all(map(self._bot_plays, replica.jumpers))
        on_turn = ROOM_TO_JUMP if people_may_jump else 1 - replica.drew / 2
        self._plans = {}
        for seat in self._bots_to_think:
            paces = on_turn if seat == replica.turn else chance.uniform(*JUMP_PAUSE)
            if move := self._bots_move(seat):
                self._plans[seat] = self._since + paces * pace, move
        return []

    def _move(self, seat: int, move: Move) -> list[Instruction]:
        self._write(self.replica.play(move, seat=seat), seat)
        return []

    def _move_for(self, seat: int) -> list[Instruction]:
        self.people[seat].missed += 1
        move = self._bots_move(seat)
        assert move
        return self._move(seat, move)

    def _request_move(self, seat: int) -> list[Instruction]:
        self.people[seat].missed += not self.people[seat].idle
        self._move_requested, self._since = True, self._now
        return [RequestMove(seat)]
