"""From the replies to our requests to what is wrong, and with which server. Pure: it contacts no host."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import Member
from pdwizard.base.status import Vitals
from pdwizard.parsers.replies import Reply
from pdwizard.parsers.terminal import printable

FULL = (429, 503)
"""What a server replies when its queue is full."""
_STALLED_SECONDS = 15  # SGLang's health check waits this long, and longer, for any output of its scheduler.


@dataclass(frozen=True)
class Trial:
    """One request for one token: to a server alone, or to a prefill and a decode together."""

    heads: tuple[Member, ...]
    replies: Mapping[str, Reply | None]
    """By id. None if its host did not answer. A decode is absent if prefill gave it nothing to fetch."""

    @property
    def has_passed(self) -> bool:
        replies = [self.replies.get(head.id) for head in self.heads]
        last = replies[-1]
        return all(reply and reply.status == 200 for reply in replies) and bool(last and last.has_token)

    @property
    def is_standoff(self) -> bool:
        """Whether a prefill and a decode both ran out of time."""
        return len(self.replies) == 2 and all(reply and reply.timed_out for reply in self.replies.values())

    def partner_of(self, head: Member) -> Member | None:
        return next((other for other in self.heads if other.id != head.id), None)


@dataclass(frozen=True)
class Evidence:
    answered: Collection[str]
    """The ids of those that took part in a trial that passed."""
    moved: Mapping[str, bool]
    """Whether each one's figures changed during the second try. One that has none is absent."""
    seconds: int
    """How long a token was awaited in all."""
    soloists: Collection[str] = ()
    """The ids of those in a standoff that generated with no partner."""


def answered(trials: Sequence[Trial]) -> set[str]:
    return {head.id for trial in trials if trial.has_passed for head in trial.heads}


def share_that_works(heads: Sequence[Member], vitals: Mapping[str, Vitals | None]) -> float:
    """Of the requests for which a router picks one instance of each role at random."""
    sound_ids = {head for head, found in vitals.items() if found and not found.is_faulty}
    instances = Counter(head.role for head in heads if head.role != ROUTER)
    sound = Counter(head.role for head in heads if head.id in sound_ids)
    return math.prod(sound[role] / count for role, count in instances.items())


def of_health(reply: Reply) -> Vitals:
    if reply.status == 200:
        return Vitals("healthy")
    if reply.timed_out or reply.seconds >= _STALLED_SECONDS:
        text = _("it is hung: its health check failed after {seconds} s")
        return Vitals("hung", text.format(seconds=reply.seconds))
    return Vitals("unhealthy", _("it fails its health check"))


def of_solo(reply: Reply, seconds: int) -> Vitals:
    """For a worker that was asked to generate with no partner."""
    if reply.timed_out or reply.status == 503:
        return _hung(seconds)
    return Vitals("healthy")


def of_worker(head: Member, trial: Trial, evidence: Evidence) -> Vitals | None:
    """For a worker whose trials all failed, from the last of them. None if its host did not answer."""
    if head.id not in trial.replies:
        return _waiting_for(trial.partner_of(head), evidence)
    reply = trial.replies[head.id]
    if reply is None:
        return None
    partner = trial.partner_of(head)
    is_decode_or_alone = head is trial.heads[-1]
    if reply.status == 200 and (reply.has_token or not is_decode_or_alone):
        return _waiting_for(partner, evidence)
    if (reply.timed_out or reply.status in FULL) and evidence.moved.get(head.id):
        return _busy(evidence)
    if partner and _explains(partner, trial, reply, evidence):
        return _waiting_for(partner, evidence)
    if partner and head.id in evidence.soloists and partner.id not in evidence.soloists:
        return _waiting_for(partner, evidence)
    if partner and {head.id, partner.id} <= {*evidence.soloists}:
        text = _("it generates alone, but a request that it shares with {partner} gets no token within {seconds} s")
        return Vitals("hung", text.format(partner=partner.id, seconds=evidence.seconds))
    if reply.timed_out:
        return _without_token(head, evidence)
    if partner:
        text = _("a request that it shared with {partner} failed: {reason}")
        return Vitals("broken", text.format(partner=partner.id, reason=refusal(reply)))
    return Vitals("broken", _("a request failed: {reason}").format(reason=refusal(reply)))


def of_router(reply: Reply, workers: Sequence[Vitals | None], evidence: Evidence) -> Vitals:
    """For a router through which a request failed. It is at fault only if no worker is."""
    if any(vitals is None or vitals.is_faulty or vitals.condition == "silent" for vitals in workers):
        return Vitals("healthy")
    is_queued = reply.timed_out or reply.status in FULL
    if reply.status == 429 or (is_queued and any(vitals and vitals.condition == "busy" for vitals in workers)):
        return _busy(evidence)
    reason = refusal(reply)
    if reply.timed_out:
        reason = _("no token within {seconds} s").format(seconds=evidence.seconds)
    if not all(vitals and vitals.generates for vitals in workers):
        text = _("a request through it failed, and nothing shows at which process: {reason}")
        return Vitals("silent", text.format(reason=reason))
    detail = _("its workers answer, but a request through it does not: {reason}").format(reason=reason)
    return Vitals("hung" if reply.timed_out else "broken", detail)


def of_unpaired(head: Member, peers: Sequence[Member], evidence: Evidence) -> Vitals:
    """For a worker that only its router can reach, after requests through that failed. `peers` share its role."""
    if evidence.moved.get(head.id):
        return _busy(evidence)
    if head.id in evidence.moved and any(evidence.moved.get(peer.id) for peer in peers):
        return Vitals("broken", _("requests fail, and it generates nothing while the others of its role do"))
    return Vitals("healthy")


def refusal(reply: Reply) -> str:
    if reply.status is None:
        return _("the connection was refused or closed")
    return f"HTTP {reply.status}: " + " ".join(printable(reply.body).split())[:200]


def _explains(partner: Member, trial: Trial, own: Reply, evidence: Evidence) -> bool:
    """Each of a pair waits for the other, so a partner that failed or is busy may be why this one did not answer."""
    if partner.id not in trial.replies:
        return False
    theirs = trial.replies[partner.id]
    if theirs is None:
        return True
    if partner.id in evidence.answered or theirs.status == 200:
        return False
    is_busy = (theirs.timed_out or theirs.status in FULL) and evidence.moved.get(partner.id, False)
    return is_busy or (own.timed_out and not theirs.timed_out)


def _waiting_for(partner: Member | None, evidence: Evidence) -> Vitals:
    if partner and partner.id not in evidence.answered and evidence.moved.get(partner.id):
        return Vitals("healthy", _("not tried, since {partner} is busy").format(partner=partner.id))
    return Vitals("healthy")


def _busy(evidence: Evidence) -> Vitals:
    text = _("busy: it generates, but had no turn for a new request within {seconds} s")
    return Vitals("busy", text.format(seconds=evidence.seconds))


def _hung(seconds: int) -> Vitals:
    text = _("it is hung: no token within {seconds} s, and it generated nothing else")
    return Vitals("hung", text.format(seconds=seconds))


def _without_token(head: Member, evidence: Evidence) -> Vitals:
    if head.id in evidence.moved:
        return _hung(evidence.seconds)
    text = _("no token within {seconds} s, and it has no figures that tell hung from busy")
    return Vitals("silent", text.format(seconds=evidence.seconds))
