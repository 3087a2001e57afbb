"""`$(( ))`, on 64-bit integers."""

import operator
import re
from collections.abc import Callable

_TOKEN = re.compile(r"(?a)\d[\w#]*|\w+(?:\[[^]]*\])?|\*\*|\+\+|--|&&|\|\||<<|>>|[-+*/%<>=!]=|\S")


def _divide(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


# From the loosest to the tightest.
_LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": lambda left, right: left << right % 64, ">>": lambda left, right: left >> right % 64},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": lambda left, right: left - right * _divide(left, right)},
    {"**": lambda left, right: pow(left, right, 2**64)},
)
_BINARY = {sign: (level, apply) for level, signs in enumerate(_LEVELS) for sign, apply in signs.items()}
_UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "+": int, "!": operator.not_, "~": operator.invert}


def _wrapped(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63


class Arithmetic:
    """Raises ValueError or ArithmeticError where bash would complain."""

    def __init__(self, text: str, get: Callable[[str], int], put: Callable[[str, int], None]) -> None:
        self._tokens, self._get, self._put = _TOKEN.findall(text)[::-1] or ["0"], get, put

    def value(self) -> int:
        value = self._list()
        if self._tokens:
            raise ValueError(self._tokens[-1])
        return value

    def _take(self, *wanted: str) -> str:
        return str(self._tokens.pop()) if self._tokens and self._tokens[-1] in wanted else ""

    def _list(self) -> int:
        value = self._assignment()
        while self._take(","):
            value = self._assignment()
        return value

    def _assignment(self) -> int:
        if len(self._tokens) > 2 and self._tokens[-2] in ("=", "+=", "-=", "*=", "/=", "%="):
            name, sign, value = self._tokens.pop(), self._tokens.pop()[:-1], self._assignment()
            self._put(name, value := _wrapped(_BINARY[sign][1](self._get(name), value)) if sign else value)
            return value
        value = self._binary(0)
        if self._take("?"):
            one, _colon, other = self._assignment(), self._take(":"), self._assignment()
            return one if value else other
        return value

    def _binary(self, least: int) -> int:
        value = self._single()
        while self._tokens and _BINARY.get(self._tokens[-1], (-1,))[0] >= least:
            level, apply = _BINARY[sign := self._tokens.pop()]
            value = _wrapped(apply(value, self._binary(level + (sign != "**"))))
        return value

    def _single(self) -> int:
        if sign := self._take(*_UNARY):
            return int(_UNARY[sign](self._single()))
        if self._take("("):
            value = self._list()
            if not self._take(")"):
                raise ValueError("(")
            return value
        before, token = self._take("++", "--"), self._tokens.pop() if self._tokens else ""
        if token[:1].isdigit():
            base, _sharp, digits = token.rpartition("#")
            return _wrapped(int(digits, int(base) if base else 16 if "x" in token else 8 if token[0] == "0" else 10))
        if not token[:1].isidentifier():
            raise ValueError(token)
        value = self._get(token)
        if sign := before or self._take("++", "--"):
            self._put(token, changed := value + (1 if sign == "++" else -1))
            return changed if before else value
        return value
