"""`prune`: of one deployment, or of all that this machine knows."""

from argparse import Namespace
from contextlib import ExitStack

from pdwizard.actions.deploy.prune.removal import remove
from pdwizard.actions.deploy.prune.survey import Heap, Pruning, survey
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.cli import as_json
from pdwizard.cli.target import read_run
from pdwizard.console import steps
from pdwizard.reports import pruning as reports


def prune(args: Namespace) -> int:
    workspace = steps.open_workspace(args)
    with ExitStack() as connections:
        runs = _runs(workspace, args)
        for run in runs:
            connections.enter_context(workspace.fleet(run))
        asked = [in_background(_survey, workspace, run, args) for run in runs]
        prunings = [future.result() for future in asked]
        text = "\n\n".join(map(reports.preview, prunings)) or _("Nothing has been deployed from this machine yet.")
        removes = not args.dry_run and not all(pruning.is_empty for pruning in prunings)
        if removes:
            steps.say(text)
            _require_yes(args)
            prunings = [_remove(workspace, pruning) for pruning in prunings]
            text = "\n".join(map(reports.result, prunings))
    if args.json:
        size = sum(pruning.size for pruning in prunings)
        as_json.show({"removed": removes, "bytes": size, "deployments": list(map(_pruning_as_json, prunings))})
    else:
        print(text)
    return 0 if all(pruning.is_complete for pruning in prunings) else 1


def _runs(workspace: Workspace, args: Namespace) -> list[Run]:
    if args.name:
        return [read_run(workspace, args)]
    if args.ssh_config:  # It would become that of every deployment.
        raise InputError(_("this is for one deployment"), where="--ssh-config", fix=_("Give its name."))
    asked = [in_background(read_run, workspace, args, run.name) for run in workspace.runs.readable(steps.say)]
    return [future.result() for future in asked]


def _survey(workspace: Workspace, run: Run, args: Namespace) -> Pruning:
    return survey(workspace, run, crashes=args.crashes, keep_history=args.keep_history)


def _require_yes(args: Namespace) -> None:
    steps.need_yes_or_terminal(args.yes)
    if not args.yes and not steps.confirm(_("Remove these?")):
        raise PdwizardError(_("nothing was removed"))


def _remove(workspace: Workspace, agreed: Pruning) -> Pruning:
    """One that is being changed does not keep the others from being pruned."""
    if agreed.is_empty:
        return agreed
    try:
        return remove(workspace, agreed, steps.say)
    except PdwizardError as error:
        return Pruning(agreed.run, faults=[str(error)])


def _pruning_as_json(pruning: Pruning) -> dict[str, object]:
    crashes = [{"id": one.member.id, "host": one.member.host.name, "time": one.time} for one in pruning.crashes]
    return {
        "name": pruning.run.name,
        "bytes": pruning.size,
        "places": list(map(_heap_as_json, pruning.heaps)),
        "crashes": crashes,
        "record": pruning.forgets,
        "notes": pruning.notes,
        "silent": list(pruning.silent),
        "errors": pruning.faults,
    }


def _heap_as_json(heap: Heap) -> dict[str, object]:
    files = [{"path": str(item.path), "kind": item.kind, "bytes": item.size} for item in heap.items]
    return {"hosts": [host.title for host in heap.hosts], "bytes": heap.size, "files": files}
