"""The practice cluster, as a `Workspace`."""

import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from signal import SIGHUP, SIGTERM, default_int_handler, signal

from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host, RoleChanges
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.fields import Value
from pdwizard.base.i18n import N_, _
from pdwizard.base.preset import ROUTER, Hardware, Recipe
from pdwizard.demo import equipment, models
from pdwizard.demo.host import PracticeHost
from pdwizard.planning.sizes import hosts_as_published
from pdwizard.store.catalog import Catalog, shipped_catalog
from pdwizard.store.presets import read_presets
from pdwizard.store.runs import RunStore
from pdwizard.transport import Transport
from pdwizard.transport.local import LocalTransport

_FIRST = ("minimax-m3-mtt-1p1d", "glm-5-w4a8-910b")


class PracticeCluster(Workspace):
    notice = N_("DEMO: the hosts' cards, software and servers are simulated; pdwizard is real.")

    def __init__(self, folder: Path, network: str, pace: float = 1) -> None:
        super().__init__()
        self.runs = RunStore(folder / "runs")
        self.deployments = self.state = self.cache = folder
        self.presets = folder / "presets"
        numbers = {"mtt": (1, 2, 3), "910b": (4,)}
        self.hosts = {
            hardware: [PracticeHost(f"{network}.{n}", folder / f"host{n}", pace).create() for n in numbers[hardware]]
            for hardware in numbers
        }
        for hardware, hosts in self.hosts.items():
            for host in hosts:
                self._equip(host, hardware)

    @cached_property
    def catalog(self) -> Catalog:
        shipped = shipped_catalog()
        offers = {"mtt": N_("3 healthy practice hosts"), "910b": N_("1 practice host, with two faults to find")}
        recipes = sorted(shipped.recipes.items(), key=lambda item: item[0] not in _FIRST)
        catalog = Catalog(
            {key: shipped.hardware[key].model_copy(update={"summary": offer}) for key, offer in offers.items()},
            {
                key: recipe
                for key, recipe in recipes
                if recipe.hardware.id in offers and recipe.preset.engine == "sglang"
            },
            shipped.folders,
        )
        catalog.recipes.update({preset.id: catalog.recipe(preset) for preset in read_presets(self.presets)})
        return catalog

    @cached_property
    def hardware(self) -> list[Hardware]:
        return list(self.catalog.hardware.values())

    def _equip(self, host: PracticeHost, hardware: str) -> None:
        host.add_simulated("sglang")
        host.add_simulated("sglang-router")
        host.add_package("transformers", "4.57.1", "transformers")
        for recipe in (recipe for recipe in self.catalog.recipes.values() if recipe.hardware.id == hardware):
            models.add_for_preset(host, self.sketch(recipe))
        models.add_own(host)
        if hardware == "mtt":
            equipment.as_mtt(host)
            for index in range(8):
                host.add_rdma(f"mlx5_{index}")
        else:
            equipment.as_910b(host)
            equipment.plant_glm_faults(host)

    def usual_site(self, hardware: str) -> Deployment:
        return Deployment(preset="", hosts=[Host(name=host.address) for host in self.hosts[hardware]])

    def first_answers(self, recipe: Recipe, earlier: Deployment | None) -> Deployment:
        preset = recipe.preset
        hosts = self.hosts[preset.hardware][: hosts_as_published(preset)]
        # The hosts share one machine, so each must keep to its own address.
        own_address: dict[str, Value] = {"host": "${host.address}"}
        return Deployment(
            preset=super().first_answers(recipe, None).preset,
            hosts=[Host(name=host.address) for host in hosts],
            model_path=models.path_for(preset.model_path),
            draft_path=preset.draft_path and models.path_for(preset.draft_path),
            nic="lo"
            if "${nic}" in preset.env.values() or any(role.nodes > 1 for role in preset.roles.values())
            else None,
            source=["~/" + equipment.SET_ENV] if recipe.hardware.source else None,
            flags=own_address,
            roles={ROUTER: RoleChanges(flags=own_address)} if ROUTER in preset.roles else {},
        )

    def _connector(self, port: int | None, config: str | None) -> Callable[[Host], Transport]:
        known = {host.address: host for hosts in self.hosts.values() for host in hosts}

        def connect(host: Host) -> Transport:
            if host.name not in known:
                fix = _("Use one of: {names}.").format(names=", ".join(known))
                raise HostError(_("the demo reaches its practice hosts only"), where=host.label, fix=fix)
            return LocalTransport(host.label, known[host.name].env)

        return connect

    def with_addresses(self, deployment: Deployment) -> list[Host]:
        return deployment.hosts

    def stop_all(self) -> None:
        for name in self.runs.names():
            stop(self, self.runs.load(name), grace=2)


def _claim_network(stack: ExitStack) -> str:
    """A loopback range that no other demo is using."""
    for number in range(10, 250):
        claim = stack.enter_context(socket.socket(socket.AF_UNIX))
        with suppress(OSError):
            claim.bind(f"\0pdwizard-demo-{number}")
            return f"127.0.{number}"
    raise InputError(_("too many demos are running"), fix=_("End one of them."))


@contextmanager
def practice_cluster() -> Iterator[PracticeCluster]:
    if sys.platform != "linux":
        raise InputError(_("the demo's hosts run on this machine, and hosts need Linux"), fix=_("Run it on Linux."))
    with ExitStack() as stack:
        for number in (SIGHUP, SIGTERM):  # A closed terminal must not leave practice servers behind.
            stack.callback(signal, number, signal(number, default_int_handler))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pdwizard-demo-")))
        cluster = PracticeCluster(folder, _claim_network(stack))
        stack.callback(cluster.stop_all)
        yield cluster
