"""The operator's side of things: the catalog, the records, and the way to each host."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.base.acceptance import Acceptance
from pdwizard.base.bench import Measurement
from pdwizard.base.deployment import LOCAL, Deployment, Host
from pdwizard.base.errors import InputError, at_host
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Hardware, Preset, Recipe
from pdwizard.base.run import Member, Run
from pdwizard.base.survey import Scan
from pdwizard.base.xdg import cache_dir, config_dir, state_dir
from pdwizard.checks import check_names
from pdwizard.engines import engine_named
from pdwizard.files.io import expand, read_text
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.planning.build import build_plan, sketch
from pdwizard.store.catalog import Catalog, load_catalog, load_failures, load_hardware, shipped_catalog
from pdwizard.store.deployments import open_deployment, open_preset, replace_deployment
from pdwizard.store.hostfiles import read_hostfile
from pdwizard.store.locations import Origins, with_locations
from pdwizard.store.results import Results
from pdwizard.store.runs import RunStore
from pdwizard.transport import Transport
from pdwizard.transport.credentials import AskSecret, Credentials, nobody
from pdwizard.transport.local import LocalTransport
from pdwizard.transport.ssh_config import resolve, resolve_all

_SITE_ANSWERS = ("hosts", "ssh_port", "ssh_config", "python", "nic")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Workspace:
    """The demo's practice cluster is a subclass; nothing else in the product knows the difference."""

    notice = ""
    """Shown on every screen. It is set when the hosts are not real."""
    allows_faults = False
    """Whether `inject_fault` may be called."""

    def __init__(self, *, accept_new_keys: bool = False, ask_secret: AskSecret = nobody) -> None:
        self.credentials = Credentials(ask_secret)
        self.key_offered: set[str] = set()
        self.runs = RunStore()
        self.deployments = config_dir() / "deployments"
        self.presets = config_dir() / "presets"
        self.state = state_dir()
        self.cache = cache_dir()
        self.scanned = Scan()
        self._opened: Origins | None = None
        self._sketches: dict[str, tuple[Recipe, Plan]] = {}
        self._accept_new_keys = accept_new_keys
        self._fleets: dict[object, Fleet] = {}

    def __getstate__(self) -> dict[str, object]:
        """Leaves out what the process that collects logs has no use for. It makes its own connections."""
        kept = {name: value for name, value in vars(self).items() if name not in ("catalog", "rules")}
        return kept | {"_fleets": {}, "_sketches": {}, "_opened": None, "scanned": Scan()}

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog()

    @cached_property
    def hardware(self) -> list[Hardware]:
        return list(load_hardware().values())

    def inject_fault(self, run: Run, member: Member, fault: Literal["crash", "hang"]) -> None:
        """Breaks a simulated worker, for practice."""
        raise NotImplementedError

    def forget_catalog(self) -> None:
        """Makes the next use of the catalog read its files again."""
        vars(self).pop("catalog", None)

    @cached_property
    def rules(self) -> Rules:
        return Rules(load_failures())

    def open(self, path: Path) -> Deployment:
        """Reads a deployment file. An error about one of its values gives the line, until that value is changed."""
        deployment, self._opened = open_deployment(path, self.catalog)
        return deployment

    def open_preset(self, name: str) -> Deployment:
        """Starts a deployment from a preset alone."""
        deployment, self._opened = open_preset(name, self.catalog)
        return deployment

    def open_hostfile(self, deployment: Deployment, path: Path) -> Deployment:
        """Gives the deployment the hosts of this file. An error about one of them gives its line."""
        origins = self._origins(self.catalog.recipe(deployment.preset).preset)
        hostfile = read_hostfile(deployment, path, origins.preset)
        self._opened = replace(origins, files=(*origins.files, hostfile))
        return hostfile.deployment

    def save(self, deployment: Deployment) -> Path:
        """Saves it as the one file of its name."""
        file = f"{deployment.name or deployment.preset_id}.yaml"
        return replace_deployment(deployment, self.deployments / file, self.state / "replaced" / file)

    def acceptances(self, name: str) -> Results[Acceptance]:
        return Results(self.state, name, "verify", Acceptance)

    def measurements(self, name: str) -> Results[Measurement]:
        return Results(self.state, name, "bench", Measurement)

    def usual_site(self, hardware: str) -> Deployment:
        """What the Model step proposes to scan."""
        return Deployment(preset="", hosts=list(self.scanned.surveys), **self.scanned.way_in)

    def first_answers(self, recipe: Recipe, earlier: Deployment | None) -> Deployment:
        """What the wizard starts from once a model is picked. Answers about the site carry over."""
        site = {}
        if earlier:
            site = {name: getattr(earlier, name) for name in _SITE_ANSWERS}
        if self.catalog.recipes.get(recipe.preset.id) == recipe:
            return Deployment(preset=recipe.preset.id, **site)
        return Deployment(preset=recipe.preset, **site)

    def recipe(self, deployment: Deployment) -> Recipe:
        """The deployment's preset and hardware, with the text of the playbook that its answers name."""
        recipe = self.catalog.recipe(deployment.preset)
        playbook = _playbook_file(recipe.preset, deployment)
        if playbook is None:
            return recipe
        return recipe.model_copy(update={"playbook": read_text(playbook)})

    def is_as_shipped(self, deployment: Deployment) -> bool:
        """Whether none of the operator's own presets, hardware files, hooks or playbooks has a part in its plan."""
        with suppress(InputError):
            return shipped_catalog().recipe(deployment.preset) == self.recipe(deployment)
        return False

    def plan(self, deployment: Deployment) -> Plan:
        """Plans the deployment. An error gives the file and the line of the value at fault."""
        preset = self.catalog.recipe(deployment.preset).preset
        with with_locations(self._origins(preset), deployment):
            return build_plan(self.recipe(deployment), self._completed(preset, deployment))

    def sketch(self, recipe: Recipe) -> Plan:
        """Plans a preset as it stands, on made-up hosts. An error in the operator's own gives the file and the line."""
        if known := self.sketched(recipe):
            return known
        origins = replace(self._origins(recipe.preset), files=())
        with with_locations(origins):
            plan = sketch(recipe)
        self._sketches[recipe.preset.id] = recipe, plan
        return plan

    def sketched(self, recipe: Recipe) -> Plan | None:
        """The sketch, if it has been made already."""
        known_recipe, plan = self._sketches.get(recipe.preset.id, (None, None))
        return plan if known_recipe == recipe else None

    def _origins(self, preset: Preset) -> Origins:
        if self._opened and self._opened.preset == preset:
            return self._opened
        listed = self.catalog.recipes.get(preset.id)
        if listed and listed.preset == preset:
            return Origins(preset, self.catalog.files.get(preset.id))
        return Origins(preset, None)  # An import or a suggestion, which may share its id with a listed one.

    def _completed(self, preset: Preset, deployment: Deployment) -> Deployment:
        """The answers as the plan records them, so that they mean the same on a later day or another machine."""
        changes: dict[str, object] = {"ignore": check_names(deployment.ignore, "ignore")}
        if playbook := _playbook_file(preset, deployment):
            changes["playbook"] = str(playbook)
        changes["hosts"] = self.with_addresses(deployment)
        engine_picks_image = engine_named(preset.engine, preset.id).OWN_CONTAINERS
        if preset.image and not (deployment.image or deployment.container or engine_picks_image):
            changes["image"] = preset.image
        return deployment.model_copy(update=changes)

    def fleet(self, subject: Deployment | Plan | Run) -> Fleet:
        """The connections for this SSH port and config, shared by all who ask."""
        site = subject.ssh_port, subject.ssh_config
        return self._fleets.setdefault(site, Fleet(self._connector(*site)))

    def _connector(self, port: int | None, config: str | None) -> Callable[[Host], Transport]:
        def connect(host: Host) -> Transport:
            if host.is_local:
                return LocalTransport(host.label)
            from pdwizard.transport.ssh import SshTransport  # Paramiko is a fifth of the time that imports take.

            target = resolve(host, port, config)
            if self._accept_new_keys:
                target = replace(target, accept_new=True)
            return SshTransport(target, self.credentials)

        return connect

    def with_addresses(self, deployment: Deployment) -> list[Host]:
        """Gives each host its HostName as its address: an alias from the SSH config means nothing to the others."""
        labels: dict[object, str] = {}
        if any(host.is_local for host in deployment.hosts):
            labels = {(name, 22, None): LOCAL for name in _THIS_MACHINE}
        remote = [host for host in deployment.hosts if not host.is_local]
        targets = iter(resolve_all(remote, deployment.ssh_port, deployment.ssh_config))
        hosts = []
        for host in deployment.hosts:
            if host.is_local:
                hosts.append(host)
                continue
            target = next(targets)
            first_label = labels.setdefault((target.hostname, target.port, target.proxy), host.label)
            if first_label != host.label:
                raise _same_host(first_label, host.label)
            if host.address is None and target.hostname.lower() != host.name.lower():
                host = host.model_copy(update={"address": target.hostname})
            hosts.append(host)
        return hosts


def _playbook_file(preset: Preset, deployment: Deployment) -> Path | None:
    """The answers name the file, or the folder that holds it under the name that the preset gives."""
    if not (deployment.playbook and preset.playbook):
        return None
    path = expand(deployment.playbook)
    if path.is_dir():
        return path / preset.playbook
    return path


def _same_host(first: str, second: str) -> InputError:
    message = _("{one} and {other} are the same host").format(one=first, other=second)
    fix = _("Name each host once: two workers cannot share its cards.")
    return InputError(message, where=at_host(second), fix=fix)
