"""The answers from which a recorded version can be planned again."""

from contextlib import suppress

from pdwizard.actions.deploy.comparison import difference
from pdwizard.actions.deploy.first_format import with_its_preset
from pdwizard.actions.deploy.new_record import new_record
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.history import Version
from pdwizard.base.i18n import _
from pdwizard.base.run import Run


def present_answers(workspace: Workspace, run: Run, *, update: bool = False) -> Deployment:
    """Those of what runs now. With `update`, they name the catalog's preset as it is today."""
    run = with_its_preset(workspace, run)
    version = run.version_numbered(run.version)
    if version is None:
        refuse_later_format(run)
        fix = _("Start the version that you want with `pdwizard up`.")
        raise InputError(_("its record does not hold its answers"), where=run.name, fix=fix)
    answers = answers_of(workspace, run, version)
    if update and answers.preset_id in workspace.catalog.recipes:
        return answers.model_copy(update={"preset": answers.preset_id})
    return answers


def drift(workspace: Workspace, run: Run, answers: Deployment) -> str:
    """How its answers would now be started, beside how they were. Empty if alike, or if they cannot be planned."""
    with suppress(InputError):
        return difference(run, new_record(workspace, workspace.plan(answers)))
    return ""


def answers_to_finish(workspace: Workspace, run: Run) -> Deployment:
    """Those that the interrupted change was to reach."""
    refuse_later_format(run)
    intent = run.intent
    if intent and intent.command == "down":
        fix = _("Run `pdwizard down {name}` again.").format(name=run.name)
        raise InputError(_("what was interrupted is a stop"), where="--finish", fix=fix)
    version = run.version_numbered(intent.version) if intent else None
    if version is None:
        return present_answers(workspace, run)
    return answers_of(workspace, run, version)


def answers_of(workspace: Workspace, run: Run, version: Version) -> Deployment:
    """If the catalog's preset is no longer what it was then, they hold the one that the record kept."""
    changes: dict[str, object] = {"ssh_config": run.ssh_config}
    kept = run.presets.get(version.preset or "")
    if kept:
        listed = workspace.catalog.recipes.get(kept.id)
        if listed is None or listed.preset.model_dump(exclude={"published"}) != kept.model_dump(exclude={"published"}):
            changes["preset"] = kept
    return version.deployment.model_copy(update=changes)


def refuse_later_format(run: Run) -> None:
    if run.later_text:
        fix = _("This release can show it and stop it. To change it, use the later one.")
        raise InputError(_("a later release of pdwizard wrote its record"), where=run.name, fix=fix)
