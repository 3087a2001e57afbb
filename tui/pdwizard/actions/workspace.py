"""The operator's side of things: the catalog, the records, and the way to each host."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.base.deployment import LOCAL, Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Preset, Recipe
from pdwizard.base.run import Run
from pdwizard.base.survey import Scan
from pdwizard.base.validation import validate
from pdwizard.base.xdg import cache_dir, config_dir, state_dir
from pdwizard.checks import check_names
from pdwizard.files.io import expand, read_text
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.planning import to_preset
from pdwizard.planning.build import build_plan, sketch
from pdwizard.planning.sizes import hosts_needed, made_up_hosts
from pdwizard.store.catalog import Catalog, load_catalog, load_failures
from pdwizard.store.deployments import save_deployment
from pdwizard.store.presets import as_stored, write_preset
from pdwizard.store.runs import RunStore
from pdwizard.transport import Transport
from pdwizard.transport.credentials import AskSecret, Credentials, nobody
from pdwizard.transport.local import LocalTransport
from pdwizard.transport.ssh import SshTransport
from pdwizard.transport.ssh_config import resolve, resolve_all


class Workspace:
    """The demo's practice cluster is a subclass; nothing else in the product knows the difference."""

    notice = ""
    """Shown on every screen. It is set when the hosts are not real."""

    def __init__(self, *, accept_new_keys: bool = False, ask_secret: AskSecret = nobody) -> None:
        self.credentials = Credentials(ask_secret)
        self.key_offered: set[str] = set()
        self.runs = RunStore()
        self.deployments = config_dir() / "deployments"
        self.presets = config_dir() / "presets"
        self.state, self.cache = state_dir(), cache_dir()
        self.scanned = Scan()
        self._sketches: dict[str, tuple[Recipe, Plan]] = {}
        self._accept_new_keys = accept_new_keys
        self._fleets: dict[object, Fleet] = {}

    @cached_property
    def catalog(self) -> Catalog:
        return load_catalog()

    @cached_property
    def rules(self) -> Rules:
        return Rules(load_failures())

    def sketched(self, recipe: Recipe) -> Plan | None:
        known = self._sketches.get(recipe.preset.id)
        return known[1] if known and known[0] == recipe else None

    def sketch(self, recipe: Recipe) -> Plan:
        if not (plan := self.sketched(recipe)):
            self._sketches[recipe.preset.id] = recipe, (plan := sketch(recipe))
        return plan

    def usual_site(self, hardware: str) -> Deployment:
        """What the Model step proposes to scan."""
        return Deployment(preset="", hosts=list(self.scanned.surveys), **self.scanned.way_in)

    def first_answers(self, recipe: Recipe, earlier: Deployment | None) -> Deployment:
        """What the wizard starts from once a model is picked. Answers about the site carry over."""
        site = {"hosts", "ssh_port", "ssh_config", "python", "nic"}
        kept = {name: getattr(earlier, name) for name in site} if earlier else {}
        listed = self.catalog.recipes.get(recipe.preset.id) == recipe
        return Deployment(preset=recipe.preset.id if listed else recipe.preset, **kept)

    def recipe(self, deployment: Deployment) -> Recipe:
        recipe = self.catalog.recipe(deployment.preset)
        if playbook := self._playbook(recipe, deployment):
            return recipe.model_copy(update={"playbook": read_text(playbook)})
        return recipe

    def _playbook(self, recipe: Recipe, deployment: Deployment) -> Path | None:
        if not (recipe.preset.playbook and deployment.playbook):
            return None
        path = expand(deployment.playbook)
        return path / recipe.preset.playbook if path.is_dir() else path

    def plan(self, deployment: Deployment) -> Plan:
        recipe = self.recipe(deployment)
        settled: dict[str, object] = {"ignore": check_names(deployment.ignore, "ignore")}
        if playbook := self._playbook(recipe, deployment):
            settled["playbook"] = str(playbook)
        if recipe.preset.image and not (recipe.preset.playbook or deployment.image or deployment.container):
            settled["image"] = recipe.preset.image
        settled["hosts"] = self.with_addresses(deployment)
        return build_plan(recipe, deployment.model_copy(update=settled))

    def save(self, deployment: Deployment) -> Path:
        return save_deployment(deployment, self.deployments / f"{deployment.name or deployment.preset_id}.yaml")

    def save_preset(self, deployment: Deployment, preset_id: str) -> Path:
        """Saves it without its hosts, as a preset of the operator's own. `not_carried` says what else is left out."""
        vars(self).pop("catalog", None)  # A file may have come since it was read.
        preset = self._folded(deployment, preset_id)[1]
        if taken := next((name for name in self.catalog.recipes if name.lower() == preset_id.lower()), None):
            message = _("there is already a preset {name}").format(name=taken)
            raise InputError(message, where=_("the preset's id"), fix=_("Choose another id."))
        self.sketch(recipe := self.catalog.recipe(preset))  # One that cannot stand alone would break the list.
        path = write_preset(preset, self.presets)
        self.catalog.recipes[preset.id] = recipe
        return path

    def not_carried(self, deployment: Deployment) -> list[str]:
        plan, preset = self._folded(deployment, "saved")
        return to_preset.left_out(plan, self.plan(to_preset.bare(plan.answers, preset)))

    def _folded(self, deployment: Deployment, preset_id: str) -> tuple[Plan, Preset]:
        recipe = self.catalog.recipe(deployment.preset)
        validate(Preset, recipe.preset.model_dump() | {"id": preset_id}, lambda _key: _("the preset's id"))
        if not deployment.hosts:  # Made-up hosts will do: a preset keeps none.
            hosts = made_up_hosts(hosts_needed(recipe.preset, deployment), "127.0.0.1")
            deployment = deployment.model_copy(update={"hosts": hosts})
        plan = self.plan(deployment)
        return plan, as_stored(
            to_preset.fold(recipe, plan, preset_id, lambda one: self.plan(to_preset.bare(plan.answers, one)))
        )

    def fleet(self, subject: Deployment | Plan | Run) -> Fleet:
        site = subject.ssh_port, subject.ssh_config
        return self._fleets.setdefault(site, Fleet(self._connector(*site)))

    def __getstate__(self) -> dict[str, object]:
        """For the process that collects logs, which makes its own connections."""
        kept = {name: value for name, value in vars(self).items() if name not in ("catalog", "rules")}
        return kept | {"_fleets": {}, "_sketches": {}, "scanned": Scan()}

    def _connector(self, port: int | None, config: str | None) -> Callable[[Host], Transport]:
        def connect(host: Host) -> Transport:
            if host.is_local:
                return LocalTransport(host.label)
            target = resolve(host, port, config)
            return SshTransport(
                replace(target, accept_new=target.accept_new or self._accept_new_keys), self.credentials
            )

        return connect

    def with_addresses(self, deployment: Deployment) -> list[Host]:
        """An alias from the SSH config means nothing to the other hosts, so they get its HostName."""
        hosts: list[Host] = []
        seen: dict[object, str] = {}
        if any(host.is_local for host in deployment.hosts):
            seen = {(name, 22, None): LOCAL for name in ("localhost", "127.0.0.1", "::1")}
        remote = [host for host in deployment.hosts if not host.is_local]
        targets = iter(resolve_all(remote, deployment.ssh_port, deployment.ssh_config))
        for host in deployment.hosts:
            if not host.is_local:
                target = next(targets)
                if (twin := seen.setdefault((target.hostname, target.port, target.proxy), host.label)) != host.label:
                    message = _("{one} and {other} are the same host").format(one=twin, other=host.label)
                    raise InputError(
                        message, where="hosts", fix=_("Name each host once: two workers cannot share its cards.")
                    )
                if host.address is None and target.hostname.lower() != host.name.lower():
                    host = host.model_copy(update={"address": target.hostname})
            hosts.append(host)
        return hosts
