"""The phase between matches: seats and options."""

import secrets
from collections.abc import Collection, Sequence
from itertools import permutations

from msgspec.structs import replace

from engine.errors import BadRules
from engine.messages import Text
from net.errors import Code, Refused
from net.log.entries import Level, Player
from net.protocol import messages as m
from net.protocol.dealer_choice import WhyHostDealt, why_host_dealt
from net.protocol.options import TableOptions
from net.reasons import Rejected
from net.text import tell_apart

BOT_NAMES = ("owl", "fox", "elk", "hare", "lynx", "wren")


class Lobby:
    def __init__(self, options: TableOptions, bots: int, takes_visitors: bool) -> None:
        self.options = options
        self.players: list[Player] = []
        self.held: dict[bytes, float] = {}
        """Until when a seat is kept for someone who is expected back."""
        self.held_open = False
        """The owner has asked that no match start by itself."""
        self.takes_visitors = takes_visitors
        self.configure(options)
        for _ in range(bots):
            self.add_bot()

    @property
    def full(self) -> bool:
        return len(self.players) >= self.options.seats

    @property
    def obstacle(self) -> Text:
        """Why the match cannot start, if it cannot."""
        return self._obstacle_to(self.players)

    def host_dealt(self, host: bytes) -> WhyHostDealt | None:
        """Why the host would deal a match that began now."""
        return why_host_dealt(self.options.sealed, self.options.rules, self.players, host)

    def _obstacle_to(self, players: Sequence[Player]) -> Text:
        return self.options.obstacle([player.level for player in players])

    def sit(self, person: Player) -> None:
        """People go before the bots at the end, so the first to come has the first seat."""
        people = [seat for seat, player in enumerate(self.players) if not player.is_bot]
        self.players.insert(people[-1] + 1 if people else 0, person)
        if self.full and self.obstacle:
            self.players = self._playable_order(self.players) or self.players

    def _playable_order(self, players: Sequence[Player]) -> list[Player] | None:
        """Some orders cannot play, since at a sealed table a person cannot partner a bot."""
        orders = map(list, permutations(players))
        return next((order for order in orders if not self._obstacle_to(order)), None)

    def make_room(self, person: Player) -> None:
        """Send a bot away, unless no match could start with this person in its place."""
        for bot in [player for player in self.players if player.is_bot][-1:]:
            others = [player for player in self.players if player != bot]
            if self._playable_order([*others, person]):
                self.players = others

    def stand(self, identity: bytes) -> None:
        self.players = [player for player in self.players if player.identity != identity]
        self.held.pop(identity, None)

    def after_match(self, players: Sequence[Player], present: Collection[bytes]) -> None:
        """Those who are still here keep their seats. A bot gets back one that nobody holds."""
        self.held_open = False
        self.players = [
            player if player.identity in present else before
            for player, before in zip(players, self.players, strict=True)
            if player.identity in present or before.is_bot
        ]

    # What the person who runs the lobby can do

    def arrange(self, command: m.Arrangement) -> None:
        match command:
            case m.Configure(options):
                self.configure(options)
            case m.AddBot(level):
                self.add_bot(level)
            case m.SetLevel(seat, level):
                self._set_level(seat, level)
            case m.SwapSeats(seat, other):
                self._swap(seat, other)
            case m.Partner(seat, other):
                self._partner(seat, other)
            case m.ShuffleSeats():
                self._shuffle()
            case m.HoldLobby():
                self.held_open = True

    def configure(self, options: TableOptions) -> None:
        try:
            options.check()
        except BadRules as error:
            raise Refused(Code.OPTIONS, error.message) from None
        options.check_table(len(self.players), self.takes_visitors)
        self.options = options

    def add_bot(self, level: Level | None = None) -> None:
        if self.full:
            raise Rejected(Code.FULL, "seats-taken", seats=self.options.seats)
        taken = [player.name for player in self.players]
        name = next(name for name in BOT_NAMES if tell_apart(name, taken) == name)
        self.players.append(Player(name, level=level or self.options.level))

    def player_at(self, seat: int) -> Player:
        if seat >= len(self.players):
            raise Rejected(Code.SEAT, "seat-empty")
        return self.players[seat]

    def _set_level(self, seat: int, level: Level) -> None:
        if not self.player_at(seat).is_bot:
            raise Rejected(Code.SEAT, "not-a-bot", name=self.players[seat].name)
        self.players[seat] = replace(self.players[seat], level=level)

    def _swap(self, seat: int, other: int) -> None:
        self.players[seat], self.players[other] = self.player_at(other), self.player_at(seat)

    def _partner(self, seat: int, other: int) -> None:
        rules, seats = self.options.rules, range(len(self.players))
        beside = [each for each in seats if each != seat and rules.side(each) == rules.side(seat)]
        if not rules.partnered:
            raise Rejected(Code.OPTIONS, "no-partners")
        if self.player_at(seat) == self.player_at(other) or not beside:
            raise Rejected(Code.SEAT, "partner-needs-seats")
        if other not in beside:
            self._swap(beside[0], other)

    def _shuffle(self) -> None:
        """The order always changes, and to one that can be played if there is one."""
        orders = [list(order) for order in permutations(self.players)][1:] or [self.players]
        self.players = secrets.choice([o for o in orders if not self._obstacle_to(o)] or orders)
