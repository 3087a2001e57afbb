"""The application: the first frame, the order of the screens, and leaving."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pdwizard.base import i18n
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.store import first_frame
from pdwizard.ui import screens
from pdwizard.ui.base_app import TerminalApp
from pdwizard.ui.dialogs import Entry, Secret, wait_for
from pdwizard.ui.screens.frame import Frame
from pdwizard.ui.screens.hardware import HardwareScreen, WantsImport
from pdwizard.ui.screens.waiting import WaitingScreen

if TYPE_CHECKING:
    from pdwizard.actions.deploy.change import Change
    from pdwizard.actions.workspace import Workspace
    from pdwizard.base.deployment import Deployment
    from pdwizard.base.run import Run
    from pdwizard.ui.overview.history import History
    from pdwizard.ui.session import Session


class WizardApp(TerminalApp):
    """Given a function for the workspace, it draws the first frame before it loads anything."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    def __init__(
        self,
        workspace: Workspace | Callable[[], Workspace],
        *,
        opened: Deployment | None = None,
        watch: Run | None = None,
    ) -> None:
        super().__init__()
        self._workspace, self._watched = workspace, watch
        self._error: PdwizardError | None = None
        self._histories: dict[str, History] = {}
        """By lineage. They outlive a dashboard, which every change replaces."""
        if opened:
            self.session.open(opened)

    @cached_property
    def _loading(self) -> Future[Session]:
        def load() -> Session:
            from pdwizard.ui.session import Session

            workspace = self._workspace() if callable(self._workspace) else self._workspace
            workspace.credentials.ask = lambda prompt: wait_for(self, lambda: Secret(prompt))
            if not self._watched:
                workspace.catalog  # noqa: B018 - a broken user preset is reported before any answer is typed
            if workspace is not self._workspace:
                gc.freeze()
            return Session(workspace)

        return in_background(load)

    @property
    def session(self) -> Session:
        """Waits for it. Keys that are pressed meanwhile keep their turn."""
        return self._loading.result()

    async def on_mount(self) -> None:
        if not callable(self._workspace):
            await self._begin()
        elif names := first_frame.run_names(first_frame.runs_folder()):
            await self.push_screen(WaitingScreen(names))
            self.screen.call_after_refresh(self.call_later, self._begin)
        else:
            await self.push_screen(first := HardwareScreen(first_frame.shipped_kinds()))
            first.call_after_refresh(self._load_behind, first)

    def _load_behind(self, first: HardwareScreen) -> None:
        def loaded() -> None:
            if self._has_loaded() and first.is_attached:
                first.list_kinds(self.session.kinds)

        self._loading.add_done_callback(lambda _done: self.call_later(loaded))

    def _has_loaded(self) -> bool:
        if isinstance(error := self._loading.exception(), PdwizardError):
            self._fail(error)
        return not self._error

    def _fail(self, error: PdwizardError) -> None:
        self._error = error
        self.exit()

    async def _begin(self) -> None:
        if not self._has_loaded():
            return
        with self.batch_update():
            await self._clear()
            if self._watched:
                await self._open_dashboard(self._watched)
            elif self.session.current:
                self._push_answers()
            elif self.session.workspace.runs.names():
                self.push_screen(screens.home.HomeScreen(self.session))
            else:
                self._push_hardware()

    async def _clear(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    def _push_hardware(self) -> None:
        session = self.session
        chosen = session.recipe.hardware.id if session.current else ""
        self.push_screen(HardwareScreen(session.kinds, session.workspace.notice, chosen))

    def _push_answers(self) -> None:
        self._push_hardware()
        self.push_screen(screens.model.ModelScreen(self.session, self.session.recipe.hardware.id))
        self.on_model_screen_picked()

    async def _open_dashboard(self, subject: Change | Run, *, from_preview: bool = False, note: str = "") -> None:
        """It takes the place of one that is open, which must first let go of the logs' copies."""
        kinds = (screens.dashboard.DashboardScreen, screens.rolling.RollingScreen)
        while any(isinstance(screen, kinds) for screen in self.screen_stack):
            await self.pop_screen()
        history = screens.dashboard.history_for(subject, self._histories)
        try:
            screen = screens.rolling.screen_for(self.session, subject, history) or screens.dashboard.DashboardScreen(
                self.session, subject, history, from_preview=from_preview, note=note
            )
        except PdwizardError as error:
            self._fail(error)
        else:
            self.push_screen(screen)

    async def on_frame_wants_other_language(self) -> None:
        if not self._has_loaded():
            return
        i18n.choose(i18n.other_language())
        makers = [screen.again() for screen in self.screen_stack if isinstance(screen, Frame)]
        with self.batch_update():
            await self._clear()
            for make in makers:
                self.push_screen(make())

    async def on_home_screen_opened(self, event: screens.home.HomeScreen.Opened) -> None:
        if event.run:
            await self._open_dashboard(event.run)
        else:
            self._push_hardware()

    async def on_agreed(self, event: screens.changing.Agreed) -> None:
        await self._open_dashboard(event.change)

    async def on_replaced(self, event: screens.dashboard.Replaced) -> None:
        self.session.checked = None  # The hosts may have changed since.
        await self._open_dashboard(event.run, note=event.note)

    async def on_rolled(self, event: screens.rolling.Rolled) -> None:
        self.session.checked = None  # The hosts may have changed since.
        await self._open_dashboard(event.run, note=event.note)

    async def on_wants_edit(self, event: screens.changing.WantsEdit) -> None:
        session = self.session
        try:
            session.open(event.deployment)
            plan = session.workspace.plan(event.deployment) if event.at_preview else None
        except PdwizardError as error:
            self.notify(str(error), markup=False)
            return
        session.checked = None  # The hosts may have changed since.
        with self.batch_update():
            await self._clear()
            self.push_screen(screens.home.HomeScreen(session))
            self._push_answers()
            if plan:
                self.push_screen(screens.check.CheckScreen(session, plan))
                self.push_screen(screens.preview.PreviewScreen(session, plan))

    def on_wants_import(self, event: WantsImport) -> None:
        if self._has_loaded():
            self.session.to_import = event.text or self.session.to_import
            self.push_screen(screens.imports.ImportScreen(self.session, at_once=bool(event.text)))

    async def action_find(self) -> None:
        if self._has_loaded():
            await self._go_home(screens.home.HomeScreen.action_find)

    async def on_wants_pruning(self, event: screens.dashboard.WantsPruning) -> None:
        await self._go_home(lambda home: home.offer_prune(event.run))

    async def on_wants_home(self) -> None:
        homes = [screen for screen in self.screen_stack if isinstance(screen, screens.home.HomeScreen)]
        if homes:
            homes[0].pop_until_active()
        else:
            await self._go_home()

    async def _go_home(self, errand: Callable[[screens.home.HomeScreen], None] | None = None) -> None:
        with self.batch_update():
            await self._clear()
            self.push_screen(screens.home.HomeScreen(self.session, errand))

    def action_open_bundle(self) -> None:
        def apply(name: str) -> None:
            opened.append(screens.replay.ReplayScreen.of(Path(os.path.expanduser(name.strip()))))

        def show(_answer: None) -> None:
            if opened:
                self.push_screen(opened[0])

        opened: list[Frame] = []
        hint = _("A file that `pdwizard bundle` made. Its checks are repeated, with no host.")
        self.push_screen(Entry(_("Support bundle"), hint, "", apply), show)

    def on_hardware_screen_picked(self, event: HardwareScreen.Picked) -> None:
        if self._has_loaded():
            self.push_screen(screens.model.ModelScreen(self.session, event.hardware))

    def on_model_screen_picked(self) -> None:
        self.push_screen(screens.hosts.HostsScreen(self.session))

    on_import_screen_done = on_model_screen_picked

    def on_hosts_screen_answered(self, event: screens.hosts.HostsScreen.Answered) -> None:
        self.push_screen(screens.check.CheckScreen(self.session, event.plan))

    def on_check_screen_done(self, event: screens.check.CheckScreen.Done) -> None:
        self.push_screen(screens.preview.PreviewScreen(self.session, event.plan, deploy=event.deploy))

    async def on_preview_screen_unchecked(self, event: screens.preview.PreviewScreen.Unchecked) -> None:
        await self.pop_screen()
        if isinstance(self.screen, screens.check.CheckScreen):
            self.screen.check_for_deploy(event.plan)

    async def on_preview_screen_confirmed(self, event: screens.preview.PreviewScreen.Confirmed) -> None:
        change = event.change
        await self._open_dashboard(
            change.earlier.run if change.earlier and change.is_idle else change, from_preview=True
        )

    async def action_quit(self) -> None:
        frames = [screen for screen in self.screen_stack if isinstance(screen, Frame)]
        frames[-1].leave() if frames else self.exit()

    def run_to_end(self) -> int:
        gc.freeze()  # A full collection over all that is imported would stall a key press.
        self.run_in_terminal()
        if self._error:
            raise self._error
        session = self.session
        lines = session.farewell
        if session.repeat:
            lines = [*lines, _("To repeat these answers: {command}").format(command=session.repeat)]
        if session.workspace.notice:
            lines = [_("The demo has ended. Its servers and files are removed.")]
        print("\n".join(lines), end="\n" if lines else "")
        return self.return_code or 0
