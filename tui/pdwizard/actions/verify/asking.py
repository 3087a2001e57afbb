"""Sends a test's request: through the endpoint, or past the router to the instances that are to answer."""

import time
from collections import deque
from dataclasses import replace
from typing import Any

from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.watch.trials import Heads
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.run import Member
from pdwizard.engines import engine_named
from pdwizard.files.prompts import Messages
from pdwizard.onhost import requests
from pdwizard.parsers.answers import Answer, json_in, read_answer
from pdwizard.render.control import CHAT_PATH

Body = dict[str, Any]
ANSWER_SECONDS = 120
_HUNG_SECONDS = 15
_PACES = 16
_PAGE_SECONDS = 10


def user(content: object) -> Messages:
    return [{"role": "user", "content": content}]


class Asker:
    def __init__(self, endpoint: Endpoint, deadline: float) -> None:
        self.deadline = deadline
        self.has_failed = False
        """A request sets it."""
        self._endpoint = endpoint
        self._paces: deque[float] = deque(maxlen=_PACES)
        """The seconds for each token of the latest answers."""
        self._engine = engine_named(endpoint.run.engine)

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    def within(self, seconds: float) -> float:
        return max(min(seconds, self.left), 0.1)

    def page(self, member: Member, path: str) -> str:
        return str(self._call(member, path, None, self.within(_PAGE_SECONDS))["body"])

    def ask(self, messages: Messages, most: int, heads: Heads = (), *, thinks: bool = False, **options: Any) -> Answer:
        """Chat templates have two names for the switch that spares a simple question its reasoning."""
        body = {
            "model": self._endpoint.run.model_name,
            "messages": messages,
            "max_tokens": most,
            "temperature": 0,
            "chat_template_kwargs": {"enable_thinking": thinks, "thinking": thinks},
            **options,
        }
        seconds = min(ANSWER_SECONDS, self.left)
        if seconds <= 0:
            return Answer(is_cut=True)
        began = time.monotonic()
        if len(heads) == 2:
            reply = self._through_pair(heads[0], heads[1], body, seconds)
        else:
            reply = self._call(heads[0] if heads else self._endpoint.entry, CHAT_PATH, body, seconds)
        if reply["timed_out"]:
            answer = self._timed_out(seconds, most)
        else:
            answer = _answer_in(reply)
        if answer.output_tokens:
            self._paces.append((time.monotonic() - began) / answer.output_tokens)
        if answer.error and not answer.is_cut:
            self.has_failed = True
        return answer

    def _timed_out(self, seconds: float, most: int) -> Answer:
        """The end of our own time says nothing of the server, unless the longest answer would have ended by then."""
        longest = most * max(self._paces.copy(), default=0)
        patience = min(max(_HUNG_SECONDS, longest), ANSWER_SECONDS)
        error = _("the answer did not end within {seconds} s").format(seconds=round(seconds))
        return Answer(error=error, is_cut=seconds < patience)

    def _through_pair(self, prefill: Member, decode: Member, body: Body, seconds: float) -> Body:
        handoff = self._engine.handoff(prefill)
        assert handoff
        if not handoff.relayed:
            in_background(self._call, prefill, CHAT_PATH, {**body, **handoff.fields}, seconds)
            return self._call(decode, CHAT_PATH, {**body, **handoff.fields}, seconds)
        first = self._call(prefill, CHAT_PATH, {**body, **handoff.fields, "max_tokens": 1}, seconds)
        document = json_in(first["body"])
        if first["status"] != 200 or not isinstance(document, dict):
            return first
        relayed = {handoff.relayed: document.get(handoff.relayed)}
        return self._call(decode, CHAT_PATH, body | relayed, self.within(seconds))

    def _call(self, member: Member, path: str, body: Body | None, seconds: float) -> Body:
        address = self._endpoint.address_of(member)
        return self._endpoint.agent.call(requests.ask, address, member.port, path, body, seconds)


def _answer_in(reply: Body) -> Answer:
    answer = read_answer(reply["body"])
    if reply["status"] not in (None, 200):
        return Answer(error=f"HTTP {reply['status']}: {answer.error or reply['body']}")
    if error := answer.error or reply["error"]:
        return replace(answer, error=_(error))
    if answer.finish_reason in ("abort", "error"):
        return replace(answer, error=_("the server gave the request up"))
    if not answer.finish_reason:
        return replace(answer, error=_("it gave no whole answer"))
    return answer
