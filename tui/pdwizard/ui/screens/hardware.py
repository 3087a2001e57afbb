"""Step 1: the kind of machine."""

from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Label

from pdwizard.base.i18n import _, N_
from pdwizard.ui.screens.step import Step, common_keys
from pdwizard.ui.widgets.table import Table


class HardwareScreen(Step):
    STEP = 0
    BINDINGS = [Binding("enter", "pick", N_("next")), *common_keys(back=False)]

    @dataclass
    class Picked(Message):
        hardware: str

    def body(self) -> ComposeResult:
        yield Label(Text(_("What kind of machines will serve the model?")), classes="lead")
        yield Table([_("Hardware"), "", _("Presets")], 1, id="choices")

    def on_mount(self) -> None:
        catalog = self.session.workspace.catalog
        kinds = [recipe.hardware.id for recipe in catalog.recipes.values()]
        self.query_one(Table).show(
            (one.title, one.summary, str(kinds.count(one.id))) for one in catalog.hardware.values()
        )

    def on_data_table_row_selected(self) -> None:
        self.action_pick()

    def action_pick(self) -> None:
        kinds = list(self.session.workspace.catalog.hardware)
        self.post_message(self.Picked(kinds[self.query_one(Table).cursor_row]))

    def explain(self) -> str:
        return _(
            "Not sure? Run the vendor's tool on a host.\n\n"
            "mthreads-gmi lists MTT S5000 or the like: Moore Threads.\n"
            "npu-smi info lists 910B1 to 910B4, or 910B2C: Ascend 910B.\n"
            "npu-smi info lists Ascend910, two chips to a card: Ascend 910C.\n\n"
            "Nothing changes on a host until you have seen the preview and confirmed it."
        )
