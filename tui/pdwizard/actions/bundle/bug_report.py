"""A bug report in Markdown, laid out as the engine's tracker asks. Pure: it contacts no host.

It is in English, which SGLang's tracker demands. All that comes from a host or an operator stands in a fence.
"""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pdwizard import __version__
from pdwizard.actions.watch.causes import OF_FATE
from pdwizard.actions.watch.diagnose import Inquest
from pdwizard.actions.watch.fates import Fate, of_crash
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.failures import Diagnosis
from pdwizard.base.findings import Finding
from pdwizard.base.i18n import _
from pdwizard.base.run import CONTAINER
from pdwizard.base.secrets import masked
from pdwizard.engines import ENGINES
from pdwizard.engines.trackers import Part, Tracker, tracker_of
from pdwizard.parsers.terminal import stripped

FILE = "bug-report.md"
# GitHub takes 65,536 characters. The bundle has what is left out.
_MOST_DIAGNOSES = 4
_MOST_HOSTS = 2
_MOST_LAUNCHES = 4
_BLOCK_CHARACTERS = 5000
_TABLE_CHARACTERS = 8000
_KERNEL_LINES = 15
_PACKAGES = re.compile(r"torch|transformers|triton|mooncake|memfabric|deep-ep|sgl-|nixl|atb")
_MODEL_KEYS = ("architectures", "model_type", "torch_dtype", "dtype", "quantize")
_VARIABLE = re.compile(r"\w+=")
_HAPPENED = {
    "lost": "vanished without an exit code",
    "hung": "hangs",
    "unhealthy": "fails its health check",
    "broken": "runs, but its requests fail",
    "silent": "gives no token in time",
    "failed": "did not come up",
    "unreachable": "cannot be seen, since its host does not answer",
}


@dataclass
class Case:
    """What the bundle has learned. It is filled in as the hosts answer."""

    engine: str
    hardware: str
    card_tool: str | None
    model: str
    launches: Mapping[str, Sequence[str]]
    """By the process's label, the troubled ones first: one for each role."""
    layout: Sequence[str]
    inquest: Inquest | None = None
    facts: dict[str, ProcessFacts] = field(default_factory=dict)
    """Of one worker on each host, by the host's label."""
    findings: Sequence[Finding] = ()
    missing: Sequence[str] = ()


def bug_report(case: Case) -> str:
    tracker = tracker_of(case.engine, case.card_tool)
    parts: dict[Part, Iterable[str]] = {
        "bug": _bug(case),
        "launch": _launch(case),
        "environment": _environment(case, tracker),
    }
    blocks = [_instructions(tracker), "### Title", _fenced(tracker.title_prefix + _title(case))]
    for label, names in tracker.fields:
        blocks.append(f"### {label}")
        blocks += [block for name in names for block in parts[name]]
    return "\n\n".join(blocks) + "\n"


def _instructions(tracker: Tracker) -> str:
    lines = [
        _("Read this before you publish it. Keys are masked; host names, addresses, paths and prompts are not."),
        _("Search the tracker first, and add what you did just before the fault."),
    ]
    if tracker.url:
        lines.append(_("Report it at {url}").format(url=tracker.url))
    if tracker.collector:
        asked = _("Its form also asks for the output of `{command}`, run where the server runs.")
        lines.append(asked.format(command=tracker.collector))
    return "\n".join(["<!--", *lines, "-->"])


def _title(case: Case) -> str:
    title = f"{case.model} on {case.hardware}"
    if case.inquest and case.inquest.fates:
        fate = case.inquest.fates[0]
        return f"{title}: {fate.member.role} {_happened(fate)}"
    if case.inquest and case.inquest.diagnoses:
        return f"{title}: {case.inquest.diagnoses[0].id}"
    return title


def _happened(fate: Fate) -> str:
    if fate.signal:
        return f"was killed by signal {fate.signal}"
    if fate.kind == "exited" and fate.exit_code is not None:
        return f"exited with code {fate.exit_code}"
    return _HAPPENED.get(fate.kind, "ended")


def _bug(case: Case) -> Iterator[str]:
    if case.inquest:
        yield from _of_deployment(case.inquest)
    else:
        yield "This launch has not been started."
    failed = [f"{one.host}: {one.check}: {one.message}" for one in case.findings if one.status == "fail"]
    if failed:
        yield "Checks of the hosts that fail:"
        yield _fenced("\n".join(failed))


def _of_deployment(inquest: Inquest) -> Iterator[str]:
    fates, found = inquest.fates, inquest.diagnoses
    if not (fates or found):
        yield f"The deployment is {inquest.status.state}, and no process is at fault now."
        if inquest.earlier:
            yield "An earlier process failed, and has been replaced."
            fates, found = [of_crash(inquest.earlier[0].crash)], inquest.earlier[0].diagnoses
    if fates:
        yield "What happened:"
        yield _fenced("\n".join(f"{fate.member.label} {_happened(fate)}" for fate in fates))
    for diagnosis in _with_lines(found)[:_MOST_DIAGNOSES]:
        yield "The answer is garbled:" if diagnosis.id == "garbled-answer" else "Failing lines:"
        yield _fenced(f"==> {', '.join(diagnosis.where[:4])} <==\n{diagnosis.evidence}")
    for clues in inquest.clues[:_MOST_HOSTS]:
        if clues.kernel:
            lines = [line.text for line in clues.kernel[-_KERNEL_LINES:]]
            yield "The host's `dmesg` while it ran, which may tell of other jobs too:"
            yield _fenced("\n".join([f"==> {clues.host.label} <==", *lines]))


def _with_lines(found: Sequence[Diagnosis]) -> list[Diagnosis]:
    """A fate's last line is pdwizard's own, so one with no other has nothing to show."""
    return [one for one in found if "\n" in one.evidence or not one.id.startswith(OF_FATE)]


def _launch(case: Case) -> Iterator[str]:
    yield "Model and processes:"
    yield _fenced("\n".join([case.model, *_model_lines(case), "", *case.layout]))
    yield "Launch commands and variables, of one process in each role:"
    for label, lines in list(case.launches.items())[:_MOST_LAUNCHES]:
        yield _fenced(_as_shell(label, lines), "bash")


def _model_lines(case: Case) -> list[str]:
    configs = [weights.config for facts in case.facts.values() for weights in facts.weights.values() if weights.config]
    if not configs:
        return []
    lines = [f"{key}: {configs[0][key]}" for key in _MODEL_KEYS if key in configs[0]]
    quantization = configs[0].get("quantization_config")
    if isinstance(quantization, dict) and "quant_method" in quantization:
        lines.append(f"quant_method: {quantization['quant_method']}")
    return lines


def _as_shell(label: str, launch: Sequence[str]) -> str:
    """From the lines that a record keeps, since the preset may have changed since."""
    notes, sourced, variables, command = [f"# {label}"], [], [], []
    for line in launch:
        if line.startswith("runs: "):
            command.append(line.removeprefix("runs: "))
        elif line.startswith("--"):
            name, _space, value = line.partition(" ")
            command.append(f"{name} {_quoted(value, keeps_words=True)}".strip())
        elif _VARIABLE.match(line):
            name, _equals, value = line.partition("=")
            variables.append(f"export {name}={_quoted(value)}")
        elif line.startswith(("source ", "cd ")):
            sourced.append(line)
        elif line.startswith("unset "):
            variables.append(line)
        elif not line.startswith(("host: ", CONTAINER)):
            notes.append(f"# {line}")
    creation = [f"# {line}" for line in launch if line.startswith(CONTAINER)][-1:]
    return "\n".join([*notes, *creation, *sourced, *variables, " \\\n  ".join(command)])


def _quoted(value: str, *, keeps_words: bool = False) -> str:
    """A flag's list is several words, and `~` and `${run_dir}` stand as the preview has them."""
    if re.search(r"""["'\[;&|<>()*#\\`]""", value) or (" " in value and not keeps_words):
        return shlex.quote(value)
    return value


def _environment(case: Case, tracker: Tracker) -> Iterator[str]:
    hosts_with: dict[str, list[str]] = {}
    for host, facts in case.facts.items():
        hosts_with.setdefault(_versions(facts), []).append(host)
    blocks = [f"engine: {case.engine}\nhardware: {case.hardware}\ngathered by: pdwizard {__version__}"]
    blocks += [f"==> {', '.join(hosts)} <==\n{versions}" for versions, hosts in hosts_with.items()]
    yield _fenced("\n\n".join(blocks))
    for host, table in list(_tables(case).items())[:_MOST_HOSTS]:
        fence = _fenced(f"==> {host} <==\n{table}", most=_TABLE_CHARACTERS)
        yield f"<details>\n<summary>Device table</summary>\n\n{fence}\n\n</details>"
    if case.missing:
        yield "Not gathered:"
        yield _fenced("\n".join(case.missing))
    if tracker.collector:
        yield f"<!-- {_('Paste the output of `{command}` here.').format(command=tracker.collector)} -->"


def _versions(facts: ProcessFacts) -> str:
    return "\n".join(f"{name}: {number}" for name, number in versions_in(facts).items()) or "no version could be read"


def versions_in(facts: ProcessFacts) -> dict[str, str]:
    versions = dict(facts.software)
    if facts.python:
        of_engines = {name for engine in ENGINES.values() for name in engine.PACKAGES}
        packages = sorted(facts.python.packages.items())
        versions["Python"] = f"{facts.python.version} ({facts.python.machine})"
        versions |= {name: number for name, number in packages if name in of_engines or _PACKAGES.match(name)}
    if facts.program and facts.program.status == 0 and facts.program.text.strip():
        versions["program"] = facts.program.text.strip()
    return versions


def _tables(case: Case) -> dict[str, str]:
    """The troubled hosts' first."""
    tables = {}
    if case.inquest:
        tables = {clues.host.label: clues.table for clues in case.inquest.clues if clues.table}
    for host, facts in case.facts.items():
        if facts.devices_output:
            tables.setdefault(host, facts.devices_output.text)
    return tables


def _fenced(text: str, language: str = "text", *, most: int = _BLOCK_CHARACTERS) -> str:
    """The fence is longer than any in the text. A long text loses its middle, once it is masked."""
    text = "\n".join(masked(stripped(line)) for line in text.strip("\n").split("\n"))
    if len(text) > most:
        text = f"{text[: most // 2]}\n[… the bundle has the rest …]\n{text[-most // 2 :]}"
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(longest + 1, 3)
    return f"{fence}{language}\n{text}\n{fence}"
