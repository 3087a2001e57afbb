"""Launch scripts as a deployment."""

import posixpath
import re
from collections.abc import Sequence
from typing import Any

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import ROUTER, Preset, Recipe
from pdwizard.base.validation import validate
from pdwizard.bash.trace import HOME
from pdwizard.engines import engine_named
from pdwizard.importing import site
from pdwizard.importing.flags import flags_of
from pdwizard.importing.layout import Placed, lay_out, spread, with_logins
from pdwizard.importing.outcome import Findings, Given, Imported
from pdwizard.importing.readings import Readings
from pdwizard.importing.roles import Roles, path
from pdwizard.importing.server import Server, completed, without_secrets
from pdwizard.planning.build import build_plan


def from_scripts(given: Given) -> Imported:
    findings = Findings()
    readings = Readings(given, findings)
    unknowns = readings.unknowns
    servers = [Server(one, flags_of(one, unknowns, findings), one.env) for one in readings.launches()]
    servers = [without_secrets(server, unknowns, findings) for server in servers]
    servers = [completed(one, given, unknowns, findings) for one in spread(servers, given.hosts, unknowns, findings)]
    servers = [site.with_folder(server, given, readings, findings) for server in servers]
    for server in servers:
        if server.launch.started.engine != servers[0].launch.started.engine:
            message = _("this server is not part of the same deployment as the others")
            raise InputError(message, where=str(server.launch.place), fix=_("Import one launch at a time."))
    options = site.options_of(servers, given, readings, findings)
    placed, hosts = lay_out(servers, given.hosts)
    hosts = with_logins(placed, hosts)
    hardware = site.hardware_of(servers, given, "\n".join(readings.texts.values()), findings)
    answers = _hosts(placed, hosts, findings) | site.container_of(servers, findings)
    answers |= {"name": given.name, "api_key": next(filter(None, (server.api_key for server in servers)), None)}
    facts, named = _facts(placed, given.hardware[hardware].nic_variables)
    findings.notes = [
        note._replace(text=readings.shown(note.text, 200 if note.kind == "left out" else 2000))
        for note in findings.notes
    ]
    facts |= {
        "format": 1,
        "id": given.name,
        "hardware": hardware,
        "engine_version": _("(the script names no version)"),
        "source": _("imported from {files}").format(files=", ".join(map(posixpath.basename, readings.texts))),
        "tested": _("pdwizard read this launch from a script, and has not run it."),
        "as_written": True,
        "options": options,
        "warnings": [
            {"text": f"{posixpath.basename(note.place)}: {note.text}" if note.place else note.text}
            for note in findings.notes
            if note.kind in ("fault", "warning", "kept")
        ],
    }
    roles = Roles(placed, hosts, named)

    def attempt(*, portable: bool = False, wired: bool = False) -> tuple[Deployment, object]:
        data = answers | {"preset": facts | roles.data(portable=portable, wired=wired)}
        deployment = validate(Deployment, data, lambda key: ".".join(map(str, key[-3:])))
        return deployment, _launches(_plan(deployment, given, len(hosts)))

    try:
        literal, wanted = attempt()
    except InputError as error:
        error.where = _line_of(error.where, placed)
        raise
    for wired in (True, False) if len(placed) > 1 and None not in hosts else ():
        try:
            if placed[-1].role == ROUTER or not wired:
                deployment, launches = attempt(portable=len(hosts) > 1, wired=wired)
                if launches == wanted:
                    return Imported(deployment, findings)
        except InputError:
            continue
    return Imported(literal, findings)


def _hosts(placed: Sequence[Placed], hosts: Sequence[Host | None], findings: Findings) -> dict[str, Any]:
    count = max((one.host + 1 for one in placed if one.role != ROUTER), default=1)
    if None in hosts:
        firsts = [next(one for one in placed if one.host == number) for number in range(count)]
        order = ", ".join(f"{one.role} ({one.server.launch.place.key})" for one in firsts)
        findings.add(
            "assumed", "", _("the hosts are not named: give --hosts in this order: {order}").format(order=order)
        )
        return {}
    ports = {host.port for host in hosts if host}
    port = ports.pop() if len(ports) == 1 else None  # It then holds for other hosts too.
    hosts = [host and host.model_copy(update={"port": None}) for host in hosts] if port else hosts
    router = {ROUTER: {"host": hosts[placed[-1].host]}} if placed[-1].role == ROUTER and placed[-1].host else {}
    named = [host for host in hosts[:count] if host and not (host.is_local and count == 1)]
    return {"hosts": named, "roles": router, "ssh_port": port}


def _facts(placed: Sequence[Placed], nic_variables: Sequence[str]) -> tuple[dict[str, Any], dict[str, tuple[str, str]]]:
    """The preset's own keys, and the values that its placeholders then stand for."""
    first = placed[0].server
    engine = engine_named(first.launch.started.engine)
    model, draft = first.text(engine.MODEL_FLAG), first.text("speculative-draft-model-path")
    nic = next(filter(None, map(first.env.get, nic_variables)), "")
    title = re.sub("[\ud800-\udfff]", "", posixpath.basename(model.rstrip("/"))) or placed[0].role
    facts = {"engine": engine.NAME, "model": title.removesuffix(".gguf"), "model_path": "-"}
    named: dict[str, tuple[str, str]] = {}
    for key, names, value, pattern in (
        ("model_path", [engine.MODEL_FLAG], model, f"{HOME}?[^\ud800-\udfff]+"),
        ("draft_path", ["speculative-draft-model-path"], draft, f"{HOME}?/[^\ud800-\udfff]*"),
        ("nic", [name for name in first.env if name.endswith("_SOCKET_IFNAME")], nic, r"[\w.:@-]{1,32}"),
    ):
        if re.fullmatch(pattern, value):
            facts[key] = path(value)
            named |= dict.fromkeys(names, (value, f"${{{key}}}"))
    return facts, named


def _plan(deployment: Deployment, given: Given, count: int) -> Plan:
    preset = deployment.preset
    assert isinstance(preset, Preset)
    hooks = {name: text for recipe in given.recipes.values() for name, text in recipe.hooks.items()}
    hosts = deployment.hosts or [Host(name=f"host{number + 1}") for number in range(count)]
    recipe = Recipe(preset=preset, hardware=given.hardware[preset.hardware], hooks=hooks)
    return build_plan(recipe, deployment.model_copy(update={"hosts": hosts}))


def _launches(plan: Plan) -> object:
    def flags(argv: list[str]) -> list[str]:
        return sorted("\0".join(argv).split("\0--"))

    return [(process.host, flags(process.argv), process.variables) for process in plan.processes]


def _line_of(where: str, placed: Sequence[Placed]) -> str:
    """The planner names a role and a flag. The script's line is the place to mend."""
    parts = where.split(".")
    launch = next((one for one in reversed(placed) if one.role in parts), placed[0]).server.launch
    return f"{launch.lines.get(parts[-1], launch.place)}: {parts[-1]}"
