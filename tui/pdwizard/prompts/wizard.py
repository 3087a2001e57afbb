"""`--plain`: the wizard's steps as one question after another."""

import re
import shlex
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import questionary
from prompt_toolkit.completion import WordCompleter

from pdwizard.actions import questions
from pdwizard.actions.changes import change_for
from pdwizard.actions.export import export
from pdwizard.actions.repair import repairs_for
from pdwizard.actions.scan import scan
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.findings import failures, flag_edits
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Recipe
from pdwizard.base.settings import Kind
from pdwizard.base.wording import hosts_count, provenance, title
from pdwizard.engines import reference
from pdwizard.planning.build import sketch
from pdwizard.planning.edits import assign, assign_all
from pdwizard.planning.suggest import answers_for
from pdwizard.planning.topology import hosts_needed
from pdwizard.prompts import steps
from pdwizard.reports import checks, plans, runs
from pdwizard.reports.layout import table
from pdwizard.reports.surveys import surveys
from pdwizard.store.files import expand

T = TypeVar("T")


def run(workspace: Workspace, opened: Deployment | None) -> int:
    if workspace.notice:
        print(workspace.notice)
    try:
        deployment = opened or workspace.first_answers(_pick(workspace), None)
        return _Interview(workspace, deployment).run()
    except EOFError:
        raise KeyboardInterrupt from None


def _choose(message: str, choices: Mapping[T, str], **options: Any) -> T:
    listed = [questionary.Choice(label, value) for value, label in choices.items()]
    answer: T = questionary.select(message, listed, **options).unsafe_ask()
    return answer


def _type(message: str, value: str = "", **options: Any) -> str:
    return str(questionary.text(message, default=value, **options).unsafe_ask())


def _agree(question: str) -> bool:
    return bool(questionary.confirm(question, default=False, auto_enter=False).unsafe_ask())


def _until_valid(attempt: Callable[[], T]) -> T:
    while True:
        try:
            return attempt()
        except InputError as error:
            print(error)


def _pick(workspace: Workspace) -> Recipe:
    catalog = workspace.catalog
    hardware = _choose(_("Hardware"), {one.id: f"{one.title}: {one.summary}" for one in catalog.hardware.values()})
    sketches = [sketch(recipe) for recipe in catalog.recipes.values() if recipe.hardware.id == hardware]
    if not sketches:
        raise InputError(_("no preset is for this hardware"), where=hardware, fix=_("Add one, or pick other hardware."))
    rows = [(title(s.preset), hosts_count(len(s.hosts)), _("cards: {n}").format(n=s.card_count)) for s in sketches]
    labels = dict(zip((s.preset.id for s in sketches), table(rows).splitlines(), strict=True))
    recipe = catalog.recipe(_choose(_("Model"), labels, use_search_filter=True, use_jk_keys=False))
    print(provenance(recipe.preset))
    return recipe


class _Interview:
    def __init__(self, workspace: Workspace, deployment: Deployment) -> None:
        self._workspace, self._deployment = workspace, deployment
        self._recipe = workspace.catalog.recipe(deployment.preset)
        self._cleared: Plan | None = None

    def run(self) -> int:
        _until_valid(self._ask_site)
        self._check()
        print(plans.plan(self._plan))
        menu: dict[Callable[[], int | None], str] = {
            self._deploy: _("Deploy"),
            lambda: self._edit("flags"): _("Change a flag"),
            lambda: self._edit("env"): _("Change a variable"),
            lambda: _until_valid(self._ask_site): _("Change the hosts"),
            lambda: print(plans.scripts(self._plan)): _("Show the scripts"),
            self._export: _("Export as shell"),
            self._save: _("Save and quit"),
        }
        while True:
            try:
                if (code := _choose(_("Next"), menu)()) is not None:
                    return code
            except PdwizardError as error:
                print(error)

    @property
    def _plan(self) -> Plan:
        return self._workspace.plan(self._deployment)

    def _ask_site(self) -> None:
        for question in questions.size_questions(self._recipe, self._deployment):
            self._ask(question)
        needed = hosts_count(hosts_needed(self._recipe.preset, self._deployment))
        source = _choose(_("Hosts ({needed} needed)").format(needed=needed), questions.host_sources())

        def ask_hosts() -> None:
            typed = ", ".join(map(str, self._deployment.hosts)) if source == "typed" else ""
            answer = "" if source == "local" else _type(questions.host_help(source), typed)
            self._deployment = questions.with_hosts(self._recipe, self._deployment, source, answer)

        _until_valid(ask_hosts)
        if _agree(_("Scan them for cards, software and suggestions?")):
            self._scan()
        for question in questions.site_questions(self._recipe, self._deployment):
            self._ask(question)
        self._workspace.plan(self._deployment)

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
                asked = questionary.confirm(f"{question.label}: {question.help}", default=question.value)
                answer = bool(asked.unsafe_ask())
            else:
                hint = f"[{question.default}]" if question.default else None
                answer = _type(question.label, question.value, instruction=hint)
            return questions.answered(self._deployment, {question: answer})

        self._deployment = _until_valid(attempt)

    def _check(self) -> None:
        plan = self._plan
        found = steps.check(self._workspace, plan)
        if repairs_for(plan, found):
            found = steps.fix(self._workspace, plan, found, _agree)
        print(checks.findings(found))
        if (edits := flag_edits(found)) and _agree(_("Replace the rejected flags as shown?")):
            self._deployment = assign_all(self._recipe.preset, self._deployment, edits)
            self._check()
            return
        self._cleared = None if failures(found) else plan

    def _edit(self, kind: Kind) -> None:
        known = reference.entries(self._recipe.preset.engine) if kind == "flags" else ()
        helps = {one.flag.name: one.description for one in known}
        completer = WordCompleter(list(helps), meta_dict=helps, match_middle=True, pattern=re.compile(r"[\w-]+$"))
        if assignment := _type("[ROLE.]NAME=VALUE", instruction=_("(null removes it)"), completer=completer):
            changed = assign(self._recipe.preset, self._deployment, kind, assignment, "")
            print(plans.plan(self._workspace.plan(changed)))
            self._deployment = changed

    def _export(self) -> None:
        folder = expand(_type(_("Folder"), self._plan.name))
        export(self._plan, folder)
        print(_("Exported to {folder}").format(folder=folder))

    def _save(self) -> int:
        command = shlex.join(["pdwizard", "up", str(self._workspace.save(self._deployment))])
        print(_("Saved. To repeat these answers: {command}").format(command=command))
        return 0

    def _deploy(self) -> int | None:
        plan = self._plan
        if self._cleared != plan:
            self._check()
        if self._cleared != plan and not _agree(_("Checks failed. Deploy anyway?")):
            return None
        change = change_for(self._workspace, plan)
        if change.earlier and change.is_idle:
            print(runs.status(change.earlier))
            return 0
        if (plan.playbook or change.earlier) and not _agree(
            (runs.change(change) or plans.launch_summary(plan)) + "\n" + _("Go ahead?")
        ):
            return None
        self._save()
        status = steps.launch(self._workspace, change)
        print(runs.status(status))
        if self._workspace.notice and status.state == "ready":
            _type(_("Try the curl line in another terminal. Enter ends the demo."))
        return 0 if status.state == "ready" else 1
