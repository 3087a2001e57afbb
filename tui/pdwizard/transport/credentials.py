"""Passwords and passphrases. They are asked for once, and kept in memory only."""

from collections.abc import Callable

AskSecret = Callable[[str], str | None]
"""Shows a prompt and returns what was typed; None if there is nobody to ask, or they declined. Called on any thread."""


def nobody(_prompt: str) -> None:
    return None


class Credentials:
    def __init__(self, ask: AskSecret = nobody) -> None:
        self.ask = ask
