"""The `{{ ... }}` expressions in an Ansible inventory."""

from collections.abc import Mapping
from typing import Any


def resolved(variables: Mapping[str, Any], name: str) -> str:
    """One variable's value. Raises ValueError if it needs more than the other variables."""
    text = str(variables[name])
    if "{{" not in text:
        return text
    from jinja2 import StrictUndefined, TemplateError  # Slow to import, and seldom needed.
    from jinja2.sandbox import SandboxedEnvironment

    sandbox = SandboxedEnvironment(undefined=StrictUndefined)
    try:
        for _depth in range(5):
            if "**" in text or len(text) > 1000:
                break
            if "{{" not in (text := sandbox.from_string(text).render(variables)):
                return text
    except (TemplateError, ArithmeticError, TypeError, MemoryError, RecursionError) as error:
        raise ValueError(str(error)) from None
    raise ValueError(text[:80])
