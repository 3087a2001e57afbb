"""The tests that every chat model must pass: chat, streaming, Chinese, and the two ways to end an answer early."""

import re

from pdwizard.actions.verify.asking import user
from pdwizard.actions.verify.candidate import Candidate, exchange, passed
from pdwizard.base.acceptance import Outcome
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import phrase
from pdwizard.parsers.answers import Answer, mentions

_COUNT = "Count from 1 to 20, with commas between the numbers."
_STOP_WORD = "13"
_SHORT = 8
BROKEN_CHARACTER = "\ufffd"


def chat(candidate: Candidate) -> Outcome:
    code = candidate.dice.randint(10_000, 99_999)
    question = "What is my locker code?"
    messages = [
        {"role": "system", "content": "You are a helpful assistant. Answer briefly."},
        {"role": "user", "content": f"My locker code is {code}. Please remember it."},
        {"role": "assistant", "content": "I will remember it."},
        {"role": "user", "content": question},
    ]
    answer = candidate.ask(messages, "template")
    candidate.may_think = answer.has_thought
    evidence = exchange(question, answer)
    if not mentions(answer.said, str(code)):
        message = phrase(N_("It did not recall {expected} from the earlier turn."), expected=code)
        return candidate.failed(message, evidence, "template")
    if answer.finish_reason != "stop":
        return candidate.failed(phrase(N_("It answered, but did not stop by itself.")), evidence, "template")
    if re.search(r"<[|｜][^<>\s]{1,30}[|｜]>", answer.said):
        return candidate.failed(phrase(N_("The answer has the chat template's own marks.")), evidence, "template")
    if not (answer.input_tokens and answer.output_tokens):
        return candidate.outcome("warn", phrase(N_("It answered, but gave no token counts.")), evidence)
    return passed(phrase(N_("It recalled an earlier turn, and stopped by itself.")), evidence)


def streaming(candidate: Candidate) -> Outcome:
    answer = candidate.ask(user(_COUNT), stream=True)
    evidence = exchange(_COUNT, answer)
    if answer.pieces < 2:
        return candidate.failed(phrase(N_("The answer came in one piece.")), evidence, "streaming")
    if _counts(answer):
        return passed(phrase(N_("The answer came whole and in order, in {n} pieces."), n=answer.pieces), evidence)
    if _counts(candidate.ask(user(_COUNT))):
        return candidate.failed(phrase(N_("The stream lost or repeated a part of the answer.")), evidence)
    message = phrase(N_("It streams, but miscounts even unstreamed, so a lost piece could not be seen."))
    return candidate.outcome("warn", message, evidence)


def _counts(answer: Answer) -> bool:
    numbers = " ".join(re.findall("[0-9]+", answer.said))
    return f" {' '.join(map(str, range(1, 21)))} " in f" {numbers} "


def chinese(candidate: Candidate) -> Outcome:
    """Streamed, since that is where a character can be cut in two."""
    question = "中国的首都是哪座城市？请用一句完整的中文回答。"
    answer = candidate.ask(user(question), stream=True)
    evidence = exchange(question, answer)
    if BROKEN_CHARACTER in answer.content + answer.reasoning:
        return candidate.failed(phrase(N_("The answer has broken characters.")), evidence)
    if "北京" not in answer.said:
        return candidate.failed(phrase(N_("It did not answer {expected}."), expected="北京"), evidence, "template")
    return passed(phrase(N_("It answered in Chinese, with no broken character.")), evidence)


def stop(candidate: Candidate) -> Outcome:
    answer = candidate.ask(user(_COUNT), stop=[_STOP_WORD])
    evidence = exchange(_COUNT, answer)
    if _STOP_WORD in answer.content:
        return candidate.failed(phrase(N_("The answer has the stop word {word}."), word=_STOP_WORD), evidence)
    if answer.finish_reason != "stop" or not mentions(answer.reasoning + answer.content, "12"):
        message = phrase(N_("It never counted as far as the stop word, so that could not be seen."))
        return candidate.outcome("warn", message, evidence)
    return passed(phrase(N_("It stopped before the stop word {word}."), word=_STOP_WORD), evidence)


def length(candidate: Candidate) -> Outcome:
    answer = candidate.ask(user(_COUNT), most=_SHORT)
    evidence = exchange(_COUNT, answer)
    if (answer.output_tokens or 0) > _SHORT or _counts(answer):
        return candidate.failed(phrase(N_("It went past max_tokens, which was {n}."), n=_SHORT), evidence)
    if answer.finish_reason == "length":
        return passed(phrase(N_("It stopped at {n} tokens, and said so."), n=_SHORT), evidence)
    if answer.output_tokens == _SHORT:
        message = phrase(N_("It was cut at max_tokens, but its finish_reason is not length."))
        return candidate.failed(message, evidence)
    return candidate.outcome("warn", phrase(N_("It ended before max_tokens, so that could not be seen.")), evidence)
