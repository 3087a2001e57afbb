"""From the plan's processes to the files that `ansible-playbook` is given."""

import difflib
import json
import re
import shlex
from collections.abc import Mapping, Sequence

import yaml

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import _
from pdwizard.base.plan import Playbook, Process
from pdwizard.base.preset import ROUTER, Recipe
from pdwizard.engines.omni.inventory import PORT_FLAGS, inventory_text, name_of
from pdwizard.engines.omni.patch import SCRIPTS, Layout

_PLAIN = re.compile(r"(?a)[\w./:@,+=-]*")


def playbook(recipe: Recipe, deployment: Deployment, processes: Sequence[Process]) -> Playbook:
    preset = recipe.preset
    layout = Layout(recipe.playbook, str(deployment.playbook)) if recipe.playbook is not None else None
    block = layout.environment if layout else preset.env
    _refuse_shell(processes, layout.environment if layout else {})
    _refuse_idle(processes, block)
    shared = {key: _only(key, {process.variables.get(key) for process in processes}) for key in block}
    environment = {key: value for key, value in shared.items() if value is not None}
    patched, diff = None, ""
    if layout and recipe.playbook:
        exports = {role: _exports([one for one in processes if one.role == role], block) for role in SCRIPTS}
        patched = layout.patched(environment, exports)
        before, after = recipe.playbook.splitlines(), patched.splitlines()
        diff = "\n".join(
            difflib.unified_diff(before, after, str(deployment.playbook), "playbook.yml", n=1, lineterm="")
        )
    published = sum(role.instances * role.nodes for name, role in preset.roles.items() if name != ROUTER)
    flat = published == len({one.host for one in processes if one.role != ROUTER}) == 2
    return Playbook(
        inventory=inventory_text(processes, flat=flat and not (layout and layout.needs_groups)),
        connection=_connection(deployment, processes),
        patched=patched,
        diff=diff,
        wanted={one.place: _created_with(one, environment) for one in processes},
    )


def _refuse_shell(processes: Sequence[Process], theirs: Mapping[str, str]) -> None:
    for process in processes:
        for name, value in process.variables.items():
            if value != theirs.get(name) and not _PLAIN.fullmatch(value):
                raise InputError(
                    _("the playbook puts {value!r} into shell commands without quotes").format(value=value),
                    where=at_setting(process.role, name),
                    fix=_("Use only letters, digits and _ . / : @ , + = -, with no ~. Or edit the playbook itself."),
                )


def _refuse_idle(processes: Sequence[Process], block: Mapping[str, object]) -> None:
    for key in (key for process in processes for key in process.unset if key in block):
        message = _("a key of the playbook's environment block cannot be unset")
        raise InputError(message, where=key, fix=_("Give it a value, or remove it from the playbook."))
    for name, default in PORT_FLAGS.items():
        _only(name, {one.flag(name) or str(default) for one in processes if one.role != ROUTER})


def _only(key: str, values: set[str | None]) -> str | None:
    if len(values) > 1:
        message = _("the playbook has one value of it for all hosts")
        raise InputError(message, where=key, fix=_("Give it once, without a role or a host."))
    return values.pop()


def _exports(processes: Sequence[Process], block: Mapping[str, object]) -> dict[str, str | None]:
    exports: dict[str, str | None] = {}
    for name in (variable.name for variable in processes[0].env if variable.name not in block):
        values = {name_of(process.slot): process.variables.get(name) for process in processes}
        same = len(set(values.values())) == 1
        exports[name] = (
            processes[0].variables.get(name) if same else f"{{{{ {json.dumps(values)}[inventory_hostname] }}}}"
        )
    return exports


def _created_with(process: Process, environment: Mapping[str, str]) -> tuple[str, ...]:
    facts = [f"image={environment['DOCKER_IMAGE_ID']}"]
    facts += [
        f"mount={environment[key].rstrip('/')}"
        for key in ("LOG_PATH", "MODEL_PATH", "SCRIPTS_PATH")
        if key in environment
    ]
    facts.append(f"env=LOG_PATH={environment['LOG_PATH']}")
    return (*facts, f"env=PROXY_NODE_PORT={process.needs.http.port}") if process.role == ROUTER else tuple(facts)


def _connection(deployment: Deployment, processes: Sequence[Process]) -> str:
    """The playbook takes ansible_host for the fabric address, so the SSH name has to come another way."""
    hosts = {name_of(process.slot): process.host for process in processes}
    options = ["-o", "StrictHostKeyChecking=yes", *(["-F", deployment.ssh_config] if deployment.ssh_config else [])]
    ports = {name: port for name, host in hosts.items() if (port := host.port or deployment.ssh_port)}
    variables = {
        "pdwizard_hosts": {name: host.name for name, host in hosts.items()},
        "pdwizard_ports": {name: f"-o Port={port}" for name, port in ports.items()},
        "pdwizard_options": _Unsafe(shlex.join(options)),
        "ansible_ssh_host": "{{ pdwizard_hosts[inventory_hostname] }}",
        "ansible_ssh_common_args": "{{ pdwizard_options }} {{ pdwizard_ports.get(inventory_hostname, '') }}",
    }
    return yaml.dump(variables, Dumper=_Dumper, sort_keys=False, width=1000, allow_unicode=True)


class _Unsafe(str):
    """Text that Ansible must not read as a template."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Unsafe, lambda dumper, text: dumper.represent_scalar("!unsafe", str(text)))
