"""The `{{ ... }}` expressions in an Ansible inventory."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, wraps
from typing import TYPE_CHECKING, Any

from pdwizard.base.i18n import _

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_LONGEST = 1000
# Those that cannot make much out of little: Jinja's sandbox limits neither time nor memory.
_FILTERS = "abs count d default first float int join last length list lower max min replace string sum trim upper"
_CALLS = ("safe_range", "get", "join", "lower", "replace", "split", "strip", "upper")


def resolved(variables: Mapping[str, Any], name: str) -> str:
    """One variable's value. Raises ValueError if it needs more than the other variables."""
    text = str(variables[name])
    if "{{" not in text:
        return text
    from jinja2 import TemplateError  # Slow to import, and seldom needed.

    try:
        for _depth in range(5):
            if "{%" in text or len(text) > _LONGEST:
                break
            if "{{" not in (text := _compiled(text).render(variables)):
                return text
    except (TemplateError, ArithmeticError, AttributeError, LookupError, TypeError, SyntaxError, RecursionError) as why:
        raise ValueError(str(why)) from None
    raise ValueError(text[:80])


@lru_cache(maxsize=256)
def _compiled(text: str) -> "Template":
    return _sandbox().from_string(text)


def _bounded(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        given = (*args, *named.values(), getattr(function, "__self__", None))
        sized = (one for one in given if isinstance(one, str | list | tuple | dict | range))
        if any(max(len(one), len(str(one))) > _LONGEST for one in sized):
            raise ValueError(_("it works on more than {n} characters").format(n=_LONGEST))
        return function(*args, **named)

    return call


@cache
def _sandbox() -> "Environment":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    class Sandbox(SandboxedEnvironment):
        intercepted_binops = frozenset(("*", "%", "**"))

        def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
            if operator == "**" or any(isinstance(side, str | list | tuple) for side in (left, right)):
                raise ValueError(_("only numbers take * and %, and nothing takes **"))
            return super().call_binop(context, operator, left, right)

        def call(self, context: Any, function: Any, /, *args: Any, **named: Any) -> Any:
            if getattr(function, "__name__", None) not in _CALLS:
                raise ValueError(_("it calls a function that only Ansible has"))
            return _bounded(function)(*args, **named)

    sandbox = Sandbox(undefined=StrictUndefined)
    sandbox.filters = {name: _bounded(sandbox.filters[name]) for name in _FILTERS.split()}
    return sandbox
