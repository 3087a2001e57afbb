"""`--plain`: the wizard's steps as one question after another."""

import re
import shlex
from collections.abc import Callable

from prompt_toolkit.completion import WordCompleter

from pdwizard.actions.check.repair import repairs_for
from pdwizard.actions.choose import questions
from pdwizard.actions.choose.holdings import vacancy_after_checks
from pdwizard.actions.choose.scan import scan
from pdwizard.actions.deploy.changes import change_for
from pdwizard.actions.export import export
from pdwizard.actions.own_presets import not_carried, save_preset
from pdwizard.actions.stage.job import Staging
from pdwizard.actions.stage.sources import by_cargo, source_help
from pdwizard.actions.workspace import Workspace
from pdwizard.advice.site import answers_for
from pdwizard.advice.vacancy import edited
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Finding, failures, flag_edits, lacking
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.settings import Kind
from pdwizard.base.wording import hosts_count
from pdwizard.checks import IGNORABLE, check_names
from pdwizard.checks.ignoring import ignoring
from pdwizard.console import steps
from pdwizard.console.ask import agree, choose, type_in, until_valid
from pdwizard.console.changing import work_out
from pdwizard.console.day_two import manage, save_bundle
from pdwizard.console.fabric import picture, try_fabric
from pdwizard.console.fixing import fix
from pdwizard.console.picker import pick
from pdwizard.console.staging import stage
from pdwizard.engines import reference
from pdwizard.files.io import expand
from pdwizard.planning.edits import assign, assign_all
from pdwizard.planning.sizes import hosts_needed
from pdwizard.reports import checks, holdings, plans, runs, staging
from pdwizard.reports.menu import as_asked
from pdwizard.reports.surveys import surveys


def run(workspace: Workspace, opened: Deployment | None) -> int:
    workspace.credentials.ask = steps.ask_secret
    if workspace.notice:
        print(_(workspace.notice))
    try:
        deployment = opened or pick(workspace)
        if deployment is None:
            return 0
        return _Interview(workspace, deployment).run()
    except EOFError:
        raise KeyboardInterrupt from None


class _Interview:
    def __init__(self, workspace: Workspace, deployment: Deployment) -> None:
        self._workspace, self._deployment = workspace, deployment
        self._recipe = workspace.catalog.recipe(deployment.preset)
        self._cleared: Plan | None = None
        self._fabric_answers: Deployment | None = None
        self._fabric_findings: list[Finding] = []

    def run(self) -> int:
        until_valid(self._ask_site)
        self._check()
        print(plans.plan(self._plan))
        menu: dict[Callable[[], int | None], str] = {
            self._deploy: _("Deploy"),
            lambda: self._edit("flags"): _("Change a flag"),
            lambda: self._edit("env"): _("Change a variable"),
            lambda: until_valid(lambda: self._ask_site(change_hosts=True)): _("Change the hosts"),
            lambda: print(plans.scripts(self._plan)): _("Show the scripts"),
            self._export: _("Export as shell"),
            self._save_preset: _("Save as a preset"),
            self._ignore: _("Ignore a check"),
            self._stage: _("Copy the weights or the image"),
            self._try_fabric: _("Test the fabric"),
            lambda: save_bundle(self._workspace, self._plan): _("Save a support bundle"),
            self._save: _("Save and quit"),
        }
        while True:
            try:
                if (code := choose(_("Next"), menu)()) is not None:
                    return code
            except PdwizardError as error:
                print(error)

    @property
    def _plan(self) -> Plan:
        return self._workspace.plan(self._deployment)

    def _has_scanned_hosts(self) -> bool:
        scanned = {host.label for host in self._workspace.scanned.surveys}
        hosts = self._deployment.hosts
        return {host.label for host in hosts} <= scanned and len(hosts) == hosts_needed(
            self._recipe.preset, self._deployment
        )

    def _ask_site(self, *, change_hosts: bool = False) -> None:
        for question in questions.size_questions(self._recipe, self._deployment):
            self._ask(question)
        if change_hosts or not self._has_scanned_hosts():
            self._ask_hosts()
        else:
            print(_("Hosts, from the scan: {hosts}").format(hosts=", ".join(map(str, self._deployment.hosts))))
        for question in questions.site_questions(self._recipe, self._deployment):
            self._ask(question)
        self._workspace.plan(self._deployment)

    def _ask_hosts(self) -> None:
        needed = hosts_needed(self._recipe.preset, self._deployment)
        source = choose(_("Hosts ({needed} needed)").format(needed=hosts_count(needed)), questions.host_sources())

        def ask_hosts() -> None:
            typed = ", ".join(map(str, self._deployment.hosts)) if source == "typed" else ""
            answer = "" if source == "local" else type_in(questions.host_help(source, is_one=needed == 1), typed)
            self._deployment = questions.with_hosts(self._recipe, self._deployment, source, answer)

        until_valid(ask_hosts)
        if agree(_("Scan them for cards, software and suggestions?")):
            self._scan()

    def _scan(self) -> None:
        found = scan(self._workspace, self._deployment, steps.ask_trust)
        print(surveys(found))
        suggested = answers_for(self._recipe, found)
        asked = questions.site_questions(self._recipe, self._deployment)
        self._deployment = questions.answered(
            self._deployment, {q: suggested[q.key] for q in asked if q.key in suggested and not q.value}
        )

    def _ask(self, question: questions.Question) -> None:
        def attempt() -> Deployment:
            answer: str | bool
            if isinstance(question.value, bool):
                answer = agree(f"{question.label}: {question.help}", default=question.value, auto_enter=True)
            else:
                hint = f"[{question.default}]" if question.default else None
                answer = type_in(question.label, question.value, instruction=hint)
            return questions.answered(self._deployment, {question: answer})

        self._deployment = until_valid(attempt)

    def _check(self) -> None:
        plan = self._plan
        found = steps.run_checks(self._workspace, plan)
        if repairs_for(plan, found) or lacking(found):
            found = fix(self._workspace, plan, found, agree)
        print(checks.findings(found))
        if (edits := flag_edits(found)) and agree(_("Replace the rejected flags as shown?")):
            self._deployment = assign_all(self._recipe.preset, self._deployment, edits)
            self._check()
            return
        vacancy = vacancy_after_checks(self._workspace, plan, found)
        if vacancy.clashes:
            print(holdings.offer(vacancy))
        if vacancy.edits and agree(_("Take them?")):
            self._deployment = edited(self._recipe.preset, self._deployment, vacancy.edits)
            self._check()
            return
        self._cleared = None if failures(found) else plan

    def _edit(self, kind: Kind) -> None:
        known = reference.entries(self._recipe.preset.engine) if kind == "flags" else ()
        helps = {one.flag.name: _(one.description) for one in known}
        completer = WordCompleter(list(helps), meta_dict=helps, match_middle=True, pattern=re.compile(r"[\w-]+$"))
        if assignment := type_in("[ROLE.]NAME=VALUE", instruction=_("(null removes it)"), completer=completer):
            changed = assign(self._recipe.preset, self._deployment, kind, assignment, "")
            print(plans.plan(self._workspace.plan(changed)))
            self._deployment = changed

    def _ignore(self) -> None:
        typed = type_in(
            _("Checks to ignore"), " ".join(self._deployment.ignore), completer=WordCompleter(list(IGNORABLE))
        )
        names = check_names(typed.replace(",", " ").split(), "")
        self._deployment = self._deployment.model_copy(update={"ignore": names})
        self._check()

    def _stage(self) -> None:
        typed = type_in(_("From"), instruction=_("(empty: from a host that has it)") + " " + source_help())
        job = Staging(self._workspace, self._plan, by_cargo([typed] if typed.strip() else [], ""))
        was_tried = stage(job, agree, lambda text: agree(f"{text}\n" + _("Replace it?")))
        if not job.has_work:
            print(staging.shipments(job.shipments))
        if was_tried:
            self._check()

    def _try_fabric(self) -> None:
        fabric = try_fabric(self._workspace, self._plan, agree)
        print("\n\n".join(filter(None, [picture(fabric), checks.faults(fabric.findings)])))
        self._fabric_answers = self._deployment
        self._fabric_findings = fabric.findings

    def _fabric_failures(self) -> list[Finding]:
        """They hold until the test is repeated, or an answer changes that is not the list of ignored checks."""
        tested = self._fabric_answers
        ignored = self._deployment.ignore
        if tested is None or tested.model_copy(update={"ignore": ignored}) != self._deployment:
            return []
        return failures(ignoring(ignored, self._fabric_findings))

    def _export(self) -> None:
        folder = expand(type_in(_("Folder"), self._plan.name))
        export(self._plan, folder)
        print(_("Exported to {folder}").format(folder=folder))

    def _save_preset(self) -> None:
        if preset_id := type_in(_("The new preset's id")).strip():
            path = save_preset(self._workspace, self._deployment, preset_id)
            print(_("Saved as the preset {id}, in {path}").format(id=preset_id, path=path))
            for line in not_carried(self._workspace, self._deployment):
                print(line)

    def _save(self) -> int:
        command = shlex.join(["pdwizard", "up", str(self._workspace.save(self._deployment))])
        print(_("Saved. To repeat these answers: {command}").format(command=command))
        return 0

    def _deploy(self) -> int | None:
        plan = self._plan
        if self._cleared != plan:
            self._check()
        fabric_failures = self._fabric_failures()
        if fabric_failures:
            print(checks.faults(fabric_failures))
        is_blocked = self._cleared != plan or bool(fabric_failures)
        if is_blocked and not agree(_("Checks failed. Deploy anyway?")):
            return None
        change = work_out(plan.name, lambda give_up: change_for(self._workspace, plan, give_up=give_up))
        if change is None:
            return None
        if change.earlier and change.is_idle:
            print(as_asked(change))
            print(runs.status(change.earlier))
            return 0
        is_unfinished = change.known and change.known.intent
        must_ask = change.earlier or change.is_destructive or change.warnings or change.given_up or is_unfinished
        if must_ask and not agree(runs.change(change) + "\n" + _("Go ahead?")):
            return None
        self._save()
        status = steps.launch(self._workspace, change)
        print(runs.status(status))
        if self._workspace.notice and status.state == "ready":
            return self._practise()
        return 0 if status.state == "ready" and not status.setback else 1

    def _practise(self) -> int:
        choices = {"end": _("End the demo"), "manage": _("Break it, restart it or scale it…")}
        if choose(_("Try the curl line in another terminal. Enter ends the demo."), choices) == "end":
            return 0
        if answers := manage(self._workspace):
            return _Interview(self._workspace, answers).run()
        return 0
