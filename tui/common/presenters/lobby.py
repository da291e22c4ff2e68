"""A table between matches: what it shows, and who may do what there."""

from msgspec.structs import replace

from engine.catalog import LEVELS
from engine.match import Rules
from engine.messages import Text, all_of, capitalised, full_stop, msg, nmsg, pmsg
from net import OPTIONS, Scene
from net.protocol import messages as m
from tui.common.intents.base import Intent, Request
from tui.common.intents.lobby import NextPreset, StartMatch
from tui.common.models.lobby import LobbySeat, LobbyView, Offers
from tui.common.models.parts import Button, Grid, Remark
from tui.common.presenters import evening, notes
from tui.common.presenters.dealer import dealer_of_lobby
from tui.common.presenters.options import USUAL_SEATS, Occupancy
from tui.common.text import words

WEB = msg(
    "A browser seat runs on the host's machine, and its screen crosses the network unencrypted."
)


def lobby(scene: Scene, networked: bool = True) -> LobbyView:
    """A table that is not `networked` is one person's, against bots."""
    status, options, rules = scene.status, scene.status.options, scene.status.options.rules
    _, length, *differences = words.table_options(options)
    plan = evening.upcoming(status), evening.lineup(options.lineup if options.matches else ())
    blocked = not scene.connected or (status.obstacle and not bots_missing(scene))
    return LobbyView(
        heading=heading(status) if networked else msg("Against bots"),
        # A preset of one house rule would only repeat that rule.
        game=words.game_and_preset(rules) if len(rules.changed) > 1 else rules.game.title,
        length=length,
        differences=[*differences, *filter(None, plan)],
        estimate=_estimate(status),
        house_rules=_house_rules(rules),
        dealer=dealer_of_lobby(scene) if networked else "",
        seal=msg("Seal") if options.sealed is False else msg("Unseal"),
        seats=[_seat(scene, seat) for seat in range(len(status.seats))],
        free=[_team(rules, seat) for seat in range(len(status.seats), options.seats)],
        watchers=notes.watchers(status),
        removed=[_let_in(person) for person in status.barred if scene.owner and scene.connected],
        ranking=_ranking(status),
        state=Remark(_state(scene, networked), "warning" if blocked or notice(scene) else "plain"),
        start=msg("Start with bots") if bots_missing(scene) else msg("Start"),
        offers=_offers(scene, networked),
    )


def heading(status: m.Status) -> Text:
    if status.club:
        return msg("{host}'s table, for the club {club}", host=status.host, club=status.club)
    return msg("{host}'s table", host=status.host)


def web_warning(url: str) -> Text:
    return msg("A browser seat runs on the host's machine.") if url.startswith("https:") else WEB


def notice(scene: Scene) -> Text:
    """Why the viewer gained or lost the running of the table, or soon will. Most often empty."""
    chairs = (*scene.status.seats, *scene.status.watchers)
    return next((c.notice.message for c in chairs if c.notice and c.identity == scene.me), "")


def reading(scene: Scene) -> Request | None:
    """What to send when the rules or options are opened, if the viewer could be taken for idle."""
    timed = scene.owner and scene.connected and not (scene.hosting or scene.status.under_way)
    return Request(m.ReadingRules()) if timed else None


def bots_missing(scene: Scene) -> int:
    """How many bots to add to a table that has too few players to start."""
    options, seated = scene.status.options, len(scene.status.seats)
    if seated >= options.rules.seats[0]:
        return 0
    return (options.players or min(USUAL_SEATS, options.seats)) - seated


# Who may do what


def _request(request: m.Request, possible: object = True) -> Intent | None:
    return Request(request) if possible else None


def _while_connected(scene: Scene, offers: Offers) -> Offers:
    return offers if scene.connected else dict.fromkeys(offers)


def _offers(scene: Scene, networked: bool) -> Offers:
    status, options = scene.status, scene.status.options
    offers: dict[str, Intent | None] = {}
    if any(chair.identity == scene.me and not chair.wants_seat for chair in status.watchers):
        offers["take_seat"] = Request(m.TakeSeat())
    if notice(scene):
        offers["wake"] = Request(m.Wake())
    if scene.owner:
        switched = replace(options, sealed=None if options.sealed is False else False)
        offers |= {
            "start": StartMatch(),
            "add_bot": _request(m.AddBot(), len(status.seats) < options.seats),
            "shuffle": _request(m.ShuffleSeats(), len(status.seats) > 1),
            "preset": NextPreset(),
            "seal": _request(m.Configure(switched), networked),
        }
    return _while_connected(scene, offers)


def _let_in(person: m.Person) -> Button:
    return Button(msg("Let {name} in", name=person.name), Request(m.LetIn(person.identity)))


def _seat_offers(scene: Scene, seat: int) -> Offers:
    seats, rules = scene.status.seats, scene.status.options.rules
    offers: dict[str, Intent | None] = {}
    if level := seats[seat].level:
        following = LEVELS[(LEVELS.index(level) + 1) % len(LEVELS)]
        offers["level"] = Request(m.SetLevel(seat, following))
    if len(seats) > 1:
        offers["move_up"] = _request(m.SwapSeats(seat, seat - 1), seat > 0)
        offers["move_down"] = _request(m.SwapSeats(seat, seat + 1), seat + 1 < len(seats))
    if seats[seat].identity != scene.me:
        if rules.partnered and scene.seat is not None:
            is_rival = rules.side(seat) != rules.side(scene.seat)
            offers["partner"] = _request(m.Partner(scene.seat, seat), is_rival)
        offers["remove"] = Request(m.Remove(seat))
    return _while_connected(scene, offers)


# The seats


def _seat(scene: Scene, seat: int) -> LobbySeat:
    chair = scene.status.seats[seat]
    offers = _seat_offers(scene, seat) if scene.owner else {}
    levels = [
        Button(
            capitalised(OPTIONS["level"].show(level)),
            _request(m.SetLevel(seat, level), offers["level"]),
            pressed=level == chair.level,
        )
        for level in LEVELS
        if "level" in offers
    ]
    return LobbySeat(chair.name, bool(chair.level), _notes(scene, seat), levels, offers)


def _team(rules: Rules, seat: int) -> list[Text]:
    return [notes.team(rules.side(seat))] if rules.partnered else []


def _notes(scene: Scene, seat: int) -> list[Text]:
    status, chair = scene.status, scene.status.seats[seat]
    found: list[Text] = []
    if seat == scene.seat:
        found.append(pmsg("beside a name", "you"))
    elif status.owner and chair.identity == status.owner:
        found.append(pmsg("beside a name", "in charge"))
    found += [*_team(status.options.rules, seat), *notes.marks(chair)]
    if chair.identity in scene.new_keys:
        found.append(pmsg("beside a name", "new key"))
    if not chair.ready:
        found.append(pmsg("beside a name", "at the scores"))
    return found


def _ranking(status: m.Status) -> Grid:
    rows = [[rank.name, str(rank.wins), f"{rank.rating:.0f}"] for rank in status.ranking]
    return Grid(msg("Leaderboard"), [msg("Player"), msg("Wins"), msg("Rating")], rows)


# What will be played


def _estimate(status: m.Status) -> Text:
    options, rules = status.options, status.options.rules
    if (options.players or len(status.seats)) not in rules.seats:
        return ""
    estimate = rules.estimate(*Occupancy.of(status).expected(options))
    return estimate.in_words() if rules.target else msg("about {time}", time=estimate.duration)


def _house_rules(rules: Rules) -> list[tuple[Text, Text]]:
    changed = [(rules.game.options[name], value) for name, value in rules.changed.items()]
    return [
        (full_stop(capitalised(option.phrase(value))), full_stop(option.explain(value)))
        for option, value in changed
    ]


def _state(scene: Scene, networked: bool) -> Text:
    status = scene.status
    if not scene.connected:
        return msg("The connection is down. Reconnecting...")
    if told := notice(scene):
        return told
    if scene.owner and bots_missing(scene) and len(status.seats) == 1 and networked:
        return msg("Wait here for friends, or start now.")
    free = (status.options.players or 0) and status.options.seats - len(status.seats)
    if status.obstacle and not free:
        return status.obstacle
    if reading := [chair.name for chair in status.seats if not chair.ready]:
        return msg("Still reading the scores: {names}.", names=all_of(reading))
    if free:
        return nmsg(
            "The match starts by itself with {count} more player.",
            "The match starts by itself with {count} more players.",
            free,
        )
    if scene.owner:
        return msg("Ready when you are.")
    everyone = (*status.seats, *status.watchers)
    if owners := [
        each.name for each in everyone if each.identity and each.identity == status.owner
    ]:
        return msg("Waiting for {name} to start.", name=owners[0])
    return msg("Waiting for the match to start.")
