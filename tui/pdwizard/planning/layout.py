"""Adds, removes and moves instances in a deployment's answers. The others keep their ids, hosts, cards and ports."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from pdwizard.base.deployment import Deployment, Host, Instance, RoleChanges, is_loopback, role_and_number
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import PREFILL, ROUTER
from pdwizard.base.run import Run, by_instance
from pdwizard.base.wording import hosts_count
from pdwizard.planning.instance_hosts import can_be_pinned

_MOST_NUMBERS = 32
Replan = Callable[[Deployment], Plan]


@dataclass
class Layout:
    """A plan's instances and hosts, to be edited and then written back as answers."""

    plan: Plan
    instances: dict[str, Instance]
    hosts: list[Host]

    @classmethod
    def of(cls, plan: Plan) -> "Layout":
        if not can_be_pinned(plan.preset):
            message = _("{preset} places its instances itself").format(preset=plan.preset.id)
            raise InputError(message, where=plan.name, fix=_("Change its file, and give that to `pdwizard up`."))
        processes_of: dict[str, list[Process]] = {}
        for worker in plan.workers:
            processes_of.setdefault(worker.slot.instance_id, []).append(worker)
        instances = {name: _instance_of(plan, processes) for name, processes in processes_of.items()}
        return cls(plan, instances, list(plan.answers.hosts or plan.hosts))

    def of_role(self, role: str) -> list[str]:
        """Their ids, lowest number first."""
        return _of_role(self.instances, role)

    def on(self, label: str) -> list[str]:
        return [name for name, instance in self.instances.items() if label in instance.hosts]

    def spares(self) -> list[str]:
        return [host.label for host in self.hosts if not self.on(host.label)]

    def offer(self, hosts: Iterable[Host]) -> None:
        """Makes them spares. One that is there already keeps its own settings."""
        labels = {host.label for host in self.hosts}
        self.hosts += [host for host in hosts if host.label not in labels]

    def add(self, role: str, labels: Sequence[str], replan: Replan) -> None:
        """On a shared host its ports follow from its number, so it passes over a number whose ports are taken."""
        name, ordinal = _new_identity(self.instances, role)
        instance = Instance(hosts=list(labels), ordinal=ordinal)
        if self.plan.preset.one_host:
            first = role_and_number(name)[1]
            names = [f"{role}-{number}" for number in range(first, first + _MOST_NUMBERS)]
            name = next((other for other in names if self._takes(other, instance, replan)), name)
        self.instances[name] = instance

    def _takes(self, name: str, instance: Instance, replan: Replan) -> bool:
        if role_and_number(name) in map(role_and_number, self.instances):
            return False
        try:
            replan(replace(self, instances=self.instances | {name: instance}).answers())
        except InputError:
            return False
        return True

    def remove(self, name: str) -> None:
        """Its hosts are given back: they do not become spares."""
        for label in self.instances.pop(name).hosts:
            self.release(label)

    def move(self, name: str, labels: Sequence[str]) -> None:
        self.instances[name] = self.instances[name].model_copy(update={"hosts": list(labels)})

    def release(self, label: str) -> None:
        if not self.on(label):
            self.hosts = [host for host in self.hosts if host.label != label]

    def grow(self, role: str, wanted: int, offered: Sequence[str], replan: Replan) -> None:
        """Onto the offered hosts, or else onto the spares. Where instances may share a host, onto the first's."""
        sibling = self.instances[self.of_role(role)[0]]
        while (lacking := wanted - len(self.of_role(role))) > 0:
            free = [label for label in offered or self.spares() if not self.on(label)]
            if self.plan.preset.one_host:
                free = [*free, *offered, *sibling.hosts]
            nodes = len(sibling.hosts)
            if len(free) < nodes:
                message = _("{role}={count} needs {hosts} more")
                message = message.format(role=role, count=wanted, hosts=hosts_count(lacking * nodes - len(free)))
                raise InputError(message, where=self.plan.name, fix=_("Name free hosts with --hosts."))
            self.add(role, free[:nodes], replan)

    def answers(self, router_host: Host | None = None) -> Deployment:
        """The router stays where it is, unless it is given a host."""
        ordered = _in_order(self.instances)
        used = [label for instance in ordered.values() for label in instance.hosts]
        hosts = self.hosts
        if {host.label for host in hosts} != {host.label for host in self.plan.answers.hosts}:
            hosts = sorted(hosts, key=lambda host: [*used, host.label].index(host.label))
        answers = with_counts(self.plan.answers.model_copy(update={"hosts": hosts, "instances": ordered}))
        if self.plan.entry.role != ROUTER:
            return answers
        is_optional = ROUTER not in self.plan.preset.roles and len(ordered) == 1
        return _with_router_on(answers, router_host or self.plan.entry.host, must_name=is_optional)


def refuse_closed_workers(plan: Plan) -> Plan:
    """Returns it, unless a worker listens only on the loopback of a host that is not the router's."""
    for worker in plan.workers if plan.entry.role == ROUTER else ():
        is_closed = is_loopback(worker.address) and worker.address != worker.host.fabric
        if is_closed and worker.slot.serves and worker.host.label != plan.entry.host.label:
            message = _("it would listen on {address}, where the router cannot reach it").format(address=worker.address)
            fix = _("First run `pdwizard up {name} --set host=0.0.0.0`.").format(name=plan.name)
            raise InputError(message, where=f"{worker.id} @ {worker.host.label}", fix=fix)
    return plan


def with_counts(deployment: Deployment) -> Deployment:
    """Gives each role the count that its `instances` come to."""
    roles = dict(deployment.roles)
    for role in dict.fromkeys(role_and_number(name)[0] for name in deployment.instances):
        listed = len(_of_role(deployment.instances, role))
        roles[role] = roles.get(role, RoleChanges()).model_copy(update={"instances": listed})
    return deployment.model_copy(update={"roles": roles})


def on_other_hosts(deployment: Deployment, hosts: Sequence[Host]) -> Deployment:
    """Instances stay where they are if only spares come or go. Any other list is taken in turn, prefill first."""
    used = {label for instance in deployment.instances.values() for label in instance.hosts}

    def in_use(listed: Sequence[Host]) -> list[str]:
        return [host.label for host in listed if used & {host.label, host.name, host.address}]

    moved = deployment.model_copy(update={"hosts": list(hosts)})
    if in_use(hosts) == in_use(deployment.hosts):
        return moved
    return in_turn(moved)


def in_turn(deployment: Deployment) -> Deployment:
    """Its instances then take the hosts in turn. A role that has no count gets as many as were listed."""
    counted = with_counts(deployment).roles
    given = {role: changes for role, changes in deployment.roles.items() if changes.instances}
    return deployment.model_copy(update={"roles": counted | given, "instances": {}})


def as_running(plan: Plan, run: Run) -> Deployment:
    """Answers that only count their instances, made to keep the identities of those that run."""
    recorded = run.deployment
    if plan.answers.instances or recorded is None or not can_be_pinned(plan.preset):
        return plan.answers
    layout = Layout.of(plan)
    planned = layout.instances
    layout.instances = _matched(planned, _instances_of(plan, run))
    if plan.answers.hosts == recorded.hosts and _shape(planned) == _shape(recorded.instances):
        layout.instances = dict(recorded.instances)  # A change has moved them onto its spares.
    if layout.instances == planned:
        return plan.answers
    return layout.answers()


def _instance_of(plan: Plan, processes: Sequence[Process]) -> Instance:
    labels = list(dict.fromkeys(process.host.label for process in processes))
    cards = list(processes[0].slot.cards)
    if plan.preset.one_host:
        cards = [card for process in processes for card in process.cards]
    return Instance(hosts=labels, ordinal=processes[0].slot.ordinal, cards=cards)


def _instances_of(plan: Plan, run: Run) -> dict[str, Instance]:
    present = [member for member in run.workers if not member.started_as]
    instances = {}
    for position, (name, members) in enumerate(by_instance(present).items()):
        labels = list(dict.fromkeys(member.host.label for member in members))
        ordinal = position if members[0].ordinal is None else members[0].ordinal
        cards = [card for member in members for card in member.cards if plan.preset.one_host]
        instances[name] = Instance(hosts=labels, ordinal=ordinal, cards=cards)
    return instances


def _matched(planned: Mapping[str, Instance], running: Mapping[str, Instance]) -> dict[str, Instance]:
    """Each planned one is the running one on its hosts, or else one that moves there, or else a new one."""
    matched: dict[str, Instance] = {}
    unmatched = dict(planned)
    for must_stay in (True, False):
        for name, instance in list(unmatched.items()):
            peers = [peer for peer in _of_role(running, role_and_number(name)[0]) if peer not in matched]
            peers = [peer for peer in peers if running[peer].hosts == instance.hosts or not must_stay]
            if peers:
                matched[peers[0]] = running[peers[0]].model_copy(update={"hosts": instance.hosts})
                del unmatched[name]
    if not matched or _ordinals_clash(matched.values()) or _cards_differ(planned, matched):
        return dict(planned)
    for name, instance in unmatched.items():
        new_name, ordinal = _new_identity(matched, role_and_number(name)[0])
        matched[new_name] = Instance(hosts=instance.hosts, ordinal=ordinal)
    return matched


def _ordinals_clash(instances: Collection[Instance]) -> bool:
    return len({instance.ordinal for instance in instances}) < len(instances)


def _cards_differ(planned: Mapping[str, Instance], matched: Mapping[str, Instance]) -> bool:
    """Whether a role now takes another number of cards, so that a shared host's must be dealt out again."""
    sizes = {role_and_number(name)[0]: len(instance.cards) for name, instance in planned.items()}
    return any(len(instance.cards) != sizes[role_and_number(name)[0]] for name, instance in matched.items())


def _shape(instances: Mapping[str, Instance]) -> list[tuple[str, int]]:
    return sorted((role_and_number(name)[0], len(instance.hosts)) for name, instance in instances.items())


def _of_role(instances: Iterable[str], role: str) -> list[str]:
    return sorted((name for name in instances if role_and_number(name)[0] == role), key=role_and_number)


def _in_order(instances: Mapping[str, Instance]) -> dict[str, Instance]:
    names = sorted(instances, key=lambda name: (not name.startswith(PREFILL), role_and_number(name)))
    return {name: instances[name] for name in names}


def _new_identity(instances: Mapping[str, Instance], role: str) -> tuple[str, int]:
    """The lowest number and ordinal that are free."""
    numbers = {role_and_number(name)[1] for name in _of_role(instances, role)}
    ordinals = {instance.ordinal for instance in instances.values()}
    number = next(number for number in count() if number not in numbers)
    return f"{role}-{number}", next(ordinal for ordinal in count() if ordinal not in ordinals)


def _with_router_on(answers: Deployment, host: Host, *, must_name: bool) -> Deployment:
    """It is on the first host, unless it is given one of its own. A lone server has a router only then."""
    router = answers.roles.get(ROUTER, RoleChanges())
    listed = [other for other in answers.hosts if other.label == host.label]
    if router.host or must_name or not listed:
        router = router.model_copy(update={"host": host})
        return answers.model_copy(update={"roles": answers.roles | {ROUTER: router}})
    others = [other for other in answers.hosts if other.label != host.label]
    return answers.model_copy(update={"hosts": [*listed, *others]})
