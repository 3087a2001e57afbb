"""The deployment under test: what its model and flags allow, and the ways to word an outcome."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.verify.asking import Asker
from pdwizard.actions.watch.trials import Heads
from pdwizard.base.acceptance import Grade, Outcome
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import Phrase, phrase
from pdwizard.base.preset import PREFILL
from pdwizard.base.run import Member, Run
from pdwizard.engines import engine_named
from pdwizard.engines.abilities import Abilities, Feature
from pdwizard.files.prompts import Messages
from pdwizard.parsers.answers import Answer
from pdwizard.parsers.terminal import decode, one_line, printable
from pdwizard.render import control

_ASSUMED_CONTEXT = 4096
_THINKING_TOKENS = 4096
_PLAIN_TOKENS = 200
_CONFIG_SECONDS = 20
_QUOTED = 300
_SEES = re.compile(r'"(vision_config|vision_tower|mm_vision_tower|visual)"\s*:|"model_type"\s*:\s*"[^"]*_vl')


class OutOfTime(Exception):
    """Ends a test for which no time is left."""


class NotAnswered(Exception):
    """Ends a test whose request has failed."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@dataclass
class Candidate:
    run: Run
    asker: Asker
    abilities: Abilities
    context: int
    sees: bool
    dice: random.Random = field(default_factory=random.Random)
    may_think: bool = True
    """Even when it is asked not to. Until that is known, every answer has room for it."""

    @property
    def most_tokens(self) -> int:
        return min(_THINKING_TOKENS, self.context // 4)

    def try_asking(self, messages: Messages, most: int | None = None, heads: Heads = (), **options: Any) -> Answer:
        """Little room keeps a broken model from running on. Some models think only now and then, and need more."""
        if most or self.may_think or options.get("thinks"):
            return self.asker.ask(messages, most or self.most_tokens, heads, **options)
        answer = self.asker.ask(messages, min(_PLAIN_TOKENS, self.most_tokens), heads, **options)
        if answer.finish_reason == "length" and answer.has_thought:
            self.may_think = True
            return self.try_asking(messages, most, heads, **options)
        return answer

    def ask(self, messages: Messages, feature: Feature | None = None, most: int = 0, **options: Any) -> Answer:
        """Raises unless the request was answered. A failure then names the flags of that feature."""
        answer = self.try_asking(messages, most, **options)
        if answer.is_cut:
            raise OutOfTime
        if answer.error:
            message = phrase(N_("The request failed: {reason}"), reason=shown(answer.error))
            raise NotAnswered(self.failed(message, "", feature))
        return answer

    def failed(self, message: Phrase, evidence: str, feature: Feature | None = None) -> Outcome:
        return self.outcome("fail", message, evidence, feature)

    def outcome(self, status: Grade, message: Phrase, evidence: str = "", feature: Feature | None = None) -> Outcome:
        fix = None
        if feature and feature in self.abilities.flags:
            fix = phrase(N_("See that {flags} suits this model."), flags=self.abilities.flags[feature])
        elif status == "fail":
            fix = phrase(N_("`pdwizard diagnose {name}` reads its logs."), name=self.run.name)
        return Outcome(status=status, message=message, fix=fix, evidence=evidence)

    def ruled_out(self, feature: Feature) -> Outcome | None:
        if feature not in self.abilities.off:
            return None
        message = phrase(N_("Its flags rule this out: see {flags}."), flags=self.abilities.flags[feature])
        return Outcome(status="skipped", message=message)


def candidate_of(endpoint: Endpoint, asker: Asker) -> Candidate:
    """A decode writes the answer, so its flags count. The context is the shortest of any role's."""
    run = endpoint.run
    engine = engine_named(run.engine)
    heads = [head for head in run.head_by_role.values() if not head.is_router]
    writer = min(heads, key=lambda head: head.role == PREFILL)
    abilities = engine.abilities(writer)
    contexts = filter(None, (_context_of(asker, head, engine.abilities(head)) for head in heads))
    sees = abilities.sees
    if sees is None:
        sees = _has_vision(endpoint, writer, asker.within(_CONFIG_SECONDS))
    return Candidate(run, asker, abilities, min(contexts, default=_ASSUMED_CONTEXT), sees)


def _context_of(asker: Asker, head: Member, abilities: Abilities) -> int | None:
    page = asker.page(head, abilities.context_page)
    told = re.search(rf'"{abilities.context_key}"\s*:\s*([1-9][0-9]{{1,8}})', page)
    return int(told[1]) if told else abilities.context


def _has_vision(endpoint: Endpoint, worker: Member, seconds: float) -> bool:
    """By its config.json, or by its name where that cannot be read."""
    run = endpoint.run
    config = ""
    with suppress(HostError):
        script = control.model_config(engine_named(run.engine).weights_of(worker))
        config = decode(endpoint.fleet.run(worker.host, script, seconds))
    if '"model_type"' in config:
        return bool(_SEES.search(config))
    return bool(re.search(r"(?i)\b(vl|vision)\b", run.model))


def shown(text: str) -> str:
    """A model's text, fit for a screen or a file. A long one loses its middle, once it is masked."""
    text = one_line(" ".join(printable(text).split()))
    if len(text) > _QUOTED:
        return f"{text[: _QUOTED // 2]} … {text[-_QUOTED // 2 :]}"
    return text


def exchange(question: str, answer: Answer) -> str:
    """As evidence."""
    return f"> {shown(question)}\n< {shown(answer.error or answer.content or answer.reasoning)}"


def passed(message: Phrase, evidence: str) -> Outcome:
    return Outcome(status="pass", message=message, evidence=evidence)
