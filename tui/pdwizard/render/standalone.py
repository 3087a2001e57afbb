"""A folder that launches a plan with bash and ssh alone."""

from pdwizard.base import run
from pdwizard.base.deployment import Host
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import ROUTER
from pdwizard.engines import engine_named
from pdwizard.render.control import CHAT_PATH, chat_request, curl_line
from pdwizard.render.launchers import scripts_of
from pdwizard.render.process import host_files
from pdwizard.render.quoting import call, quote, shipped
from pdwizard.render.readme import readme


def standalone_files(plan: Plan) -> dict[str, str]:
    files = {name: shipped(name) for name in ("run.sh", "stop.sh")}
    files |= {"plan.sh": _plan_script(plan), "README.txt": _readme(plan), "scripts/settle.sh": shipped("settle.sh")}
    files |= scripts_of(plan).local_files()
    for place in plan.places:
        files |= {f"scripts/{name}": text for name, text in host_files(plan, place).items()}
        if place.container:
            files["scripts/container.sh"] = shipped("container.sh")
    return files


def _shell_on(plan: Plan, host: Host) -> str:
    if host.is_local:
        return "bash -s"
    words = ["ssh"]
    for option, value in (("-F", plan.ssh_config), ("-p", host.port or plan.ssh_port), ("-l", host.user)):
        if value:
            words += [option, str(value)]
    return f'{call(*words)} "${{ssh_opts[@]}}" -- {quote(host.name)} bash -s'


def _table(name: str, rows: dict[str, str]) -> str:
    return "\n".join([f"declare -A {name}=(", *(f'  ["{key}"]={quote(text)}' for key, text in rows.items()), ")"])


def _switch(name: str, is_on: bool) -> str:
    if is_on:
        return f"{name}=yes"
    return f"{name}=''"


def _key_variable(source: str) -> str:
    """The variable from which `run.sh` takes the API key, unless the hosts have it in a file."""
    kind, _colon, name = source.partition(":")
    if kind not in ("env", "prompt"):
        return ""
    return name or "PDWIZARD_API_KEY"


def _plan_script(plan: Plan) -> str:
    engine = engine_named(plan.preset.engine)
    scripts = scripts_of(plan)
    entry = plan.entry
    model = plan.processes[0].needs.model_name
    heads = [process for process in plan.processes if process.slot.serves]
    source = plan.answers.api_key or ""
    places = {place.title: place for place in plan.places}
    lines = [
        "# shellcheck shell=bash disable=SC2034",
        "# What runs where. Read by run.sh and stop.sh.",
        f"name={quote(plan.name)}",
        f"hosts=({call(*places)})",
        f"workers=({call(*(process.id for process in plan.processes if process.role != ROUTER))})",
        f"routers=({call(*(process.id for process in plan.processes if process.role == ROUTER))})",
        f"introduced=({call(*(process.id for process in plan.processes if process.needs.program.introduction))})",
        f"entry={quote(entry.id)}",
        _switch("playbook", scripts.PLAYS),
        _switch("own_containers", plan.creates_containers),
        _table("host_of", {process.id: process.place.title for process in plan.processes}),
        _table("processes_on", {key: " ".join(p.id for p in plan.inside(place)) for key, place in places.items()}),
        _table("files_on", {key: " ".join(host_files(plan, place)) for key, place in places.items()}),
        _table("container_on", {key: place.container or "" for key, place in places.items()}),
        _table("runtime_on", {key: place.runtime or "" for key, place in places.items()}),
        _table("prepare_on", {key: scripts.preparation(place) for key, place in places.items() if plan.image}),
        "# Only the first node of an instance answers for it.",
        _table("address_of", {head.id: head.needs.http.from_host for head in heads}),
        _table("port_of", {head.id: str(head.needs.http.port) for head in heads}),
        _table("health_of", {head.id: head.needs.health for head in heads}),
        f"fatal_lines={quote(engine.FATAL)}",
        f"chat_path={quote(CHAT_PATH)}",
        f"chat_request={quote(chat_request(model))}",
        f"on_topic={quote(run.ON_TOPIC)}",
        f"text_keys=({call(*run.TEXT_KEYS)})",
        f"blank={quote(run.BLANK)}",
        f"launch_seconds={run.LAUNCH_SECONDS}",
        f"answer_seconds={run.ANSWER_SECONDS}",
        f"refusal_seconds={run.REFUSAL_SECONDS}",
        f"keyless_seconds={run.KEYLESS_SECONDS}",
        f"silence_seconds={run.SILENCE_SECONDS}",
        f"endpoint={quote(entry.url)}",
        f"curl_line={quote(curl_line(entry.url, model, keyed=bool(source)))}",
        _switch("keyed", bool(source)),
        f"key_variable={quote(_key_variable(source))}",
        "",
        'eval "ssh_opts=(${SSH_OPTS:-})" # Read as a command line, so that its quotes work.',
        "ssh_opts+=(-T)",
        "",
        "shell_on() {",
        "  case $1 in",
        *(f"    {quote(key)}) {_shell_on(plan, place)} ;;" for key, place in places.items()),
        "  esac",
        "}",
        "",
        shipped("remote.sh"),
        shipped("reply.sh"),
    ]
    return "\n".join(lines)


def _readme(plan: Plan) -> str:
    usage = _(
        "./run.sh    starts the workers, then the router, and waits for an answer\n"
        "./stop.sh   stops what run.sh started\n"
        "plan.sh     what runs where\n"
        "scripts/    what is copied to the hosts and run there\n\n"
        "SSH_OPTS is passed on to ssh. TIMEOUT is the seconds to wait (3600). KEEP=1 leaves a failed launch running.\n"
        "The scripts do not check the hosts first; `pdwizard check` does."
    )
    return readme(plan, usage)
