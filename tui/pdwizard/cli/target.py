"""TARGET and its options, as a `Deployment` and its plan."""

import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from pdwizard.actions import records
from pdwizard.actions.hosts.connect import connect_all
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import LOCAL, Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import ROUTER, Preset
from pdwizard.base.run import Run
from pdwizard.base.spelling import as_known, loose
from pdwizard.base.validation import Key, validate
from pdwizard.checks import check_names
from pdwizard.console.steps import ask_trust
from pdwizard.engines import engine_named
from pdwizard.files.hosts import parse_hosts
from pdwizard.files.io import expand
from pdwizard.planning.edits import assign, assign_all
from pdwizard.store.deployments import open_deployment
from pdwizard.store.hostfiles import read_hostfile, with_hostfile
from pdwizard.store.locations import with_locations

_SITE = ("name", "ssh_port", "ssh_config", "model_path", "draft_path", "python", "nic", "source", "api_key")
_CONTAINER = ("container", "runtime", "image", "mounts", "container_options")


def is_file(word: str) -> bool:
    return "/" in word or word.endswith((".yaml", ".yml")) or os.path.isfile(word)


def read_run(workspace: Workspace, args: Namespace, name: str | None = None, *, ask_hosts: bool = True) -> Run:
    """By a deployment's name, or by its file, which also finds one that another machine started."""
    name = name or args.name
    if name in workspace.runs.names() or not is_file(name):
        run = workspace.runs.load(name)
        if args.ssh_config:
            workspace.runs.save(run := run.model_copy(update={"ssh_config": str(expand(args.ssh_config))}))
        return (records.latest(workspace, run) if ask_hosts else None) or run
    source, file = open_deployment(Path(name), workspace.catalog)
    deployment = source.deployment
    if args.ssh_config:
        deployment = deployment.model_copy(update={"ssh_config": str(expand(args.ssh_config))})
    with with_locations(workspace.catalog.recipe(deployment.preset).preset, file, deployment, [source]):
        plan = workspace.plan(deployment)
    with workspace.fleet(plan) as fleet:
        list(connect_all(fleet, plan.hosts, lambda _host: None, ask_trust))
        if found := records.latest(workspace, plan):
            return found
    message = _("its hosts have no record of a deployment named {name}").format(name=plan.name)
    raise InputError(message, where=name, fix=_("Log in as the user who started it, or start it with `pdwizard up`."))


def read_target(workspace: Workspace, args: Namespace) -> tuple[Deployment, Plan]:
    catalog, sources = workspace.catalog, []
    if is_file(args.target) and args.target not in catalog.recipes:
        source, file = open_deployment(Path(args.target), catalog)
        sources, deployment = [source], source.deployment
        preset = catalog.recipe(deployment.preset).preset
    else:
        preset = catalog.recipe(args.target).preset
        deployment, file = Deployment(preset=preset.id), catalog.files.get(preset.id)
        with with_locations(preset, file):
            engine_named(preset.engine, preset.id)
    if args.hostfile is not None:
        sources.append(read_hostfile(deployment, Path(args.hostfile), preset))
        deployment = sources[-1].deployment
    deployment = _with_options(preset, deployment, args)
    with with_locations(preset, file, deployment, sources):
        return deployment, workspace.plan(deployment)


def ignored(args: Namespace) -> list[str]:
    typed = validate(Deployment, {"preset": "", "ignore": args.ignore}, _option)
    return check_names(typed.ignore, "--ignore")


def read_site(args: Namespace) -> Deployment:
    """For `scan`, which has hosts but no preset."""
    site = Deployment(preset="")
    data = _site(site if args.hostfile is None else with_hostfile(site, Path(args.hostfile), None), args)
    return validate(Deployment, data | {"hosts": data["hosts"] or [LOCAL]}, _option)


def _site(deployment: Deployment, args: Namespace) -> dict[str, Any]:
    data: dict[str, Any] = deployment.model_dump()
    data |= {name: value for name in _SITE + _CONTAINER if (value := getattr(args, name, None)) is not None}
    if args.hosts is not None:
        data["hosts"] = parse_hosts(args.hosts, "--hosts")
        if not data["hosts"]:  # An empty shell variable must not mean "this machine".
            raise InputError(_("this is empty"), where="--hosts", fix=_("Name the hosts, or leave the option out."))
    data |= {name: str(expand(path)) for name in ("ssh_config", "playbook") if (path := getattr(args, name, None))}
    if not data["hosts"] and (
        data["image"] or not data["container"]
    ):  # On this machine, a relative path can only mean from here.
        for name in ("model_path", "draft_path", "python"):
            path = getattr(args, name, None)
            if path and not path.startswith(("/", "~")) and (name != "python" or "/" in path):
                data[name] = str(expand(path))
    return data


def _with_options(preset: Preset, deployment: Deployment, args: Namespace) -> Deployment:
    data = _site(deployment, args)
    data["ignore"] += ignored(args)
    for names, value in ((getattr(args, "with"), True), (args.without, False)):
        data["options"] |= {as_known(name, preset.options): value for name in names}
    workers = list(preset.roles.keys() - {ROUTER})
    for count in ("instances", "nodes", "processes", "program"):
        for text in getattr(args, count):
            match = re.fullmatch(r"(?:(.+)[=＝])?([^=＝]+)", text)
            if not match or not (role := match[1] or (workers[0] if len(workers) == 1 else None)):
                message = _("{text!r} is not ROLE={value}").format(
                    text=text, value="PATH" if count == "program" else "N"
                )
                raise InputError(
                    message,
                    where=f"--{count}",
                    fix=_("Write it like {example}.").format(
                        example="router=/opt/proxy.py" if count == "program" else "decode=2"
                    ),
                )
            here = count == "program" and not data["hosts"] and "/" in match[2] and match[2][0] not in "/~"
            data["roles"].setdefault(loose(role), {})[count] = str(expand(match[2])) if here else match[2]
    deployment = validate(Deployment, data, _option)
    deployment = assign_all(preset, deployment, args.set)
    for text in args.env:
        deployment = assign(preset, deployment, "env", text, "--env")
    return deployment


def _option(key: Key) -> str:
    name = str(key[-1] if key[0] == "roles" else key[0])
    return "--" + (name.removesuffix("s") if name in _CONTAINER else name).replace("_", "-")
