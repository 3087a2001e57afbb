"""Modal dialogs."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message_pump import MessagePump
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, OptionList, Static

from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.ui.hanging import Hanging

R = TypeVar("R")


def wait_for(asker: MessagePump, dialog: Callable[[], ModalScreen[R]]) -> R | None:
    """Shows a dialog for a working thread, and holds that thread until it is answered."""
    answer: Future[R | None] = Future()

    def show() -> None:
        asker.app.push_screen(dialog(), answer.set_result)

    return answer.result() if asker.call_later(show) else None


class Choice(ModalScreen[str | None]):
    """A text with buttons, the first of which only closes it. Esc gives None."""

    AUTO_FOCUS = "Button"
    BINDINGS = [
        Binding("escape", "dismiss(None)"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
    ]

    def __init__(self, title: str, body: str, buttons: Mapping[str, str]) -> None:
        super().__init__()
        self._heading, self._body, self._buttons = title, body, buttons

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title, frame.border_subtitle = Text(self._heading), Text(self.keys())
            with VerticalScroll(can_focus=False):
                yield Static(Hanging(self._body))
            with Horizontal(classes="buttons"):
                for key, label in self._buttons.items():
                    yield Button(Text(label), name=key, compact=True)

    def keys(self) -> str:
        return _("↑↓ scroll · Esc closes")

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)


class Confirm(Choice):
    """Every yes-or-no question. Cancel stands first, and `y` is the first deed. Gives the deed's key, or None.

    It starts on Cancel, unless the deed `is_harmless`: it stops nothing, and changes no installed thing.
    """

    BINDINGS = [Binding("y", "agree"), Binding("n,escape", "cancel")]

    def __init__(self, title: str, body: str, deeds: Mapping[str, str], *, is_harmless: bool = False) -> None:
        super().__init__(title, body, {"": _("Cancel"), **deeds})
        self._deed = next(iter(deeds), "")
        self._is_harmless = is_harmless

    def keys(self) -> str:
        if not self._deed:
            return super().keys()
        return _("y {deed} · n or Esc cancels · ←→ Enter picks").format(deed=self._buttons[self._deed])

    def on_mount(self) -> None:
        if self._is_harmless:
            self.query(Button)[1].focus()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if not event.button.name:
            event.prevent_default()
            self.action_cancel()

    def action_agree(self) -> None:
        if self._deed:
            self.dismiss(self._deed)

    def action_cancel(self) -> None:
        self.app.clear_notifications()
        self.app.notify(_("Cancelled."), timeout=2)
        self.dismiss(None)


class Entry(ModalScreen[None]):
    """One line of text. If `apply` refuses it, the dialog stays, with the error and what was typed."""

    BINDINGS = [Binding("escape", "dismiss(None)")]

    def __init__(self, title: str, hint: str, value: str, apply: Callable[[str], None]) -> None:
        super().__init__()
        self._heading, self._hint, self._value, self._apply = title, hint, value, apply

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title, frame.border_subtitle = Text(self._heading), self.keys()
            yield Label(Text(self._hint), classes="hint")
            yield Input(self._value, compact=True)
            yield from self.below()
            yield Label(classes="refusal")

    def keys(self) -> str:
        return _("Enter applies · Esc cancels")

    def below(self) -> ComposeResult:
        return ()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.submit(event.value)

    def submit(self, text: str) -> None:
        try:
            self._apply(text)
        except PdwizardError as error:
            self.query_one(".refusal", Label).update(Text(str(error)))
        else:
            self.dismiss()


class Menu(ModalScreen[int | None]):
    """Gives the index of the choice. `details` has a text for each, which is shown while the cursor is on it."""

    BINDINGS = [Binding("escape", "dismiss(None)")]
    AUTO_FOCUS = "OptionList"

    def __init__(
        self, title: str, choices: Sequence[str], question: str = "", *, details: Sequence[str] = (), start: int = 0
    ) -> None:
        super().__init__()
        self._heading, self._choices, self._question = title, choices, question
        self._details = details
        self._start = start
        self.set_class(bool(details), "-detailed")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title, frame.border_subtitle = Text(self._heading), _("Enter picks · Esc cancels")
            if self._question:
                yield Label(Text(self._question), classes="question")
            yield OptionList(*map(Text, self._choices), compact=True)
            if self._details:
                with VerticalScroll():
                    yield Static(id="details")

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._start

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._details:
            self.query_one("#details", Static).update(Hanging(self._details[event.option_index]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Secret(ModalScreen[str | None]):
    BINDINGS = [Binding("escape", "dismiss(None)")]

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self._prompt = prompt

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_subtitle = _("It is kept in memory only · Esc declines")
            yield Label(Text(self._prompt))
            yield Input(password=True, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)
