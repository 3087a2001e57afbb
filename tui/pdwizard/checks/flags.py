"""The plan's flags against what the host's own engine says that it takes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from shlex import quote

from pdwizard.base.findings import Result
from pdwizard.base.flags import Accepted, Flag
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import ROUTER
from pdwizard.base.secrets import masked
from pdwizard.base.settings import OnHost, Setting
from pdwizard.base.wording import some
from pdwizard.checks.subject import Subject, excerpt
from pdwizard.engines import reference

Spellings = Mapping[str, Flag]


def flags(subject: Subject) -> Iterator[Result]:
    """The host's own engine takes each flag, with a value of its type. See [Flags](flags.md)."""
    if subject.engine.NAME not in reference.ENGINES:  # We cannot read what its program says of its flags.
        return
    replaced = subject.engine.REPLACED
    for process, facts in subject.processes:
        program = process.needs.package.replace("_", "-") or str(process.needs.program.name).rpartition("/")[2]
        if isinstance(facts.accepted, Accepted):
            version = facts.python.version_of(program) if facts.python else ""
            known = {} if process.role == ROUTER else replaced
            yield from _judged(process, facts.accepted, f"{program} {version}".strip(), known)
        elif facts.accepted and not (facts.program and facts.program.status):
            message = _("{program} did not say what flags it takes").format(program=program)
            fix = _("The flags are unchecked. If this is an error in the engine, the launch will have it too.")
            yield Result("unknown", message, masked(excerpt(facts.accepted, 3)), fix)


def _judged(
    process: Process, accepted: Accepted, program: str, replaced: Mapping[str, Mapping[str, str]]
) -> Iterator[Result]:
    spellings = {name: flag for flag in accepted.flags for name in flag.spellings}
    faults, deprecated = [], []
    for setting in process.written_flags:
        flag = _meant(setting.name, spellings, accepted.abbreviates)
        if isinstance(flag, str) or flag.refusal:
            said = flag if isinstance(flag, str) else flag.refusal
            message = _("{program} rejects --{flag}").format(program=program, flag=setting.name)
            fix, edits = _way_out(process, setting.name, spellings, replaced.get(setting.name))
            faults.append(Result("fail", f"{process.role}: {message}", said, fix, edits=edits))
        elif "." not in setting.name and (wanted := _misfit(setting, flag)):
            message = _("{program} rejects the value of --{flag}").format(program=program, flag=setting.name)
            faults.append(Result("fail", f"{process.role}: {message}", f"--{setting.name} {setting.text}", wanted))
        elif flag.deprecated:
            deprecated.append(f"--{setting.name}")
    evidence = _("Deprecated: {flags}").format(flags=", ".join(deprecated)) if deprecated else ""
    yield from faults or [Result("pass", _("{program} takes every flag").format(program=program), evidence)]


def _meant(name: str, spellings: Spellings, abbreviates: bool) -> Flag | str:
    """The flag that the parser would pick, or why it picks none."""
    if flag := spellings.get(name) or spellings.get(name.partition(".")[0]):
        return flag
    longer = [known for known in spellings if abbreviates and known.startswith(name)]
    if len(longer) == 1:
        return spellings[longer[0]]
    if longer:
        return _("It could be short for {flags}.").format(flags=some([f"--{known}" for known in longer]))
    return _("Its parser has no such flag.")


def _misfit(setting: Setting, flag: Flag) -> str:
    words = setting.words or ()
    if flag.type == "switch":
        return _("It takes no value: set it to true, or null.") if words else ""
    if not words:
        return "" if flag.optional_value else _("Give it a value.")
    if len(words) > 1 and flag.type != "list":
        return _("It takes one word.")
    texts = [str(word) for word in words if not any(isinstance(part, OnHost) for part in word.parts)]
    if flag.choices and not set(texts) <= set(flag.choices):
        return _("Use one of: {names}.").format(names=some(flag.choices, 30))
    if flag.type in ("int", "float"):
        with suppress(ValueError):
            list(map(int if flag.type == "int" else float, texts))
            return ""
        return _("Write a whole number.") if flag.type == "int" else _("Write a number.")
    return ""


def _way_out(
    process: Process, name: str, spellings: Spellings, instead: Mapping[str, str] | None
) -> tuple[str, tuple[str, ...]]:
    """A replacement is offered only if this engine takes it."""

    def filled(template: str) -> str:
        return re.sub(r"\$\{(.*)\}", lambda found: process.flag(found[1]) or "null", template)

    removal = f"{process.role}.{name}=null"
    if instead is not None and all(new in spellings and not spellings[new].refusal for new in instead):
        edits = (removal, *(f"{process.role}.{new}={filled(value)}" for new, value in instead.items()))
        lead = _("Replace it: {options}") if instead else _("It is no longer needed: {options}")
        return lead.format(options=" ".join(f"--set {quote(edit)}" for edit in edits)), edits
    close = get_close_matches(name, [known for known, flag in spellings.items() if not flag.refusal], n=1, cutoff=0.85)
    guess = _("Did you mean {name}?").format(name=close[0]) if close else _("No replacement is known.")
    return guess + " " + _("To remove it: {options}").format(options=f"--set {removal}"), ()
