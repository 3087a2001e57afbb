"""What the wizard and the file viewer share: colours that suit the terminal, and line breaks that suit Chinese."""

import os
from dataclasses import replace

import rich._wrap
from textual.app import App
from textual.binding import Binding
from textual.theme import BUILTIN_THEMES

from pdwizard.reports.layout import WORD

# Rich and Textual break lines at spaces only, and have no setting for it.
rich._wrap.re_word = WORD

_ANSI = BUILTIN_THEMES["ansi-dark"]
# It paints its own ground, as the full theme does, so yellow is readable on a light terminal too.
_SIXTEEN = replace(
    _ANSI,
    name="sixteen",
    primary="ansi_cyan",
    foreground="ansi_white",
    background="ansi_black",
    surface="ansi_black",
    panel="ansi_black",
    variables=_ANSI.variables | {"border": "ansi_cyan", "input-cursor-text-style": "underline"},
)


class TerminalApp(App[None]):
    TITLE = "pdwizard"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True, show=False)]

    def __init__(self) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)  # An empty one means nothing, though Textual heeds it.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        if self.no_color or self.console.color_system == "standard":
            self.register_theme(_SIXTEEN)
            self.theme = _SIXTEEN.name
