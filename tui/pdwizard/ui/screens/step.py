"""What every step shares: the list of steps, help, going back and leaving."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from pdwizard.base.i18n import _, N_
from pdwizard.ui.screens.dialogs import Choice
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.footer import KeyFooter

STEPS = (N_("Hardware"), N_("Model"), N_("Hosts"), N_("Check"), N_("Preview"), N_("Deploy"))


def common_keys(*, back: bool = True) -> list[Binding]:
    """Listed by each screen after its own, which sets their place in the footer."""
    return [
        Binding("escape", "back", N_("back"), show=back),
        Binding("question_mark,f1", "help", N_("help")),
        Binding("ctrl+q", "app.quit", N_("quit"), priority=True),
    ]


class Step(Screen[None]):
    STEP = 0

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose(self) -> ComposeResult:
        styles = ["", "bold reverse", "dim"]
        names = (
            Text(f" {name} ", styles[(index >= self.STEP) + (index > self.STEP)]) for index, name in enumerate(STEPS)
        )
        yield Static(
            Text.assemble(("pdwizard  ", "bold"), Text("›", "dim").join(names if self.STEP >= 0 else ())), id="steps"
        )
        if self.session.workspace.notice:
            yield Static(Text(self.session.workspace.notice), id="notice")
        yield from self.body()
        yield KeyFooter()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def explain(self) -> str:
        """What `?` says of the focused thing."""
        raise NotImplementedError

    def action_help(self) -> None:
        self.app.push_screen(
            Choice(STEPS[self.STEP] if self.STEP >= 0 else _("Deployments"), self.explain(), {"close": _("Close")})
        )

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()

    def leave(self) -> None:
        self.app.exit()

    def tell(self, message: str) -> None:
        self.app.clear_notifications()
        self.notify(message, markup=False)
