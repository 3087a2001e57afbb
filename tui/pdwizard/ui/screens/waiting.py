"""The home screen's first frame: the deployments' names, while the rest is loaded."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Label

from pdwizard.base.i18n import _
from pdwizard.ui.screens.frame import Frame
from pdwizard.ui.widgets.table import Table


def deployments_table() -> ComposeResult:
    yield Label(Text(_("Deployments")), classes="lead")
    yield Table([_("Name"), _("Model"), _("State"), _("Endpoint")], 1, id="choices")


class WaitingScreen(Frame):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def body(self) -> ComposeResult:
        return deployments_table()

    def on_mount(self) -> None:
        self.query_one(Table).show((name, "", _("asking…"), "") for name in self._names)
