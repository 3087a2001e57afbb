"""Reads a finished set of processes for what cannot work, and for what the operator should know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import combinations

from pdwizard.base.deployment import Deployment, Host, is_loopback, is_wildcard
from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import _
from pdwizard.base.plan import Container, Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER, Recipe
from pdwizard.base.wording import ranges
from pdwizard.engines import engine_named, reference
from pdwizard.planning.containers import is_privileged

_EPHEMERAL_PORTS = range(32768, 61000)


def refuse_impossible(recipe: Recipe, processes: Sequence[Process]) -> None:
    for host in dict.fromkeys(process.host for process in processes):
        claims = [(process, port) for process in processes if process.host == host for port in process.listeners]
        for (first, one), (second, other) in combinations(claims, 2):
            if one.clashes(other.address, other.port):
                raise InputError(
                    _("port {port} on {host} is also taken by {rival}").format(
                        port=one.port, host=host.label, rival=f"{first.role}.{one.flag}"
                    ),
                    where=at_setting(second.role, other.flag),
                    fix=_("Give one of them another port."),
                )
    for process in () if recipe.preset.as_written else processes:
        if error := _over_lo(recipe, process):
            raise error


def _over_lo(recipe: Recipe, process: Process) -> InputError | None:
    on_lo = any(process.variables.get(name) == "lo" for name in recipe.hardware.nic_variables)
    if not (process.slot.nodes > 1 and on_lo and not is_loopback(process.host.fabric)):
        return None
    return InputError(
        _("{role} spans {nodes} nodes, which cannot reach each other over lo").format(
            role=process.role, nodes=process.slot.nodes
        ),
        where="nic",
        fix=_("Name the interface that joins the hosts, with --nic."),
    )


def script_faults(recipe: Recipe, processes: Sequence[Process]) -> Iterator[tuple[Process, str]]:
    """What a preset is refused for. An import stands as it was written, so that options can then mend it."""
    for process in processes if recipe.preset.as_written else ():
        if error := _over_lo(recipe, process):
            yield process, _("{problem}. {fix}").format(problem=error.message, fix=error.fix)
        if (cards := recipe.hardware.cards) and len(process.cards) < len(process.needs.cards):
            text = _("{name} is {value!r}, but {role} takes {count} cards on each node.")
            name, count = cards.visible_variable, len(process.needs.cards)
            yield process, text.format(name=name, value=process.variables.get(name), role=process.role, count=count)


def missing_parts(recipe: Recipe, processes: Sequence[Process]) -> tuple[str, ...]:
    """Only an import can be a part of a deployment."""
    if not recipe.preset.as_written:
        return ()
    roles = {process.role for process in processes}
    wanted = {SERVER} if SERVER in roles else {PREFILL, DECODE, ROUTER}
    missing = [_("its workers")] if roles == {ROUTER} else sorted(wanted - roles, reverse=True)
    for process in (process for process in processes if process.slot.serves and process.role != ROUTER):
        peers = [one for one in processes if one.role == process.role]
        ranks = {one.slot.rank for one in peers if one.slot.instance == process.slot.instance}
        absent = set(range(process.slot.nodes)) - ranks or engine_named(recipe.preset.engine).absent_ranks(peers)
        missing += [_("{role} rank {ranks}").format(role=process.role, ranks=ranges(absent))] if absent else []
    return tuple(dict.fromkeys(missing))


def warnings_for(
    recipe: Recipe, deployment: Deployment, options: Mapping[str, bool], processes: Sequence[Process]
) -> tuple[str, ...]:
    preset = recipe.preset
    settings = [setting for process in processes for setting in (*process.flags, *process.env)]
    changed = {setting.name for setting in settings if setting.given.origin == "operator"}
    missing = missing_parts(recipe, processes)
    part = _("This is only a part of a deployment, planned as it stands. It lacks: {parts}.")
    found = [
        *([part.format(parts=", ".join(missing))] if missing else ()),
        *(text for _process, text in script_faults(recipe, processes)),
        *_unused_answers(deployment, processes, " ".join(str(setting.given.value) for setting in settings)),
        *_card_warnings(recipe, processes),
        *(_(option.warning) for name, option in preset.options.items() if options[name] and option.warning),
        *(_(doubt.text) for doubt in preset.warnings if not changed.intersection(doubt.about)),
        *engine_named(preset.engine).warnings(processes),
        *_network_warnings(processes, keyed=bool(deployment.api_key)),
        *_unknown_flags(preset.engine, processes),
        *_not_numbers(preset.engine, processes),
    ]
    return tuple(dict.fromkeys(found))


def container_warnings(recipe: Recipe, containers: Mapping[Host, Container]) -> Iterator[str]:
    for container in containers.values():
        if cards := container.renumbered:
            text = _("The container gets the host's cards {cards} alone. Its flags and variables call them {inside}.")
            yield text.format(cards=ranges(cards), inside=ranges(range(len(cards))))
        asked_by_page = is_privileged(recipe.preset.container.options) and not recipe.preset.playbook
        if asked_by_page and is_privileged(container.options):
            yield _(
                "As on the vendor's page, the container is privileged: it can reach every card and device of its "
                "host. To try without: --container-option=--privileged=false"
            )


def _unused_answers(deployment: Deployment, processes: Sequence[Process], templates: str) -> Iterator[str]:
    used = {process.host for process in processes}
    if spare := [host.label for host in deployment.hosts if host not in used]:
        yield _("Not used: {hosts}. Raise the number of instances or nodes to use more hosts.").format(
            hosts=", ".join(spare)
        )
    for name in ("model_path", "draft_path", "nic"):
        if getattr(deployment, name) and "${" + name + "}" not in templates:
            yield _("The {name} that you gave has no effect: no flag or variable here uses it.").format(name=name)


def _unknown_flags(engine: str, processes: Sequence[Process]) -> Iterator[str]:
    """Those that the operator typed and no known version has. Only the host can say for sure, so they pass."""
    known = reference.names(engine)
    workers = (process for process in processes if process.role != ROUTER)
    typed = (flag.name for process in workers for flag in process.written_flags if flag.given.origin == "operator")
    for name in dict.fromkeys(typed) if known else ():
        if name not in known and name.partition(".")[0] not in known:
            close = get_close_matches(name, {*known.values(), *(one for one in known if one.startswith("no-"))}, n=1)
            if "." not in name and (ends := {one.rpartition(".")[2].lower(): one for one in known if "." in one}):
                close = [ends[end] for end in get_close_matches(name.lower(), ends, n=1)]
            guess = " " + _("Did you mean {name}?").format(name=close[0]) if close else ""
            text = _("{name} is not in the flag reference of {engine}.{guess} It is passed on as you wrote it.")
            yield text.format(name=name, engine=engine, guess=guess)


def _not_numbers(engine: str, processes: Sequence[Process]) -> Iterator[str]:
    """Engines convert some values themselves, such as `32k` and `auto`, so only plain words are doubted."""
    for flag in (flag for one in processes if one.role != ROUTER for flag in one.written_flags):
        forms = reference.forms(engine, flag.name) if flag.given.origin == "operator" and flag.words else ()
        numeric = forms and all((form.usual_type or form.type) in ("int", "float") for form in forms)
        if numeric and not re.match(r"[-+]?\.?[0-9]|(auto|all|inf|None)$", flag.text):
            yield _("{name} takes a number, and {value!r} is not one.").format(name=flag.name, value=flag.text)


def _card_warnings(recipe: Recipe, processes: Sequence[Process]) -> Iterator[str]:
    if not (cards := recipe.hardware.cards):
        return
    for process in processes:
        nodes, used = process.slot.nodes, sum(len(one.cards) for one in processes if one.host == process.host)
        if nodes > 1 and used < cards.per_host:
            share = _("half their cards") if used * 2 == cards.per_host else _("some of their cards")
            yield _(
                "One {role} instance spans {nodes} nodes and leaves {share} idle: it uses {used} of {total} on each."
            ).format(role=process.role, nodes=nodes, share=share, used=used, total=cards.per_host)


def _network_warnings(processes: Sequence[Process], *, keyed: bool) -> Iterator[str]:
    router = next((process for process in processes if process.role == ROUTER), None)
    hosts = list(dict.fromkeys(process.host for process in processes))
    if not all(is_loopback(host.fabric) for host in hosts) or len({host.fabric for host in hosts}) < len(hosts):
        for host in hosts if len(hosts) > 1 else ():
            if is_loopback(host.fabric) or sum(other.fabric == host.fabric for other in hosts) > 1:
                yield _("Other hosts may not reach {host} at {address}. Write it as HOST=FABRIC_ADDRESS.").format(
                    host=host.label, address=host.fabric
                )
    for process in processes:
        local_only = is_loopback(process.needs.http.address) and not is_loopback(process.host.fabric)
        if local_only and process.slot.serves and (router is None or router is process or router.host != process.host):
            yield _(
                "{role} listens on {address}, so no other machine can reach it. Set {role}.host to open it."
            ).format(role=process.role, address=process.needs.http.address)
    if ports := sorted({port.port for one in processes for port in one.listeners if port.port in _EPHEMERAL_PORTS}):
        yield _("Linux may lend {ports} to an outgoing connection at any time. Ports below 32768 are safer.").format(
            ports=ranges(ports).replace(",", ", ")
        )
    if any(process.has("api-key") for process in processes):
        yield _("SGLang takes its API key only as a flag, so other users of a host can read it with `ps`.")
    if not keyed and any(is_wildcard(process.needs.http.address) for process in processes):
        yield _("The servers listen on all interfaces with no API key: anyone who reaches the hosts can use them.")
