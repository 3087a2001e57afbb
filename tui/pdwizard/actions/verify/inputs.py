"""The tests of what a model can take in: a long text, and an image."""

import base64
import io
import re

import png

from pdwizard.actions.verify.asking import user
from pdwizard.actions.verify.candidate import Candidate, exchange, passed
from pdwizard.base.acceptance import Outcome
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import phrase
from pdwizard.parsers.answers import mentions

_FILLER = (
    "The river runs slowly past the old mill.",
    "A market opens in the square each morning.",
    "Rain fell on the hills for most of the week.",
    "The baker sold his last loaf before noon.",
    "Children walk to school along the canal.",
    "The evening train was late again.",
)
_PROBE_SENTENCES = 12
_ASSUMED_TOKENS = 14  # For a sentence, where the server does not count. Rather too many than too few.
_FULLNESS = 0.9
_COLOURS = {
    "red": (230, 20, 20),
    "green": (20, 170, 40),
    "blue": (20, 50, 230),
    "yellow": (250, 230, 20),
    "black": (0, 0, 0),
    "white": (255, 255, 255),
}
_SIDE = 336
_IMAGES = 2  # A model that cannot see guesses one image's colours one time in thirty.


def long_context(candidate: Candidate, most: int) -> Outcome:
    """`most` bounds the prompt's tokens. The fact stands early, where a truncated or badly moved cache loses it."""
    dice = candidate.dice
    wanted = min(most, int(_FULLNESS * (candidate.context - candidate.most_tokens)))
    sentences = dice.choices(_FILLER, k=max(int(wanted / _tokens_per_sentence(candidate)), 1))
    code = dice.randint(100_000, 999_999)
    sentences.insert(len(sentences) // 5, f"The secret code of the tower is {code}.")
    question = "What is the secret code of the tower?"
    answer = candidate.ask(user(f"{' '.join(sentences)}\n\n{question}"), "context")
    evidence = exchange(question, answer)
    tokens = answer.input_tokens or wanted
    if not mentions(answer.said, str(code)):
        message = phrase(N_("It did not find {expected} in a text of {n} tokens."), expected=code, n=tokens)
        return candidate.failed(message, evidence, "context")
    return passed(phrase(N_("It found a fact in a text of {n} tokens."), n=tokens), evidence)


def _tokens_per_sentence(candidate: Candidate) -> float:
    def count(rounds: int) -> int:
        return candidate.ask(user(" ".join(_FILLER * rounds)), most=1).input_tokens or 0

    more = count(1 + _PROBE_SENTENCES // len(_FILLER)) - count(1)
    return more / _PROBE_SENTENCES if more > 0 else _ASSUMED_TOKENS


def image(candidate: Candidate) -> Outcome:
    if skipped := candidate.ruled_out("images"):
        return skipped
    if not candidate.sees:
        return Outcome(status="skipped", message=phrase(N_("It is not a vision model.")))
    question = "This image has two halves. Name the color of the left half, and then that of the right half."
    colours = candidate.dice.sample(list(_COLOURS), 2 * _IMAGES)
    evidence = []
    for left, right in zip(colours[::2], colours[1::2], strict=True):
        picture = {"type": "image_url", "image_url": {"url": _halves(left, right)}}
        answer = candidate.ask(user([picture, {"type": "text", "text": question}]), "images")
        evidence.append(exchange(f"[{left} | {right}] {question}", answer))
        named = re.findall(rf"\b({'|'.join(_COLOURS)})\b", answer.said.lower())
        if list(dict.fromkeys(named))[:2] != [left, right]:
            return candidate.failed(phrase(N_("It did not name the image's colours.")), evidence[-1], "images")
    return passed(phrase(N_("It named the colours of {n} images."), n=_IMAGES), "\n".join(evidence))


def _halves(left: str, right: str) -> str:
    row = _COLOURS[left] * (_SIDE // 2) + _COLOURS[right] * (_SIDE // 2)
    file = io.BytesIO()
    png.Writer(_SIDE, _SIDE, greyscale=False).write(file, [row] * _SIDE)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
