"""The verdict on a round that is over. It says what is proved, and no more."""

from engine.match import Match
from engine.messages import Phrase, all_of, msg, sentences
from net.log.entries import HOST, Reveal
from net.log.faults import Fault
from net.replica.audit import audit, check_shown
from net.replica.dealing import Dealing
from net.replica.results import Result, Verdict


def judge(dealing: Dealing, match: Match, host_lost: bool) -> Result:
    """The result of a round, but for the totals. `match` has not scored it yet.

    This peer may find a fault that nobody else can see. That fails its audit, but changes nothing
    in `named`, which must be the same for everyone who reads the log.
    """
    context, round_ = dealing.context, dealing.round
    # The host answers for a key that was handed over to it.
    missing = sorted({HOST if dealing.dealer.host_may_play(p) else p for p in dealing.owing})
    faults = _faults(dealing, match)
    verdict: Verdict = "ok"
    remark: Phrase | None = None
    if context.suspicions or faults:
        verdict, remark = "failed", [*context.suspicions, *faults][0].message
    elif missing:
        verdict, remark = "unverified", _missing(dealing, missing, host_lost)
    named = {HOST, *missing} if missing else {each.seat for each in faults if not each.private}
    people = (seat for seat, player in enumerate(context.players) if not player.is_bot)
    return Result(
        round_.winners,
        round_.points,
        (),
        tuple(tuple(round_.known(hand)) for hand in round_.hands),
        verdict,
        remark,
        named=tuple(sorted(named)),
        left_out=tuple(seat for seat in people if seat not in context.people),
        standings=round_.standings(),
    )


def _faults(dealing: Dealing, match: Match) -> list[Fault]:
    """What this peer can find. If only its own secret is missing, it can still check everything."""
    wait, dealer = dealing.wait, dealing.dealer
    if wait and not (wait.kind is Reveal and dealer.costly and {*dealing.owing} <= {*dealer.held}):
        return []
    faults: list[Fault] = []
    try:
        faces = dealer.unmask(dealing.questions)
        faults += check_shown(dealing.context, faces, dealing.shown_at)
        audit(match.deal(), dealing.transcript, dealer, faces)
    except Fault as fault:
        return [*faults, fault]
    if not (faults or dealing.context.suspicions):
        dealing.round.faces[:] = faces
    return faults


def _missing(dealing: Dealing, parties: list[int], host_lost: bool) -> Phrase:
    context = dealing.context
    if host_lost:
        return msg("The host was lost before the round's secrets were open.")
    if dealing.sent_secret and context.me in parties:
        return msg("Your program sent your secret, but the host did not put it in the log.")
    names = all_of(context.name(party) for party in parties if party != HOST)
    return sentences(
        msg("No secret came from the host.") if HOST in parties else None,
        msg("The host reports no secret from {names}.", names=names) if names else None,
    )
