"""`ocho join --json`: a seat for a program. Its lines are public: docs/extending/programs.md."""

import json
from contextlib import suppress

from engine.messages import Text
from net import Code, MatchScene, NewHost, Refused, Result, Scene
from net.protocol.messages import Chat, Person
from tui.common.intents.table import GoOn
from tui.common.presenters.evening import evening_table
from tui.common.presenters.outage import cannot_vote
from tui.lines.requests import heir
from tui.lines.seat import LineSeat


def _if_any(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _names(scene: Scene) -> list[str]:
    return [chair.name for chair in scene.status.seats]


def _applicants(scene: Scene) -> tuple[Person, ...]:
    return scene.club.applicants if scene.club else ()


def _cannot_vote(scene: Scene) -> list[Text]:
    return list(filter(None, map(cannot_vote, scene.outage.voters if scene.outage else ())))


class JsonSeat(LineSeat):
    def _emit(self, kind: str, **fields: object) -> None:
        self._output.say(json.dumps({"type": kind, **fields}))

    def tell_refusal(self, refused: Refused) -> None:
        self._emit("error", code=refused.code, message=str(refused))

    def tell_link(self, connected: bool) -> None:
        self._emit("status", state="connected" if connected else "reconnecting")

    def tell_host(self, host: NewHost) -> None:
        self._emit("host", name=host.name, seat=host.seat, address=host.address)

    def tell_tally(self, scene: Scene) -> None:
        tally = scene.status.evening.tally
        rows = [{"name": each.name, "wins": each.wins, "played": each.played} for each in tally]
        self._emit("tally", players=rows)

    def tell_table(self, scene: Scene, last: Scene | None) -> None:
        if last is None or _names(scene) != _names(last):
            self._emit("lobby", players=_names(scene))
        for person in _applicants(scene):
            if not (last and person in _applicants(last)):
                self._emit("applicant", name=person.name)
        for why in _cannot_vote(scene):
            if not (last and why in _cannot_vote(last)):
                self._emit("error", code=Code.VOTE, message=f"{why}.")

    def tell_chat(self, line: Chat) -> None:
        self._emit("chat", name=line.name, text=line.text)

    def tell_view(self, match: MatchScene) -> None:
        view = match.view
        assert view
        hinted = [seat for seat, chair in enumerate(match.chairs) if chair.hinted]
        may_move = (match.my_move or match.may_jump) and not match.pending
        self._emit(
            "view",
            step=match.step,
            seat=match.seat,
            turn=view.turn,
            hand=view.hand,
            counts=view.counts,
            top=view.top,
            seen=view.seen,
            legal=[str(move) for move in view.legal()] if may_move else [],
            game=match.rules.name,
            options=match.rules.stated,
            sealed=match.sealed,
            round=match.round,
            scores=match.scores,
            voided=len(match.voided),
            autopilot=match.seat is not None and match.chairs[match.seat].state == "autopilot",
            stock=view.stock,
            drew=view.drew,
            **view.state(),
            **_if_any(fault=str(match.fault), hinted=hinted),
        )

    def tell_round(self, match: MatchScene, result: Result) -> None:
        rare = _if_any(remark=str(result.remark or ""), left_out=result.left_out)
        self._emit(
            "round", winners=result.winners, points=result.points, audit=result.audit, **rare
        )

    def tell_match(self, match: MatchScene) -> None:
        self._emit("match", winners=match.winners, scores=match.scores, id=match.id)
        if not self.session.scene.status.evening.length:
            self.stop()

    async def after_match(self, scene: Scene) -> None:
        """A program stays for the whole of an evening."""
        evening = scene.status.evening
        if table := evening_table(scene):
            players = [
                {"name": row.name, "bot": row.bot, "points": row.points, "place": row.place}
                for row in table.rows
            ]
            self._emit("evening", played=evening.played, matches=evening.length, players=players)
        if evening.unfinished:
            await self._table.obey(GoOn())
        else:
            self.stop()

    async def _wait_until_done(self) -> None:
        """A member also waits until the club's records are exchanged."""
        await super()._wait_until_done()
        await self.session.wait_for_club()

    async def input_ended(self) -> None:
        """A program is the host only for the others' sake, so it passes the table on."""
        with suppress(Refused):
            await self._table.hand_over(heir("", await self.settled()))
        await super().input_ended()
