"""A framed list of messages that follows its end."""

from collections import deque

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

_MOST_LINES = 500


class Lines(VerticalScroll):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = Text(title)
        self._lines: deque[Text] = deque(maxlen=_MOST_LINES)

    def compose(self) -> ComposeResult:
        yield Static()

    def add(self, line: Text) -> None:
        is_at_end = self.scroll_y >= self.max_scroll_y
        self._lines.append(line)
        self.query_one(Static).update(Text("\n").join(self._lines))
        if is_at_end:
            self.call_after_refresh(self.scroll_end, animate=False)
