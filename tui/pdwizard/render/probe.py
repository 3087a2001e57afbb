"""The one read-only script that gathers a host's facts."""

import json
from collections.abc import Iterable, Sequence
from functools import cache

from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import ROUTER, Operators
from pdwizard.base.settings import Word
from pdwizard.engines import engine_named
from pdwizard.render import container
from pdwizard.render.agent import picking_python
from pdwizard.render.control import DEVICE_COMMANDS
from pdwizard.render.launchers import scripts_of
from pdwizard.render.process import environment, flag_words
from pdwizard.render.quoting import call, framed, leased, quote, quote_word, shipped

SURVEY = "scan"
"""The scope of a scan's device facts. Each interpreter that it finds has a scope of its own."""
MODEL = "model"
"""The name, in that scope, of the folder or GGUF file that the scan was asked to read."""

# On a cold Arm host, each import of torch can take most of a minute.
_IMPORT_SECONDS = 90
_WEIGHTS_SECONDS = 60
PARSER_SECONDS = 240
_MOST_CHIPS = 16
_PROGRAMS = ("addresses", "imports", "operators", "packages", "weights")
_VARIABLES = ("HCCL_LOGIC_SUPERPOD_ID", "HCCL_INTER_HCCS_DISABLE", "LD_PRELOAD")
_FIRST_PYTHON = '"${pythons[0]}"'


def _library() -> str:
    return shipped("report.sh") + shipped("room.sh") + shipped("probe.sh")


@cache
def _assignment(program: str) -> str:
    source = shipped(f"{program}.py")
    return f"{program}_py={quote(source)}"


def _script(*lines: str) -> str:
    """Carries only the Python programs that are called."""
    body = "\n".join(lines)
    library = _library()
    programs = [_assignment(name) for name in _PROGRAMS if f"{name}_py" in library + body]
    return leased("\n".join([library, *programs, body, "collect", "exit 0"]))


def _own_address(host: Host) -> str:
    return "meanwhile fact host fabric quickly 5 getent ahosts " + quote(host.fabric)


def _environment(process: Process) -> str:
    """A sourced file may leave options on that would end the probe, or trace it into the facts."""
    return environment(process) + "\nset +euvx +o pipefail"


def probe_script(plan: Plan, host: Host, *, in_ours: bool = False) -> str:
    """Reads what the checks need of a host. `in_ours` says that the plan's own container is running already."""
    return _entered(plan, host, _facts_script(plan, host), in_ours)


def parser_script(plan: Plan, process: Process, *, in_ours: bool = False) -> str:
    """Asks a Python program what flags it takes. Importing an engine is slow, so the answer is worth keeping."""
    asked = call(process.python, "-B", "-c", shipped("options.py"), process.needs.program.name)
    lines = [_library(), "run_dir=/nonexistent rdma_devices=", "missing() { :; }", _environment(process)]
    lines.append(f"meanwhile {call('fact', process.id)} options limited {PARSER_SECONDS} {asked}")
    return _entered(plan, process.host, leased("\n".join([*lines, "collect", "exit 0"])), in_ours)


def _entered(plan: Plan, host: Host, script: str, in_ours: bool) -> str:
    """In the host's container. One that is still to be created is stood in for by a throwaway with read-only mounts."""
    places = list(dict.fromkeys(process.place for process in plan.on(host)))
    if not places[0].container:
        return script
    script = shipped("settle.sh") + script  # An image can have a BASH_ENV of its own.
    lines = [shipped("report.sh"), shipped("container_probe.sh")]
    lines += [call("pd_report", f"state:{place.container}", "pd_describe", place.container) for place in places]
    for place, test in scripts_of(plan).reuse_tests(places).items():
        lines.append(f"pd_report {quote(f'fits:{place.container}')} {test}")
    run = container.enter(places[0], script)
    if plan.image:
        lines += _image_probes(plan, host, plan.image)
    if plan.creates_containers:  # Their run folder is the host's own.
        lines.append(shipped("room.sh"))
        lines += ['pd_report disk free_space "$runs_folder"', 'pd_report closed show_closed "$runs_folder"']
    if plan.image and not in_ours:
        lines.append("pd_report throwaway :")
        run = f"pd_run {quote(plan.image)} --rm --interactive -- -s < <(pd_feed {quote(framed(script))})"
    lines += [f'{{ said=$({run} 2>&1 >&4); }} 4>&1 || pd_report refusal echo "$said"', "exit 0"]
    return container.outside(places[0], "", *lines)


def _image_probes(plan: Plan, host: Host, image: str) -> list[str]:
    asked = plan.containers[host].asked
    return [
        """pd_report images "$runtime" images --format '{{.Repository}}:{{.Tag}}'""",
        f"""pd_report image "$runtime" image inspect --format '{{{{.Id}}}}' {quote(image)} || exit 0""",
        *(call("pd_report", f"mount:{number}", "ls", "-dL", path) for number, path in enumerate(asked)),
        "read_only=yes",
        *container.options(plan, host),
        'pd_report options printf "%s\\n" "${options[@]}"',
    ]


def _network_probes(plan: Plan, host: Host) -> list[str]:
    lines = [_own_address(host), "meanwhile fact host addresses " + call("list_addresses", plan.on(host)[0].python)]
    if plan.uses_npu_network:
        lines += [f"meanwhile fact host hccn:{chip} ask_hccn {chip}" for chip in range(_MOST_CHIPS)]
        lines.append("meanwhile fact host pod ask_super_pod")
    return lines


def fabric_script(plan: Plan, host: Host) -> str:
    """What a fabric test must know first: the interfaces, the cards' addresses, and whether the cards are in use."""
    lines = _network_probes(plan, host)
    if cards := plan.hardware.cards:
        lines.append(f"meanwhile fact {SURVEY} devices device_tool {DEVICE_COMMANDS[cards.tool]}")
    return _script(*lines)


def _facts_script(plan: Plan, host: Host) -> str:
    lines = _network_probes(plan, host)
    for peer, port in plan.calls_from(host):
        lines.append("meanwhile " + call("fact", "host", f"reach:{peer.label}:{port}", "knock", peer.fabric, port))
    probed = [process for process in plan.on(host) if plan.probed_as(process) is process]
    for number, process in enumerate(probed):
        body = "\n".join(_process_probe(plan, process))
        lines += [f"probe_{number}() {{\n{body}\n}}", f"meanwhile probe_{number}"]
    return _script(*lines)


def _process_probe(plan: Plan, process: Process) -> Iterable[str]:
    fact = call("fact", process.id)
    hardware = plan.hardware
    yield "slow_facts=() run_dir=/nonexistent rdma_devices="
    yield f'missing() {{ {fact} missing echo "$1"; }}'
    yield _environment(process)
    visible = [hardware.cards.visible_variable] if hardware.cards else []
    limit = filter(None, [engine_named(plan.preset.engine).LOAD_LIMIT_VARIABLE])
    yield f"{fact} variables " + call("show_variables", *visible, *limit, *_VARIABLES)
    if process.tuning:
        yield f"{fact} untunable " + call("show_unwritable", *process.tuning)
    for name, command in _program_probes(plan, process):
        yield f"meanwhile {fact} {quote(name)} {command}"
    if process.cards and hardware.cards:
        yield f"meanwhile {fact} devices device_tool {DEVICE_COMMANDS[hardware.cards.tool]}"
        yield f"meanwhile {fact} versions show_versions"
        yield f"{fact} nodes list_device_nodes"
    yield "collect"


def _program_probes(plan: Plan, process: Process) -> Iterable[tuple[str, str]]:
    if process.needs.program.kind == "binary":
        return _binary_probes(plan, process)
    return _python_probes(plan, process)


def _binary_probes(plan: Plan, process: Process) -> Iterable[tuple[str, str]]:
    yield "program", "limited 30 " + call(*process.command, "--version")
    yield "options", "limited 30 " + call(*process.command, "--help")
    yield from _weights_probes(plan, process)


def _weights_probes(plan: Plan, process: Process) -> Iterable[tuple[str, str]]:
    python = call(process.python, "-B", "-c")
    engine = engine_named(plan.preset.engine)
    asked = call(process.needs.package, json.dumps({"passages": engine.PASSAGES, "library": engine.HAS_MODEL_LIBRARY}))
    for flag in process.needs.weights:
        path = call(*flag.words or ())
        if process.needs.gguf:
            yield f"gguf:{flag.name}", f"show_gguf {path}"
        else:
            yield f"folder:{flag.name}", f"list_folder {path}"
            yield f"weights:{flag.name}", f'limited {_WEIGHTS_SECONDS} {python} "$weights_py" {path} {asked}'


def _python_probes(plan: Plan, process: Process) -> Iterable[tuple[str, str]]:
    python = call(process.python, "-B", "-c")
    program = process.needs.program
    yield "python", f'limited 20 {python} "$packages_py" {quote(program.package) if program.package else ""}'
    if program.kind == "script" and not program.files:
        yield "program", call("ls", "-L", "--", program.name)
    if program.survey:
        words = " ".join([call(program.survey, *program.arguments), *flag_words(process)])
        yield "survey", f"limited 20 {python} {words}"
    yield from _weights_probes(plan, process)
    if process.role == ROUTER:
        return
    if plan.hardware.operators:
        asked = _operator_words(plan, process, plan.hardware.operators)
        yield "operators", f'limited 20 {python} "$operators_py" {call(*asked)}'
    for name in (*plan.hardware.imports, *process.needs.imports):
        yield (
            f"import:{name}",
            f'limited {_IMPORT_SECONDS} {python} "$imports_py" {call(*_loaded_first(plan, name), name)}',
        )


def _operator_words(plan: Plan, process: Process, wanted: Operators) -> list[str]:
    """The model's type is not known yet, so the operators of every type are looked for."""
    packages = engine_named(plan.preset.engine).operator_packages(process)
    by_type = wanted.by_engine.get(plan.preset.engine, {})
    return [wanted.chip, *packages, "--", *(name for names in by_type.values() for name in names)]


def _loaded_first(plan: Plan, name: str) -> list[str]:
    """An engine has torch and its plugin before any other module, and triton-ascend's backend may count on that."""
    plugin = plan.hardware.torch_plugin
    if plugin is None or name.endswith(".so"):
        return []
    if name == plugin:
        return ["torch"]
    return ["torch", plugin]


def _model_probes(path: str) -> Iterable[str]:
    word = quote_word(Word.path(path))
    if path.endswith(".gguf"):
        yield f"meanwhile fact {SURVEY} gguf:{MODEL} show_gguf {word}"
        return
    yield f"meanwhile fact {SURVEY} folder:{MODEL} list_folder {word}"
    python = f'{_FIRST_PYTHON} -B -c "$weights_py"'
    yield f"meanwhile fact {SURVEY} weights:{MODEL} limited {_WEIGHTS_SECONDS} {python} {word} ''"


def model_script(path: str, pythons: Sequence[Word]) -> str:
    """Reads one folder or GGUF file, as a scan does."""
    return _script(picking_python(pythons), 'pythons=("$python")', *_model_probes(path))


def _device_probes() -> list[str]:
    return [f"tool_fact {tool} {SURVEY} devices device_tool {command}" for tool, command in DEVICE_COMMANDS.items()]


def cards_script() -> str:
    """The quick part of a scan: the cards, and what every probe reads, such as the ports."""
    return _script(*_device_probes())


def scan_script(
    host: Host, python: str | None, modules: Iterable[str], programs: Iterable[str], model_path: str | None = None
) -> str:
    """Reads a host without a plan. `modules` and `programs` are the engines' names to look for."""
    first_choice = [Word.path(python)] if python else []
    lines = [
        shipped("survey.sh"),
        call("fact", "host", "programs", "find_programs", *programs),
        _own_address(host),
        call("find_pythons", *first_choice),
        f"meanwhile fact host addresses list_addresses {_FIRST_PYTHON}",
        *_device_probes(),
    ]
    lines.append(f"tool_fact npu-smi {SURVEY} board device_tool npu-smi info -t board -i 0")
    lines.append(f"meanwhile fact {SURVEY} versions show_versions")
    if model_path:
        lines += _model_probes(model_path)
    lines.append(call("ask_pythons", *modules))
    return _script(*lines)
