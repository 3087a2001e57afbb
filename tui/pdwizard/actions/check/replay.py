"""Saves what the checks saw, and runs today's checks on that again, with no host."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pdwizard import __version__
from pdwizard.actions.check.verdicts import Verdicts
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError
from pdwizard.base.fields import FORMAT
from pdwizard.base.findings import Finding
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.checks import check_names
from pdwizard.planning.build import build_plan
from pdwizard.store.catalog import shipped_catalog
from pdwizard.store.saved_checks import SavedChecks, read_saved_checks


@dataclass(frozen=True)
class Replay:
    plan: Plan
    findings: list[Finding]
    origin: str
    """A sentence that says where the facts are from."""


def to_save(workspace: Workspace, verdicts: Verdicts) -> SavedChecks:
    """A shipped preset is only named, so that a later release's corrections to it take part."""
    answers = verdicts.plan.answers
    recipe = workspace.recipe(answers)
    alone = recipe.model_copy(update={"playbook": None})
    is_shipped = shipped_catalog().recipes.get(recipe.preset.id) == alone
    return SavedChecks(
        format=FORMAT,
        pdwizard=__version__,
        time=time.strftime("%Y-%m-%d %H:%M:%S %z"),
        deployment=answers.model_copy(update={"preset": recipe.preset.id, "ssh_config": None}),
        recipe=None if is_shipped else alone,
        playbook=recipe.playbook,
        hosts=[verdicts.evidence[host] for host in verdicts.plan.hosts],
    )


def replay(path: Path, ignore: Sequence[str] = ()) -> Replay:
    """It reads no SSH config and no preset of the operator's: the bundle may be someone else's."""
    saved = read_saved_checks(path)
    names = check_names([*saved.deployment.ignore, *ignore], "--ignore")
    try:
        plan = _plan(saved, names)
    except InputError as error:
        error.where = f"{path}: {error.where}"
        raise
    by_label = {evidence.host: evidence for evidence in saved.hosts}
    verdicts = Verdicts(plan)
    for host in plan.hosts:
        if host.label not in by_label:
            message = _("it has no facts of {host}").format(host=host.label)
            raise InputError(message, where=str(path), fix=_("If you rename a host in it, rename it everywhere."))
        verdicts.add(host, by_label[host.label])
    origin = _("{name}, as pdwizard {version} saw its hosts at {time}. No host is contacted.")
    return Replay(plan, verdicts.all(), origin.format(name=plan.name, version=saved.pdwizard, time=saved.time))


def _plan(saved: SavedChecks, ignore: list[str]) -> Plan:
    recipe = saved.recipe or shipped_catalog().recipe(saved.deployment.preset, "preset")
    recipe = recipe.model_copy(update={"playbook": saved.playbook})
    return build_plan(recipe, saved.deployment.model_copy(update={"ignore": ignore}))
