"""A screen with the answers so far. It works on the hosts in the background, and may ask about their keys."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import TypeVar

from rich.text import Text
from textual.widgets import Label

from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError, UnknownHostKey
from pdwizard.base.i18n import _
from pdwizard.reports.wording import unknown_keys
from pdwizard.ui.dialogs import Confirm, Entry, Menu, wait_for
from pdwizard.ui.screens.frame import Frame
from pdwizard.ui.session import Session

R = TypeVar("R")
Choices = Mapping[str, Callable[[], object]]
"""What each label does when it is picked."""


class Step(Frame):
    busy = False

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace.notice)
        self.session = session

    @property
    def is_working(self) -> bool:
        return self.busy

    def start(
        self, work: Callable[[], R], then: Callable[[R], None], failed: Callable[[PdwizardError], None] | None = None
    ) -> None:
        def finish(done: Future[R]) -> None:
            self.busy = False
            try:
                result = done.result()
            except PdwizardError as error:
                failed(error) if failed else self.tell(str(error))
            else:
                then(result)
            self.refresh_bindings()

        self.busy = True
        self.session.workspace.credentials.ask_again()
        self.refresh_bindings()
        in_background(work).add_done_callback(lambda done: self.call_later(finish, done))

    def find_out(self, work: Callable[[], R], then: Callable[[R], None]) -> None:
        """Starts work that the operator waits for. An error stays in view until it is closed."""

        def found(result: R) -> None:
            self.app.clear_notifications()
            then(result)

        self.tell(_("Asking the hosts."))
        self.start(work, found, self.show_error)

    def lead(self, text: str, *, is_error: bool = False) -> None:
        """Writes the line at the top, on a screen that has one."""
        label = self.query_one(".lead", Label)
        label.update(Text(text))
        label.set_class(is_error, "error")
        self.refresh_bindings()

    def show_error(self, error: PdwizardError) -> None:
        self.app.clear_notifications()
        self.show_text(_("Not done"), str(error))

    def ask(self, question: str, body: str, choices: Choices) -> None:
        """The dialog starts on Cancel."""

        def picked(label: str | None) -> None:
            if label:
                choices[label]()

        self.app.push_screen(Confirm(question, body, {label: label for label in choices}), picked)

    def offer(
        self, title: str, choices: Choices, question: str = "", *, details: Sequence[str] = (), start: int = 0
    ) -> None:
        def picked(index: int | None) -> None:
            if index is not None:
                list(choices.values())[index]()

        self.app.push_screen(Menu(title, list(choices), question, details=details, start=start), picked)

    def enter(self, title: str, hint: str, value: str, read: Callable[[str], R], then: Callable[[R], None]) -> None:
        """Asks for a line until `read` takes it. `then` is called once the dialog has closed."""

        def closed(_result: None) -> None:
            for answer in answers:
                then(answer)

        answers: list[R] = []
        self.app.push_screen(Entry(title, hint, value, lambda text: answers.append(read(text))), closed)

    def say(self, text: str) -> None:
        """Progress, from any thread."""
        self.call_later(self.tell, text)

    def ask_trust(self, keys: list[UnknownHostKey]) -> bool:
        deeds = {"trust": _("Trust")}
        return wait_for(self, lambda: Confirm(_("Trust these keys?"), unknown_keys(keys), deeds)) == "trust"
