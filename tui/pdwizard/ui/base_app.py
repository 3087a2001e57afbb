"""What the wizard and the file viewer share: colours that suit the terminal, line breaks for Chinese, keys in turn."""

import os
import select
import signal
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import rich._wrap
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.events import Event
from textual.filter import LineFilter

from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.wrapping import WORD
from pdwizard.store.theme import chosen_theme, remember_theme
from pdwizard.ui.dialogs import Confirm
from pdwizard.ui.themes import DARK, LIGHT, SIXTEEN, terminal_colours
from pdwizard.ui.typeahead import Typeahead, is_input

# Rich and Textual break lines at spaces only, and have no setting for it.
rich._wrap.re_word = WORD


class _OwnGround(LineFilter):
    """White on black where the terminal's own colours would show: yellow cannot be read on a light one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _grounded(style or Style()), control) for text, style, control in segments]


@lru_cache(1024)
def _grounded(style: Style) -> Style:
    front, back = (colour is None or colour.is_default for colour in (style.color, style.bgcolor))
    return style + Style(color="white" if front else None, bgcolor="black" if back else None)


def _end_with_terminal(descriptor: int) -> None:
    """As SIGHUP does, which may be ignored or never come. Textual would spin on the input, and block on the output."""
    poller = select.poll()
    poller.register(descriptor, select.POLLHUP)
    events: list[tuple[int, int]] = []
    while not events:
        events = poller.poll(1000)  # Not every kind of terminal wakes us.
    if events[0][1] & select.POLLHUP:  # macOS may answer that a terminal cannot be polled.
        os._exit(128 + signal.SIGHUP)


class TerminalApp(App[None]):
    TITLE = "pdwizard"
    CSS_PATH = [f"styles/{name}.tcss" for name in ("choosing", "reviewing", "dashboard", "chat", "common")]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True, show=False),
        Binding("f3", "next_theme", priority=True, show=False),
    ]

    def __init__(self) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)  # An empty one means nothing, though Textual heeds it.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.ansi_theme_dark = terminal_colours(DARK)
        self.ansi_theme_light = terminal_colours(LIGHT)
        for theme in (DARK, LIGHT, SIXTEEN):
            self.register_theme(theme)
        self.theme = LIGHT.name if chosen_theme() == LIGHT.name else DARK.name
        if self.no_color or self.console.color_system == "standard":
            self.theme = SIXTEEN.name
        self._ground = [_OwnGround()] if self.theme == SIXTEEN.name and not self.no_color else []
        self.typeahead = Typeahead(self, super().on_event)

    def run_in_terminal(self) -> None:
        if os.isatty(0):
            in_background(_end_with_terminal, 0)
        self.run()

    def on_load(self) -> None:
        self.run_worker(self.typeahead.hand_on)

    async def on_event(self, event: Event) -> None:
        if is_input(event):
            self.typeahead.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    def push_screen(self, *args: Any, **options: Any) -> Any:
        """The app goes on only once the screen is whole. One that is closed sooner would miss its widgets."""
        mounting = super().push_screen(*args, **options)
        self.call_next(mounting)
        if isinstance(self.screen, Confirm):
            self.typeahead.forget()  # What was typed before a question showed is no answer to it.
        return mounting

    def action_next_theme(self) -> None:
        if self.theme == SIXTEEN.name:
            self.notify(_("The dark and light themes need a terminal with 256 colours or more."))
            return
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        remember_theme(self.theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ground]
