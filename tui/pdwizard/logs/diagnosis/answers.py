"""Tells a garbled answer from a real one. A server with a wrong kernel or transfer path still answers 200."""

import re
import unicodedata

from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import _
from pdwizard.base.run import ON_TOPIC

_STUCK = re.compile(r"(\S.{0,30}?)\s*(?:\1\s*){5,}", re.DOTALL)
_GLUED = re.compile(r"[a-z]{2}[A-Z][a-z]|[A-Za-z]{19}|[一-鿿][a-z]{3}|[a-z]{2}[._$\\{][A-Za-z]{2}")


def _is_garbled(answer: str) -> bool:
    stuck = max((len(match[0]) for match in _STUCK.finditer(answer)), default=0)
    # The token limit may cut the last character in half.
    if "\ufffd" in answer.rstrip("\ufffd") or stuck >= max(12, len(answer) / 2):
        return True
    if re.search(ON_TOPIC, answer, re.IGNORECASE):
        return False
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in answer if char.isalpha()}
    many_glued = len(_GLUED.findall(answer)) >= max(2, len(answer.split()) / 4)
    return many_glued or len(scripts) > 2 or not any(map(str.isalnum, answer))


def garbled(answer: str | None) -> tuple[Diagnosis, ...]:
    if not answer or not _is_garbled(answer):
        return ()
    cause = _(
        "The server answers, but the answer looks like garbage. Do not send it traffic yet. Likely causes: a MoE model "
        "on 910B without DeepEP or with over 8192 prefill tokens; a quantization flag that does not match the weights; "
        "damaged or mixed weight files; in P/D on Ascend, a container without /etc/hccn.conf."
    )
    fix = _("Undo your changes to the preset's MoE, prefill and quantization flags, and run `pdwizard check`.")
    return (Diagnosis("garbled-answer", "cause", cause, fix, answer, (_("the answer"),)),)
