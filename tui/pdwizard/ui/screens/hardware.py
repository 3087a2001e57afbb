"""Step 1: the kind of machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Paste
from textual.message import Message
from textual.widgets import Label

from pdwizard.base.i18n import N_, _
from pdwizard.store.first_frame import Kind
from pdwizard.ui.screens.frame import Frame, Maker, common_keys
from pdwizard.ui.widgets.table import Table


@dataclass
class WantsImport(Message):
    text: str = ""


class HardwareScreen(Frame):
    STEP = 0
    BINDINGS = [
        Binding("enter", "pick", N_("next")),
        Binding("i", "import", N_("import")),
        Binding("f", "app.find", N_("find deployments")),
        Binding("b", "app.open_bundle", N_("open a bundle")),
        *common_keys(back=False),
    ]

    @dataclass
    class Picked(Message):
        hardware: str

    def __init__(self, kinds: Sequence[Kind], notice: str = "", chosen: str = "") -> None:
        super().__init__(notice)
        self._kinds, self._first = kinds, chosen
        self._table = Table([_("Hardware"), "", _("Presets")], 1, id="choices")

    def again(self) -> Maker:
        return partial(HardwareScreen, self._kinds, self._notice, self._chosen)

    def body(self) -> ComposeResult:
        yield Label(Text(_("What kind of machines will serve the model?")), classes="lead")
        yield self._table

    def on_mount(self) -> None:
        self._draw(self._first)

    def list_kinds(self, kinds: Sequence[Kind]) -> None:
        chosen, self._kinds = self._chosen, kinds
        self._draw(chosen)

    def _draw(self, chosen: str) -> None:
        rows = [(_(one.title), _(one.summary), one.presets) for one in self._kinds]
        rows.append((_("+ Import a script"), _("paste the one that you use, or name its file"), ""))
        ids = self._ids
        self._table.show(rows, ids.index(chosen) if chosen in ids else 0)

    @property
    def _ids(self) -> list[str]:
        return [*(one.id for one in self._kinds), "+"]

    @property
    def _chosen(self) -> str:
        return self._ids[self._table.cursor_row]

    def on_data_table_row_selected(self) -> None:
        self.action_pick()

    def action_pick(self) -> None:
        self.post_message(WantsImport() if self._chosen == "+" else self.Picked(self._chosen))

    def action_import(self) -> None:
        self.post_message(WantsImport())

    def on_paste(self, event: Paste) -> None:
        self.post_message(WantsImport(event.text))

    def explain(self) -> str:
        return _(
            "Not sure? Run the vendor's tool on a host.\n\n"
            "mthreads-gmi lists MTT S5000 or the like: Moore Threads.\n"
            "npu-smi info lists 910B1 to 910B4, or 910B2C: Ascend 910B.\n"
            "npu-smi info lists Ascend910, two chips to a card: Ascend 910C.\n\n"
            "Nothing changes on a host until you have seen the preview and confirmed it."
        )
