"""The practice cluster, as a `Workspace`."""

import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host, RoleChanges
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.fields import Value
from pdwizard.base.i18n import N_, _
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, Hardware, Preset, Recipe
from pdwizard.base.run import Member, Run
from pdwizard.demo import equipment, models
from pdwizard.demo.host import PracticeHost
from pdwizard.demo.janitor import swept_folder
from pdwizard.demo.simulated.faults import SIGNALS
from pdwizard.planning.sizes import hosts_as_published
from pdwizard.store.catalog import Catalog, shipped_catalog
from pdwizard.store.presets import read_presets
from pdwizard.store.runs import RunStore
from pdwizard.transport import Transport
from pdwizard.transport.local import LocalTransport

_FIRST = ("minimax-m3-mtt-1p1d", "glm-5-w4a8-910b", "kimi-k2.6-w4a8-910c-1p1d")
_TO_STAGE = "Kimi-K2.6"
"""Only the first host has this model, and it is small enough to be really copied."""


class _Site(NamedTuple):
    """The practice hosts of one kind of hardware."""

    numbers: range
    summary: str


_FAULTY = N_("1 practice host, with two faults to find")
_SMALL = {"mtt": _Site(range(1, 4), N_("3 healthy practice hosts")), "910b": _Site(range(4, 5), _FAULTY)}
_SHOWCASE = {
    "mtt": _Site(range(1, 6), N_("5 healthy practice hosts")),
    "910b": _Site(range(6, 7), _FAULTY),
    "910c": _Site(range(7, 9), N_("2 practice hosts, one without the weights")),
}


class PracticeCluster(Workspace):
    notice = N_("DEMO: the hosts' cards, software and servers are simulated; pdwizard is real.")
    allows_faults = True

    def __init__(
        self, folder: Path, network: str, pace: float = 1, *, showcase: bool = False, traffic: bool = False
    ) -> None:
        """A `showcase` has more hosts, whose cards show their workers, and proposes all that the dashboard can show.

        With `traffic`, each router gets simulated requests once it has served a real one.
        """
        super().__init__()
        self.runs = RunStore(folder / "runs")
        self.deployments = self.state = self.cache = folder
        self.presets = folder / "presets"
        self._is_showcase = showcase
        self._sites = _SHOWCASE if showcase else _SMALL
        self.hosts = {
            hardware: [PracticeHost(f"{network}.{n}", folder / f"host{n}", pace, traffic) for n in site.numbers]
            for hardware, site in self._sites.items()
        }
        for hardware, hosts in self.hosts.items():
            for host in hosts:
                self._equip(host.create(), hardware)

    @cached_property
    def catalog(self) -> Catalog:
        shipped = shipped_catalog()
        recipes = sorted(shipped.recipes.items(), key=lambda item: item[0] not in _FIRST)
        catalog = Catalog(
            {
                key: shipped.hardware[key].model_copy(update={"summary": site.summary})
                for key, site in self._sites.items()
            },
            {key: recipe for key, recipe in recipes if self._can_run(recipe.preset)},
            shipped.folders,
        )
        catalog.recipes.update({preset.id: catalog.recipe(preset) for preset in read_presets(self.presets)})
        return catalog

    def _can_run(self, preset: Preset) -> bool:
        site = self._sites.get(preset.hardware)
        return site is not None and preset.engine == "sglang" and hosts_as_published(preset) <= len(site.numbers)

    @cached_property
    def hardware(self) -> list[Hardware]:
        return list(self.catalog.hardware.values())

    def _equip(self, host: PracticeHost, hardware: str) -> None:
        host.add_simulated("sglang")
        host.add_simulated("sglang-router")
        host.add_package("transformers", "5.3.0" if hardware == "910c" else "4.57.1", "transformers")
        for recipe in (recipe for recipe in self.catalog.recipes.values() if recipe.hardware.id == hardware):
            if recipe.preset.model != _TO_STAGE:
                models.add_for_preset(host, self.sketch(recipe))
            elif host is self.hosts[hardware][0]:
                models.add_for_preset(host, self.sketch(recipe), models.SMALL_BYTES)
        models.add_own(host)
        if hardware == "mtt":
            equipment.as_mtt(host)
            for index in range(8):
                host.add_rdma(f"mlx5_{index}")
        elif hardware == "910b":
            equipment.as_910b(host)
            equipment.plant_glm_faults(host)
        else:
            equipment.as_910c(host)
        if self._is_showcase:
            equipment.show_workers_on_cards(host, hardware)
            equipment.answer_fabric_tests(host, hardware)

    def usual_site(self, hardware: str) -> Deployment:
        return Deployment(preset="", hosts=[Host(name=host.address) for host in self.hosts[hardware]])

    def first_answers(self, recipe: Recipe, earlier: Deployment | None) -> Deployment:
        preset = recipe.preset
        hosts = self.hosts[preset.hardware][: hosts_as_published(preset)]
        # The hosts share one machine, so each must keep to its own address.
        own_address: dict[str, Value] = {"host": "${host.address}"}
        answers = Deployment(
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
        if self._is_showcase:
            return self._shown_off(preset, answers)
        return answers

    def _shown_off(self, preset: Preset, answers: Deployment) -> Deployment:
        """With metrics, and a router that allows rolling changes. The first preset becomes 2P2D with a spare."""
        roles = dict(answers.roles)
        changes: dict[str, object] = {"metrics": True, "roles": roles}
        if ROUTER in roles:
            flags = roles[ROUTER].flags | {"prometheus-host": "${host.address}"}
            if "mini-lb" in preset.roles[ROUTER].flags:
                flags["mini-lb"] = None
            roles[ROUTER] = RoleChanges(flags=flags)
        if preset.id == _FIRST[0]:
            roles |= {PREFILL: RoleChanges(instances=2), DECODE: RoleChanges(instances=2)}
            changes["hosts"] = self.usual_site(preset.hardware).hosts
            changes["name"] = "minimax"  # The preset's id says 1P1D.
        return answers.model_copy(update=changes)

    def inject_fault(self, run: Run, member: Member, fault: Literal["crash", "hang"]) -> None:
        victims = [member]
        if fault == "hang":  # The ranks of an instance wait for each other.
            victims = [other for other in run.members if other.instance_id == member.instance_id]
        with self.fleet(run) as fleet:  # It reaches this demo's hosts only, and they know their own processes.
            reports = [queries.look(fleet, run, victim.host)[victim.id] for victim in victims]
        pids = [int(report.pid) for report in reports if report.is_running and report.pid]
        if not pids:
            raise InputError(_("{name} is not running").format(name=member.id), fix=_("Choose one that runs."))
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, SIGNALS[fault])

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
        network = _claim_network(stack)
        folder = stack.enter_context(swept_folder())
        yield PracticeCluster(folder, network, showcase=True, traffic=True)
