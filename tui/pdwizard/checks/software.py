"""The toolkit, the environment files, and the packages that are known to sink a launch."""

import re
from collections.abc import Iterator

from pdwizard.base.facts import ProcessFacts, Python
from pdwizard.base.findings import Remedy, Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.checks.subject import Subject, excerpt, unreadable
from pdwizard.checks.versions import release
from pdwizard.engines import engine_named
from pdwizard.sizing.model import Model


def pip(process: Process, words: str) -> str:
    return f"{process.python} -m pip {words}"


def not_installed(package: str) -> str:
    return _("{package} is not installed").format(package=package)


def _import_fault(facts: ProcessFacts, name: str, fix: str, remedy: Remedy | None = None) -> Result | None:
    output = facts.imports.get(name)
    if output is None or output.timed_out or facts.python is None:
        return unreadable(f"import {name}", output)
    if output.status:
        return Result("fail", _("{name} does not load").format(name=name), excerpt(output, 3), fix, remedy)
    return None


def _with_python(subject: Subject) -> Iterator[tuple[Process, ProcessFacts, Python]]:
    """Where the interpreter does not run, `engine` says so once."""
    return ((process, facts, facts.python) for process, facts in subject.workers if facts.python)


def environment(subject: Subject) -> Iterator[Result]:
    """The `set_env.sh` files, or those named with `--source`, can be read."""
    for process, facts in subject.processes:
        for file in facts.missing_sources:
            yield Result(
                "fail",
                _("cannot read {file}").format(file=file),
                _("The launch sources this file."),
                _("Install the toolkit that provides it, or name the right files with --source."),
            )
        if process.source and facts.python_output is None:
            yield unreadable(_("anything after the environment files"))
        elif process.source and not facts.missing_sources:
            yield Result("pass", _("the files to source are there"))


def toolkit(subject: Subject) -> Iterator[Result]:
    """CANN or MUSA is installed, and on Ascend NNAL's libatb.so loads."""
    hardware = subject.plan.hardware
    for _process, facts in subject.workers:
        if not hardware.toolkit:
            return
        fix = _("Install NNAL, and source its nnal/atb/set_env.sh.")
        libraries = (
            name
            for name in hardware.imports
            if name.endswith(".so") and facts.python and not (facts.missing_sources or subject.plan.playbook)
        )
        if faults := [fault for name in libraries if (fault := _import_fault(facts, name, fix))]:
            yield from faults
        elif version := facts.software.get(hardware.toolkit):
            yield Result("pass", f"{hardware.toolkit} {version}")
        else:
            yield unreadable(_("the version of {toolkit}").format(toolkit=hardware.toolkit))


def torch(subject: Subject) -> Iterator[Result]:
    """torch and torch_npu or torch_musa share a base version, and import."""
    plugin = subject.plan.hardware.torch_plugin
    for _process, facts, python in _with_python(subject):
        if not plugin:
            return
        ours, theirs = python.packages.get("torch", ""), python.packages.get(plugin.replace("_", "-"), "")
        both = f"torch {ours or '-'}, {plugin} {theirs or '-'}"
        fault = _import_fault(
            facts,
            plugin,
            _("Use the vendor's image, or install the {plugin} that matches torch.").format(plugin=plugin),
        )
        if release(ours) and release(theirs) and release(ours) != release(theirs):
            # Older torch_musa had numbers of its own, so there a working import settles it.
            if fault is None and plugin == "torch_musa":
                yield Result(
                    "warn",
                    _("torch and {plugin} differ in version").format(plugin=plugin),
                    both,
                    _("Check that the vendor pairs them."),
                )
                continue
            wanted = ".".join(map(str, release(theirs)))
            message = _("torch does not match {plugin}").format(plugin=plugin)
            yield Result(
                "fail", message, both, _("Install the vendor's build of torch {version}.").format(version=wanted)
            )
        else:
            yield fault or Result("pass", both)


def triton(subject: Subject) -> Iterator[Result]:
    """On Ascend, triton-ascend is installed, has no plain triton beside it, and its backend imports.

    Only SGLang must have it.
    """
    ours = subject.plan.hardware.triton_package
    for process, facts, python in _with_python(subject):
        if not ours:
            return
        plain, version = python.packages.get("triton"), python.packages.get(ours)
        if version is None and not engine_named(subject.plan.preset.engine).NEEDS_TRITON:
            continue
        if version is None:
            fix = _("Install the {package} that matches this CANN, and no plain triton.").format(package=ours)
            yield Result("fail", not_installed(ours), f"triton {plain}" if plain else python.executable, fix)
            continue
        remedy = Remedy(process.id, f"{ours}=={version}", ("triton",) if plain else (), alone=True)
        reinstall = pip(process, f"install --force-reinstall --no-deps {remedy.install}")
        if plain:
            message = _("triton sits beside {package} and overwrites its files").format(package=ours)
            fix = pip(process, "uninstall -y triton") + "\n" + reinstall
            yield Result("fail", message, f"triton {plain}, {ours} {version}", fix, remedy)
        else:
            passed = Result("pass", _("{package} {version} imports").format(package=ours, version=version))
            yield _import_fault(facts, "triton.backends.ascend", reinstall, remedy) or passed


def transformers(subject: Subject) -> Iterator[Result]:
    """It is as new as the preset needs, and it, the engine or the model's own code knows the `model_type`."""
    preset = subject.plan.preset
    for process, facts, python in _with_python(subject):
        found, needed = python.packages.get("transformers", ""), preset.transformers
        evidence = f"transformers {found}" if found else not_installed("transformers")
        weights = facts.weights.get(process.model)
        if needed and found and not release(found):
            yield unreadable(evidence)
        elif needed and release(found) < release(needed):
            message = _("{model} needs transformers {needed} or later").format(model=_(preset.model), needed=needed)
            fix = (
                pip(process, f"install transformers=={needed}")
                + "\n"
                + _("pip may then complain of the engine's own pin.")
            )
            yield Result("fail", message, evidence, fix, Remedy(process.id, f"transformers=={needed}"))
        elif weights and weights.type_known is False:
            message = _("transformers does not know the model type {type}").format(
                type=Model(weights.config or {}).type
            )
            written = str((weights.config or {}).get("transformers_version", ""))
            hint = " " + _("The model was saved with {version}.").format(version=written) if release(written) else ""
            yield Result("fail", message, evidence, _("Upgrade transformers.") + hint)
        elif found:
            yield Result("pass", evidence)


def transfer(subject: Subject) -> Iterator[Result]:
    """For P/D, the KV transfer library imports in the launch's environment."""
    for process, facts, _python in _with_python(subject):
        for name in process.needs.imports:
            library = (
                re.search(r"(\S+\.so\S*): cannot open", facts.imports[name].text) if name in facts.imports else None
            )
            fix = _("Install it in the engine's Python, or use the vendor's image.")
            if library:
                fix = _("Add the folder that holds {library} (often /usr/local/lib) to LD_LIBRARY_PATH.").format(
                    library=library[1]
                )
            yield _import_fault(facts, name, fix) or Result("pass", _("{name} imports").format(name=name))
