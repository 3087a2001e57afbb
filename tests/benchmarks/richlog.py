"""The baseline for a flood: three RichLog panes, fed in batches ten times a second, with no SSH and no diagnosis."""

import sys
import time

from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Label, RichLog


class Baseline(App):
    BINDINGS = [("s", "press")]
    presses = written = 0

    def compose(self):
        yield Label("waiting")
        yield Horizontal(*(RichLog(max_lines=10_000) for _pane in range(3)))

    def on_mount(self):
        self.began = time.monotonic()
        self.set_interval(0.1, self.feed)

    def feed(self):
        rate = int(sys.argv[1])
        count = min(int((time.monotonic() - self.began) * rate) - self.written, rate // 10) // 3
        for pane in self.query(RichLog):
            pane.write("\n".join(f"{self.written + number} {sys.argv[2]}" for number in range(count)))
        self.written += 3 * count

    def action_press(self):
        self.presses += 1
        self.query_one(Label).update(f"press-{self.presses}: {self.written / (time.monotonic() - self.began):.0f}/s")


Baseline().run()
