"""A screen with the answers so far. It works on the hosts in the background, and may ask about their keys."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError, UnknownHostKey
from pdwizard.base.i18n import _
from pdwizard.reports.wording import unknown_keys
from pdwizard.ui.dialogs import Choice, wait_for
from pdwizard.ui.screens.frame import Frame
from pdwizard.ui.session import Session

R = TypeVar("R")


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

    def say(self, text: str) -> None:
        """Progress, from any thread."""
        self.call_later(self.tell, text)

    def ask_trust(self, keys: list[UnknownHostKey]) -> bool:
        buttons = {"cancel": _("Cancel"), "trust": _("Trust")}
        return wait_for(self, lambda: Choice(_("Trust these keys?"), unknown_keys(keys), buttons)) == "trust"
