"""Ranges in host names, as Slurm and Ansible write them: `node[01-04]`, `node[1-3,7]`, `node[01:04]`, `gpu-[a:d]`."""

import re
from itertools import product
from math import prod

from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_HOSTS, too_many_hosts
from pdwizard.base.spelling import short

_LONGEST = 512
_PART = r" *(?:[0-9]+(?: *[-:~] *[0-9]+(?::[0-9]+)?)?|[a-z][-:][a-z]|[A-Z][-:][A-Z]) *"
_RANGE = re.compile(rf"\[({_PART}(?:,{_PART})*)\]")


def expand(text: str) -> list[str]:
    """In order, the last range fastest. Brackets that hold no range, such as an IPv6 address's, stay."""
    if len(text) > _LONGEST:
        raise ValueError(_("{value!r} is longer than {n} characters").format(value=short(text), n=_LONGEST))
    choices = [
        [name for part in piece.split(",") for name in _names(part.replace(" ", ""))] if index % 2 else [piece]
        for index, piece in enumerate(_RANGE.split(text))
    ]
    if prod(map(len, choices)) > MOST_HOSTS:
        raise ValueError(too_many_hosts())
    return ["".join(pieces) for pieces in product(*choices)]


def _names(part: str) -> list[str]:
    first, *rest = re.split("[-:~]", part)
    last, step = rest[0] if rest else first, int(rest[1]) if rest[1:] else 1
    start, end = (ord(bound) if bound.isalpha() else int(bound) for bound in (first, last))
    if start > end or not step:
        raise ValueError(_("the range [{part}] is empty: write the lower end first").format(part=part))
    if (end - start) // step >= MOST_HOSTS:
        raise ValueError(too_many_hosts())
    return [chr(n) if first.isalpha() else str(n).zfill(len(first)) for n in range(start, end + 1, step)]
