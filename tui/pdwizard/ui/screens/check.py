"""Step 4: preflight. A failure blocks the deploy until it is mended or overridden."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Label

from pdwizard.actions.check.install_key import KeyOffer, install_key, key_offers
from pdwizard.actions.check.preflight import preflight
from pdwizard.actions.check.repair import repair, repairs_for
from pdwizard.actions.check.verdicts import Verdicts
from pdwizard.base.findings import Cargo, Finding, failures, flag_edits, grouped, lacking
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import some
from pdwizard.checks import SSH
from pdwizard.checks.ignoring import ignoring
from pdwizard.planning.edits import assign_all
from pdwizard.reports.checks import commands
from pdwizard.reports.wording import tally
from pdwizard.ui.dialogs import Confirm
from pdwizard.ui.screens.bundle import BundleStep
from pdwizard.ui.screens.fabric import FabricScreen
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.stage import StageScreen
from pdwizard.ui.screens.step import Choices
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.findings import Findings


class CheckScreen(BundleStep):
    AUTO_FOCUS = "#findings"
    STEP = 3
    BINDINGS = [
        Binding("enter", "next", N_("preview")),
        Binding("f", "fix", N_("fix"), tooltip=N_("Fix what pdwizard can")),
        Binding("r", "check", N_("check again")),
        Binding("p", "preview", N_("edit values")),
        Binding("i", "ignore(True)", N_("ignore"), tooltip=N_("Ignore the chosen check from now on")),
        Binding("i", "ignore(False)", N_("unignore"), tooltip=N_("Let the chosen check block again")),
        Binding("o", "override", N_("override"), tooltip=N_("Go on despite the failed checks")),
        Binding("t", "fabric", N_("fabric"), tooltip=N_("Test the fabric")),
        Binding("s", "stage", N_("Copy the weights or the image"), show=False),
        Binding("b", "bundle", N_("Save a support bundle"), show=False),
        *common_keys(),
    ]

    @dataclass
    class Done(Message):
        plan: Plan
        deploy: bool

    def __init__(self, session: Session, plan: Plan) -> None:
        super().__init__(session)
        self._plan, self._deploy, self._fixing = plan, False, False
        self._found: list[Finding] = []

    def again(self) -> Maker:
        return partial(CheckScreen, self.session, self._plan)

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        yield Findings()

    def on_screen_resume(self) -> None:
        if self.busy or not self.is_active:
            return
        plan = self.session.workspace.plan(self.session.deployment)  # Values may have been edited in the preview.
        if plan != self._plan or not (self._found and self.session.findings):
            self._plan = plan
            self.action_check()
        elif self._found != self.session.findings:  # The fabric test has added its own.
            self._found = self.session.findings
            self._draw()

    def check_for_deploy(self, plan: Plan) -> None:
        """Check an edited plan, and go straight on to the deploy if it passes."""
        self._plan, self._deploy = plan, True
        self.action_check()

    def action_check(self) -> None:
        def progress(findings: list[Finding]) -> None:
            self.call_later(self._draw, findings)

        def say(text: str) -> None:
            self.call_later(self._lead, text)

        if not self.busy:
            self._found, self.session.checked = [], None
            workspace, plan = self.session.workspace, self._plan
            self.start(lambda: preflight(workspace, plan, self.ask_trust, progress, say), self._checked)
            self._draw()

    def _checked(self, verdicts: Verdicts) -> None:
        self._found = self.session.findings = verdicts.all()
        self.session.rdma_devices = verdicts.rdma_devices
        self.session.checked = self._plan
        self._draw()
        if self._deploy and not self.session.blocking and self.is_active:
            self.post_message(self.Done(self._plan, deploy=True))
        elif self.is_active:
            for offer in key_offers(self.session.workspace, self._plan):
                self._offer_key(offer)
        self._deploy = False

    def _offer_key(self, offer: KeyOffer) -> None:
        def install() -> None:
            self.start(lambda: install_key(self.session.workspace, offer), self.tell)

        self.ask(_("Install your key?"), str(offer), {_("Install"): install})

    def _draw(self, more: list[Finding] | None = None) -> None:
        self._found += more or []
        self.query_one(Findings).show([host.label for host in self._plan.hosts], self._found, busy=self.busy)
        if self.busy:
            lead = _("Checking. Nothing is changed on the hosts.")
        elif self.session.blocking:
            lead = _("{tally}. The deploy is blocked.")
        else:
            lead = _("{tally}. Overridden: Enter goes on.") if failures(self._found) else _("{tally}. Enter goes on.")
        self._lead(lead.format(tally=tally(self._found)))

    def _lead(self, text: str) -> None:
        self.lead(text, is_error=self._blocked)

    @property
    def _blocked(self) -> bool:
        return not self.busy and bool(self.session.blocking)

    @property
    def _can_fix(self) -> bool:
        return bool(lacking(self._found) or repairs_for(self._plan, self._found) or flag_edits(self._found))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "ignore":
            return self._can_ignore(bool(parameters[0]))
        return {
            "bundle": not self.busy,
            "next": not (self.busy or self._blocked),
            "fix": not self.busy and self._can_fix,
            "stage": not self.busy,
            "fabric": not self.busy,
            "check": not self.busy,
            "preview": self._blocked,
            "override": self._blocked,
            "back": not (self.busy and self._fixing),
        }.get(action, True)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def _can_ignore(self, wanted: bool) -> bool:
        finding = self.query_one(Findings).chosen
        if self.busy or finding is None or finding.check == SSH:
            return False
        return finding.status == "fail" if wanted else finding.ignored

    def action_ignore(self, wanted: bool) -> None:
        """It goes into the answers, so that the saved file and every later check keep it."""
        if (finding := self.query_one(Findings).chosen) is None:
            return
        names = [name for name in self._plan.answers.ignore if name != finding.check]
        text = _("{check} blocks the deploy again.")
        if wanted:
            names.append(finding.check)
            text = _("{check} is ignored, in the saved answers too. The other checks still count.")
        self.session.deployment = self.session.deployment.model_copy(update={"ignore": names})
        self._plan = self.session.checked = self.session.workspace.plan(self.session.deployment)
        self._found = self.session.findings = ignoring(names, self._found)
        self._draw()
        self.query_one(Findings).point_at(finding)
        self.tell(text.format(check=finding.check))

    def action_bundle(self) -> None:
        self.save_bundle(self._plan)

    def action_stage(self, only: Collection[Cargo] = ()) -> None:
        self.app.push_screen(StageScreen(self.session, self._plan, only, {}))

    def action_fabric(self) -> None:
        self.app.push_screen(FabricScreen(self.session, self._plan))

    def action_fix(self) -> None:
        cargoes = lacking(self._found)
        stage = partial(self.action_stage, cargoes)
        if not cargoes:
            self._fix_software()
        elif repairs_for(self._plan, self._found) or flag_edits(self._found):
            choices: Choices = {
                _("Copy the weights or the image"): stage,
                _("Mend the packages or the flags"): self._fix_software,
            }
            self.offer(_("Fix what pdwizard can"), choices)
        else:
            stage()

    def _fix_software(self) -> None:
        edits = flag_edits(self._found)
        if edits and not repairs_for(self._plan, self._found):
            self._offer_edits(edits)
        else:
            self._offer_repairs()

    def _offer_edits(self, edits: list[str]) -> None:
        def decided(answer: str | None) -> None:
            if answer == "change":
                self.session.deployment = assign_all(self._plan.preset, self.session.deployment, edits)
                self._plan = self.session.workspace.plan(self.session.deployment)
                self.action_check()

        body = "\n".join([_("This engine takes other flags for the same ends. null removes a flag."), "", *edits])
        dialog = Confirm(_("Change these flags?"), body, {"change": _("Change")}, is_harmless=True)
        self.app.push_screen(dialog, decided)

    def _offer_repairs(self) -> None:
        repairs, said = repairs_for(self._plan, self._found), []

        def say(text: str) -> None:
            said.append(text)
            self.call_later(self._lead, text.partition("\n")[0])

        def done(_nothing: None) -> None:
            self._fixing = False
            self.show_text(_("What the fix did"), "\n".join(said))
            self.action_check()

        def run() -> None:
            self._fixing = True
            self.start(lambda: repair(self.session.workspace, self._plan, repairs, say), done)
            self._lead(_("Fixing."))

        self.ask(_("Run these?"), commands(repairs), {_("Run"): run})

    def action_next(self) -> None:
        self.post_message(self.Done(self._plan, deploy=False))

    def action_preview(self) -> None:
        self.action_next()

    def action_override(self) -> None:
        def override() -> None:
            self.session.override()
            self._draw()
            self.action_next()

        groups = grouped(self.session.blocking)
        lines = [f"✗ {group.first.check} @ {some(group.hosts)}: {group.first.message}" for group in groups]
        body = "\n".join([_("The launch will probably fail, perhaps after many minutes:"), "", *lines])
        self.ask(_("Go on despite failed checks?"), body, {_("Override"): override})

    def explain(self) -> str:
        more = _("s copies the weights or the image to the hosts. t tests the fabric with real traffic.")
        checks = _(
            "Each host is read once, in the environment that the launch will have. Nothing on it is changed.\n\n"
            "fail: blocks the deploy.\n"
            "  Let pdwizard mend it (f), mend it and press r, or change a value (p).\n"
            "  If the check is wrong, ignore it from now on (i). o overrides all that failed, this once.\n"
            "warn: worth a look, but it does not block.\n"
            "unknown: the output could not be read. It is not a pass, and it does not block.\n\n"
            "The list has each finding once, with its fix, and the box has its evidence. Tab moves between them. "
            "Space shows the passes.\n"
            "b saves a support bundle, with which someone else can repeat these checks."
        )
        return f"{checks}\n{more}"
