"""Requests for one token, sent as a router would send them."""

import secrets
from collections.abc import Mapping, Sequence

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.verdicts import Trial, refusal
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import QUESTION, Member, Run
from pdwizard.engines import engine_named
from pdwizard.parsers.replies import Reply
from pdwizard.render.control import CHAT_PATH, HttpRequest, chat_request

Heads = tuple[Member, ...]
"""One server, or a prefill and a decode."""


def try_all(fleet: Fleet, run: Run, groups: Sequence[Heads], seconds: int) -> list[Trial]:
    """All at once. A decode that needs prefill's reply is sent its request afterwards."""
    engine = engine_named(run.engine)
    # Each has a prompt of its own, or decode might find it cached and fetch nothing.
    prompts = [f"{secrets.token_hex(4)} {QUESTION}" for _heads in groups]
    handoffs = [engine.handoff(heads[0]) if len(heads) == 2 else None for heads in groups]
    replies: list[dict[str, Reply | None]] = [{} for _heads in groups]

    def request(index: int, head: Member, fields: Mapping[str, object]) -> tuple[int, HttpRequest]:
        body = chat_request(run.model_name, prompts[index], max_tokens=1, temperature=0, **fields)
        return index, HttpRequest(head, CHAT_PATH, seconds, body)

    def send(requests: Sequence[tuple[int, HttpRequest]]) -> None:
        heard = queries.ask(fleet, run, [request for _index, request in requests])
        for (index, request), reply in zip(requests, heard, strict=True):
            replies[index][request.member.id] = reply

    first = []
    for index, (heads, handoff) in enumerate(zip(groups, handoffs, strict=True)):
        at_once = heads[:1] if handoff and handoff.relayed else heads
        first += [request(index, head, handoff.fields if handoff else {}) for head in at_once]
    send(first)

    relayed = []
    for index, (heads, handoff) in enumerate(zip(groups, handoffs, strict=True)):
        reply = replies[index][heads[0].id]
        if handoff and handoff.relayed and reply and reply.status == 200:
            relayed.append(request(index, heads[1], {handoff.relayed: reply.document.get(handoff.relayed)}))
    send(relayed)
    return [Trial(heads, replies[index]) for index, heads in enumerate(groups)]


def failures_of(
    fleet: Fleet, run: Run, heads: Sequence[Member], partners: Sequence[Member], seconds: int, attempt: int
) -> list[tuple[Member, str]]:
    """Those that gave no token, with the reason. One that no partner can be paired with is not tried."""
    groups = {}
    for position, head in enumerate(heads):
        group = _with_partner(run, head, partners, position + attempt)
        if group:
            groups[head.id] = head, group
    trials = try_all(fleet, run, [group for _head, group in groups.values()], seconds)
    tried = [head for head, _group in groups.values()]
    return [(head, _reason(trial, seconds)) for head, trial in zip(tried, trials, strict=True) if not trial.has_passed]


def _with_partner(run: Run, head: Member, partners: Sequence[Member], turn: int) -> Heads:
    if head.role not in (PREFILL, DECODE):
        return (head,)
    others = [partner for partner in partners if partner.role != head.role]
    if not others:
        return ()
    partner = others[turn % len(others)]
    pair = (head, partner) if head.role == PREFILL else (partner, head)
    return pair if engine_named(run.engine).handoff(pair[0]) else ()


def _reason(trial: Trial, seconds: int) -> str:
    replies = list(trial.replies.values())
    for reply in replies:
        if reply and reply.status != 200 and not reply.timed_out:
            return _("a request failed: {reason}").format(reason=refusal(reply))
    if None in replies:
        return _("its host did not answer")
    return _("no token within {seconds} s").format(seconds=seconds)
