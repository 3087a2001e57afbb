"""The questions of the Hosts step, asked alike by the wizard and by `--plain`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pdwizard.base.deployment import LOCAL, Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import SERVER, Recipe
from pdwizard.base.validation import validate
from pdwizard.engines import engine_named
from pdwizard.files.hosts import parse_hosts
from pdwizard.files.io import expand
from pdwizard.planning.build import sketch
from pdwizard.planning.sizes import sizes
from pdwizard.store.hostfiles import with_hostfile

HostSource = Literal["typed", "file", "local"]


@dataclass(frozen=True)
class Question:
    """`key` is a dotted path into the deployment. An empty answer means `default`."""

    key: str
    label: str
    help: str
    value: str | bool
    default: str = ""


def host_sources() -> dict[HostSource, str]:
    return {"typed": _("Typed list"), "file": _("Hostfile"), "local": _("This machine")}


def host_help(source: HostSource) -> str:
    return {
        "typed": _("In order, prefill first: [USER@]HOST[:PORT][=FABRIC_ADDRESS], with commas between."),
        "file": _("A file on this machine with one host on each line, prefill first; or an Ansible inventory."),
        "local": _("Runs here, without SSH."),
    }[source]


def _given(deployment: Deployment, key: str) -> str:
    *parents, name = key.split(".")
    return str(getattr(deployment.roles.get(parents[1]) if parents else deployment, name, None) or "")


def size_questions(recipe: Recipe, deployment: Deployment) -> list[Question]:
    helps = {
        "instances": (_("{role} instances"), _("Copies of {role}, each on its own hosts. The router shares the load.")),
        "nodes": (
            _("{role} nodes"),
            _("Hosts that one {role} instance spans. Its parallel size is divided among them."),
        ),
    }
    return [
        Question(
            f"roles.{role}.{count}",
            label.format(role=role),
            text.format(role=role),
            _given(deployment, f"roles.{role}.{count}"),
            str(getattr(recipe.preset.roles[role], count)),
        )
        for role in sizes(recipe.preset, deployment)
        for count, (label, text) in helps.items()
        if engine_named(recipe.preset.engine).SPANS_NODES
    ]


def site_questions(recipe: Recipe, deployment: Deployment) -> list[Question]:
    preset, needs = recipe.preset, sketch(recipe).processes[0].needs
    is_python, book = needs.program.kind != "binary", preset.playbook
    weights = _("The GGUF file on the host.") if needs.gguf else _("The weights folder on every host.")
    rows = [
        (
            "playbook",
            _("Playbook"),
            _("Your checkout of omni-infer on this machine, or a playbook in it."),
            book and "",
        ),
        ("model_path", _("Model path"), weights, preset.model_path),
        ("draft_path", _("Draft path"), _("The draft model's folder on every host."), preset.draft_path),
        (
            f"roles.{SERVER}.program",
            _("Program"),
            _("The engine's executable: a name on the PATH, or a path."),
            None if is_python else str(needs.program.name),
        ),
        (
            "python",
            _("Interpreter"),
            _("The Python that has the engine, on every host."),
            recipe.python if is_python and not book else None,
        ),
        (
            "nic",
            _("NIC"),
            _("The network interface that joins the hosts."),
            "" if book else recipe.nic if is_python else None,
        ),
        (
            "container",
            _("Container"),
            _("A running container to work in, on every host. With an image: the new container's name. Empty: none."),
            None if book else "",
        ),
        (
            "image",
            _("Image"),
            _("The vendor's image, already on every host. Empty: as in the playbook.")
            if book
            else _("An image on every host to create a container from, with the cards and weights. Empty: none.")
            if not preset.image
            else _("An image on every host to create a container from, unless you name a running container."),
            "" if book else preset.image or "",
        ),
        (
            "api_key",
            _("API key from"),
            _(
                "env (PDWIZARD_API_KEY), env:NAME, prompt, or file:PATH on the hosts; "
                "never the key itself. Empty: none."
            ),
            "" if engine_named(preset.engine).takes_key else None,
        ),
        (
            "ssh_port",
            _("SSH port"),
            _("Empty: as in your SSH config, or 22. The MTT guides' containers use 62216."),
            "",
        ),
        ("name", _("Name"), _("What `status`, `logs` and `down` call this deployment."), preset.id),
    ]
    return [
        *(
            Question(key, label, text, _given(deployment, key), default)
            for key, label, text, default in rows
            if default is not None
        ),
        *(
            Question(f"options.{name}", name, _(option.summary), deployment.options.get(name, option.default))
            for name, option in preset.options.items()
        ),
    ]


def scan_questions(site: Deployment, *, own_model: bool) -> list[Question]:
    """What the Model step asks before it reads any host."""
    hosts = _("[USER@]HOST[:PORT] with commas between, a hostfile's path, or `local` for this machine.")
    weights = _("The folder with config.json, or a GGUF file, on the hosts. Empty: choose from what a scan finds.")
    rows = [
        *([("model_path", _("Weights"), weights)] if own_model else []),
        ("ssh_port", _("SSH port"), _("Empty: as in your SSH config, or 22.")),
        ("container", _("Container"), _("A running container to look in, on every host. Empty: none.")),
        ("python", _("Interpreter"), _("The Python that has the engine. Empty: look in the usual places.")),
    ]
    return [
        Question("hosts", _("Hosts"), hosts, ", ".join(map(str, site.hosts))),
        *(Question(key, label, text, _given(site, key)) for key, label, text in rows),
    ]


def scan_site(site: Deployment, answers: Mapping[Question, str]) -> Deployment:
    for question, text in answers.items():
        if question.key != "hosts":
            site = answered(site, {question: text})
        elif "/" in text:
            site = with_hostfile(site, expand(text.strip()), None)
        elif not (site := _with_typed_hosts(site, text)).hosts:
            raise InputError(_("this is empty"), where=question.label, fix=question.help)
    return site


def with_hosts(recipe: Recipe, deployment: Deployment, source: HostSource, text: str) -> Deployment:
    if source == "local":
        return deployment.model_copy(update={"hosts": [Host(name=LOCAL)]})
    if not text.strip():
        raise InputError(_("this is empty"), where=_("Hosts"), fix=host_help(source))
    if source == "file":
        return with_hostfile(deployment, expand(text.strip()), recipe.preset)
    return _with_typed_hosts(deployment, text)


def _with_typed_hosts(deployment: Deployment, text: str) -> Deployment:
    # The short form has no room for a host's own NIC or paths; keep those that it came with.
    earlier = {str(host): host for host in deployment.hosts}
    return deployment.model_copy(
        update={"hosts": [earlier.get(str(one), one) for one in parse_hosts(text, _("Hosts"))]}
    )


def answered(deployment: Deployment, answers: Mapping[Question, str | bool]) -> Deployment:
    data = deployment.model_dump()
    for question, answer in answers.items():
        *parents, key = question.key.split(".", 1 if isinstance(answer, bool) else 2)
        section: dict[str, Any] = data
        for parent in parents:
            section = section.setdefault(parent, {})
        section[key] = answer if isinstance(answer, bool) else answer.strip() or None
    labels = {question.key: question.label for question in answers}
    return validate(Deployment, data, lambda key: labels.get(".".join(map(str, key)), ""))
