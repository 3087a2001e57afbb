"""The application: the order of the screens, and leaving."""

import gc
from concurrent.futures import Future

from textual.app import App
from textual.binding import Binding

from pdwizard.actions.changes import Change
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _, N_
from pdwizard.base.run import Run
from pdwizard.ui.screens.check import CheckScreen
from pdwizard.ui.screens.dashboard import DashboardScreen
from pdwizard.ui.screens.day_two import Agreed, Replaced, WantsEdit
from pdwizard.ui.screens.dialogs import Secret
from pdwizard.ui.screens.hardware import HardwareScreen
from pdwizard.ui.screens.home import HomeScreen
from pdwizard.ui.screens.hosts import HostsScreen
from pdwizard.ui.screens.model import ModelScreen
from pdwizard.ui.screens.preview import PreviewScreen
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session


class WizardApp(App[None]):
    TITLE = "pdwizard"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]
    BINDINGS = [
        Binding("ctrl+c", "quit", N_("quit"), priority=True, show=False),
    ]

    def __init__(self, workspace: Workspace, *, opened: Deployment | None = None, watch: Run | None = None) -> None:
        super().__init__()
        self.session, self._watched = Session(workspace), watch
        if opened:
            self.session.open(opened)
        if not watch:
            workspace.catalog  # noqa: B018 - a broken user preset is reported before the screen is taken over
        workspace.credentials.ask = self._ask_secret

    def _ask_secret(self, prompt: str) -> str | None:
        """Called on a working thread, which waits for the dialog."""
        typed: Future[str | None] = Future()

        def ask() -> None:
            self.push_screen(Secret(prompt), typed.set_result)

        return typed.result() if self.call_later(ask) else None

    async def on_mount(self) -> None:
        session = self.session
        if self._watched:
            await self._open_dashboard(self._watched)
        elif session.current:
            self._push_answers()
        else:
            self.push_screen(HomeScreen(session) if session.workspace.runs.names() else HardwareScreen(session))

    def _push_answers(self) -> None:
        self.push_screen(HardwareScreen(self.session))
        self.push_screen(ModelScreen(self.session, self.session.recipe.hardware.id))
        self.push_screen(HostsScreen(self.session))

    async def _open_dashboard(self, subject: Change | Run, *, from_preview: bool = False) -> None:
        """It takes the place of one that is open, which must first let go of the logs' copies."""
        while any(isinstance(screen, DashboardScreen) for screen in self.screen_stack):
            await self.pop_screen()
        try:
            self.push_screen(DashboardScreen(self.session, subject, from_preview=from_preview))
        except PdwizardError as error:
            self.session.farewell = [str(error)]
            self.exit(return_code=1)

    async def on_home_screen_opened(self, event: HomeScreen.Opened) -> None:
        if event.run:
            await self._open_dashboard(event.run)
        else:
            self.push_screen(HardwareScreen(self.session))

    async def on_agreed(self, event: Agreed) -> None:
        await self._open_dashboard(event.change)

    async def on_replaced(self, event: Replaced) -> None:
        await self._open_dashboard(event.run)

    async def on_wants_edit(self, event: WantsEdit) -> None:
        try:
            self.session.open(event.deployment)
        except PdwizardError as error:
            self.notify(str(error), markup=False)
            return
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.push_screen(HomeScreen(self.session))
        self._push_answers()

    def on_hardware_screen_picked(self, event: HardwareScreen.Picked) -> None:
        self.push_screen(ModelScreen(self.session, event.hardware))

    def on_model_screen_picked(self) -> None:
        self.push_screen(HostsScreen(self.session))

    def on_hosts_screen_answered(self, event: HostsScreen.Answered) -> None:
        self.push_screen(CheckScreen(self.session, event.plan))

    def on_check_screen_done(self, event: CheckScreen.Done) -> None:
        self.push_screen(PreviewScreen(self.session, event.plan, deploy=event.deploy))

    async def on_preview_screen_unchecked(self, event: PreviewScreen.Unchecked) -> None:
        await self.pop_screen()
        if isinstance(self.screen, CheckScreen):
            self.screen.check_for_deploy(event.plan)

    async def on_preview_screen_confirmed(self, event: PreviewScreen.Confirmed) -> None:
        change = event.change
        await self._open_dashboard(
            change.earlier.run if change.earlier and change.is_idle else change, from_preview=True
        )

    async def action_quit(self) -> None:
        steps = [screen for screen in self.screen_stack if isinstance(screen, Step)]
        steps[-1].leave()

    def run_to_end(self) -> int:
        gc.freeze()  # A full collection over all that is imported would stall a key press.
        self.run()
        lines = self.session.farewell
        if self.session.repeat:
            lines = [*lines, _("To repeat these answers: {command}").format(command=self.session.repeat)]
        if self.session.workspace.notice:
            lines = [_("The demo has ended. Its servers and files are removed.")]
        print("\n".join(lines), end="\n" if lines else "")
        return self.return_code or 0
