"""Shell completion. The shell runs pdwizard at each Tab, and the answer comes from this machine's files alone."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterable
from glob import escape, glob
from os.path import expanduser, isdir

from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from pdwizard.base.errors import PdwizardError


def completion(args: Namespace) -> int:
    print(shellcode(["pdwizard"], shell=args.shell, use_defaults=False))
    return 0


def complete(parser: ArgumentParser) -> None:
    """Answers the shell, and ends the process."""
    CompletionFinder()(parser, always_complete_options=False, default_completer=_values)  # type: ignore[arg-type]


def _values(prefix: str, action: Action, parsed_args: Namespace, **_others: object) -> list[str]:
    try:
        names = list(_names(action, parsed_args))
    except PdwizardError:  # A broken preset is reported by the command, not in the middle of a line.
        names = []
    if action.dest == "target":
        names = list(dict.fromkeys(_deployments() + names))
    return names + _paths(prefix, action)


def _names(action: Action, typed: Namespace) -> Iterable[str]:
    """Each import is paid for only by the Tab that needs it."""
    if action.dest in ("target", "preset", "hardware"):
        from pdwizard.store.catalog import load_catalog

        return load_catalog().hardware if action.dest == "hardware" else load_catalog().recipes
    if action.dest in ("name", "logs"):
        return _deployments()
    if action.dest == "ignore":
        from pdwizard.checks import IGNORABLE

        return IGNORABLE
    if action.dest == "only" and typed.command == "measure.verify":
        from pdwizard.base.acceptance import TESTS

        return TESTS
    if action.dest == "engine":
        from pdwizard.engines.reference import ENGINES

        return ENGINES
    if action.dest == "role":
        return ("server", "prefill", "decode", "router")
    if action.dest in ("instance", "to", "give_up"):
        return _from_record(action.dest, getattr(typed, "name", None) or getattr(typed, "target", None) or "")
    if action.dest == "hosts" and typed.command == "running.status":
        return _known_hosts()
    return ()


def _from_record(dest: str, name: str) -> list[str]:
    from pdwizard.store.runs import RunStore

    run = RunStore().load(name)
    if dest == "instance":
        return list(dict.fromkeys(member.instance_id for member in run.members))
    if dest == "to":
        return [str(version.number) for version in run.versions]
    return sorted(run.labels)


def _known_hosts() -> list[str]:
    from pdwizard.store.runs import RunStore

    runs = RunStore().readable(lambda _text: None)
    return sorted({host.label for run in runs for host in run.hosts if not host.is_local})


def _deployments() -> list[str]:
    from pdwizard.store.first_frame import run_names, runs_folder

    return run_names(runs_folder())


def _paths(prefix: str, action: Action) -> list[str]:
    if action.metavar in ("FILE", "PATH", "DIR", "OUT.yaml", "REPORT.html", "BUNDLE", "NAME|FILE", "SOURCE"):
        endings: tuple[str, ...] = ("",)
    elif action.metavar in ("TARGET", "NAME") and not action.option_strings:
        endings = ("/", ".yaml", ".yml")
    else:
        return []
    start = expanduser(prefix) if "/" in prefix else prefix
    paths = (prefix + path[len(start) :] + "/" * isdir(path) for path in glob(escape(start) + "*"))
    return [path for path in paths if path.endswith(endings)]
