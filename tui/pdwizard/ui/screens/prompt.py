"""Asks the model something, and shows the answer as it comes."""

from threading import Event

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from pdwizard.actions.watch.traffic import converse
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import QUESTION, Run
from pdwizard.parsers.terminal import printable


class PromptBox(ModalScreen[None]):
    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("escape", "dismiss(None)")]

    def __init__(self, workspace: Workspace, run: Run) -> None:
        super().__init__()
        self._workspace, self._run, self._dropped = workspace, run, Event()
        self._latest = self._drawn = ("", "")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title, frame.border_subtitle = Text(self._run.model_name), _("Enter asks · Esc closes")
            yield Input(placeholder=QUESTION, compact=True)
            with VerticalScroll():
                yield Static()
            yield Label(classes="hint")

    def on_mount(self) -> None:
        self.set_interval(0.05, self._draw)

    def on_unmount(self) -> None:
        self._dropped.set()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._dropped.set()
        self._dropped, self._latest = Event(), ("", _("Waiting for the first token."))
        in_background(self._ask, event.value or QUESTION, self._dropped)

    def _ask(self, text: str, dropped: Event) -> None:
        answer, first, timing = "", None, _("The answer held no text.")
        try:
            for seconds, piece in converse(self._workspace, self._run, text):
                if dropped.is_set():
                    return
                answer, first = answer + piece, first or seconds
                timing = _("First token after {first:.0f} ms; {total:.1f} s in all.").format(
                    first=first * 1000, total=seconds
                )
                self._latest = answer, timing
        except PdwizardError as error:
            timing = str(error)
        if not dropped.is_set():
            self._latest = answer, timing

    def _draw(self) -> None:
        if self._latest != self._drawn:
            answer, timing = self._drawn = self._latest
            self.query_one("VerticalScroll Static", Static).update(Text(printable(answer)))
            self.query_one(".hint", Label).update(Text(timing))
            self.query_one(VerticalScroll).scroll_end(animate=False)
