"""What every screen shares: the list of steps, the language key, help, going back and leaving."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from pdwizard.base.i18n import LANGUAGES, N_, _, other_language
from pdwizard.ui.dialogs import Choice
from pdwizard.ui.widgets.footer import KeyFooter

STEPS = (N_("Hardware"), N_("Model"), N_("Hosts"), N_("Check"), N_("Preview"), N_("Deploy"))
Maker = Callable[[], "Frame"]


def common_keys(*, back: bool = True) -> list[Binding]:
    """Listed by each screen after its own, which sets their place in the footer."""
    return [
        Binding("escape", "back", N_("back"), show=back),
        Binding("question_mark,f1", "help", N_("help")),
        Binding("f2", "language", show=False),
        Binding("ctrl+q", "app.quit", N_("quit"), priority=True),
    ]


class Frame(Screen[None]):
    STEP = -1
    """The home screen is before the first."""

    class WantsOtherLanguage(Message):
        pass

    def __init__(self, notice: str = "") -> None:
        super().__init__()
        self._notice = notice

    def compose(self) -> ComposeResult:
        styles = ["", "bold reverse", "dim"]
        names = [Text(f" {_(name)} ", styles[(n >= self.STEP) + (n > self.STEP)]) for n, name in enumerate(STEPS)]
        with Horizontal(id="steps"):
            yield Static(Text.assemble(("pdwizard  ", "bold"), Text("›", "dim").join(names * (self.STEP >= 0))))
            yield Static(Text(f"F2 {LANGUAGES[other_language()]}"), id="language")
        if self._notice:
            yield Static(Text(_(self._notice)), id="notice")
        yield from self.body()
        yield KeyFooter()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def explain(self) -> str:
        """What `?` says of the focused thing."""
        raise NotImplementedError

    def again(self) -> Maker:
        """Makes a screen in the same state once this one has gone, to be drawn in another language."""
        raise NotImplementedError

    @property
    def is_working(self) -> bool:
        """Work would be lost with the screen."""
        return False

    def action_language(self) -> None:
        if self.is_working:
            self.tell(_("The language cannot change until this step is over."))
        else:
            self.post_message(self.WantsOtherLanguage())

    def action_help(self) -> None:
        self.show_text(_(STEPS[self.STEP]) if self.STEP >= 0 else _("Deployments"), self.explain())

    def show_text(self, title: str, body: str) -> None:
        self.app.push_screen(Choice(title, body, {"close": _("Close")}))

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()

    def leave(self) -> None:
        self.app.exit()

    def tell(self, message: str) -> None:
        self.app.clear_notifications()
        self.notify(message, markup=False)
