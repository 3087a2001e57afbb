"""One role's pane: the log of one of its processes, or of several merged, with what is known of it on the frame."""

from collections.abc import Callable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container

from pdwizard.base.i18n import _
from pdwizard.logs.blocks import LogText
from pdwizard.logs.window import LogWindow
from pdwizard.ui.widgets.log_view import LogView

Describe = Callable[[str, int], tuple[Text, list[Text]]]
"""For a log's name and the pane's width: the title, and notes for the lower edge."""


class Pane(Container):
    def __init__(self, number: int, logs: Mapping[str, LogText], *, merges: bool = False) -> None:
        super().__init__()
        self.logs, self._number, self._merges = logs, number, merges
        self.current = next(iter(logs))
        self.view = LogView(self._window())
        self._frame: tuple[Text, Text] | None = None

    def _window(self) -> LogWindow:
        return LogWindow(self.logs if self._merges else {self.current: self.logs[self.current]})

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def has_several(self) -> bool:
        return len(self.logs) > 1 and not self._merges

    def show_log(self, name: str) -> None:
        if name != self.current:
            self.current = name
            self.view.show(self._window())

    def next_log(self, step: int) -> None:
        names = list(self.logs)
        self.show_log(names[(names.index(self.current) + step) % len(names)])

    def draw_frame(self, describe: Describe) -> None:
        title, notes = (Text(_("all, in time order")), []) if self._merges else describe(self.current, self.size.width)
        own = [f"{list(self.logs).index(self.current) + 1}/{len(self.logs)}"] * self.has_several
        if not self.view.reader.following:
            own.append(_("paused, {n:,} new").format(n=self.view.new_lines) if self.view.new_lines else _("paused"))
        title = Text.assemble(f"{self._number} " * (not self._merges), title)
        if (frame := (title, Text(" · ").join([*map(Text, own), *notes]))) != self._frame:
            self._frame = self.border_title, self.border_subtitle = frame
