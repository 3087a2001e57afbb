"""Calls into `prune.sh`, as scripts for a transport to run."""

from collections.abc import Iterable

from pdwizard.base.run import Run
from pdwizard.render.quoting import call, host_library, shipped


def listing(run: Run) -> str:
    """With every copy of a record of that name."""
    return _script(run, "pd_show_copies", "pd_list")


def deletion(run: Run, paths: Iterable[str]) -> str:
    """The paths are from the deployment's folder. It ends with a list of what is left."""
    return _script(run, call("pd_delete", *paths), "pd_list")


def forgetting(run: Run) -> str:
    return _script(run, call("pd_forget", run.lineage))


def _script(run: Run, *calls: str) -> str:
    return "\n".join([host_library(), shipped("record.sh"), shipped("prune.sh"), call("pd_name", run.name), *calls])
