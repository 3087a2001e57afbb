"""Placed servers as a preset's roles: what they share, with placeholders where those give the same values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER
from pdwizard.importing.bash.trace import HOME, RDMA_DEVICES, RUN_DIR
from pdwizard.importing.flags import spellings_of
from pdwizard.importing.layout import MEETING_FLAGS, Placed
from pdwizard.importing.programs import PYTHON
from pdwizard.importing.reader import IN_IMAGE

_MARKS = {
    HOME: "${home}",
    RUN_DIR: "${run_dir}",
    RDMA_DEVICES: "${rdma_devices}",
    PYTHON: "${python}",
    IN_IMAGE[1]: ".",
}
_WIRING = re.compile(
    r"(vllm-)?pd-disaggregation|kv-connector|prefill|decode|worker-urls|(prefiller|decoder)-(hosts|ports)"
)


def path(text: str) -> str:
    return re.sub(f"^{HOME}(/|$)", "~/", text)


def written(text: str) -> str:
    """As a preset writes it, so that it reaches the process unchanged."""
    escaped = re.sub(r"\$\{[\w.]+\}", r"$\g<0>", path(text).replace(IN_IMAGE, "."))
    return escaped.translate({ord(mark): name for mark, name in _MARKS.items()})


class Roles:
    def __init__(
        self, placed: Sequence[Placed], hosts: Sequence[Host | None], named: Mapping[str, tuple[str, str]]
    ) -> None:
        """`named` has, by flag or variable, a value and the placeholder that stands for it."""
        self._placed, self._hosts, self._named = placed, hosts, named

    def data(self, *, portable: bool, wired: bool) -> dict[str, Any]:
        """The preset's `flags`, `env` and `roles`. Portable ones follow the hosts that they are planned on."""
        by_role: dict[str, list[Placed]] = {}
        for one in self._placed:
            by_role.setdefault(one.role, []).append(one)
        roles = {name: self._role(name, members, portable) for name, members in by_role.items()}
        workers = [role for name, role in roles.items() if name != ROUTER]
        if wired:
            own = roles[ROUTER]["flags"]
            roles[ROUTER] |= {"wired": True, "flags": {name: own[name] for name in own if not _WIRING.fullmatch(name)}}
        seats = [seat for role in workers for seat in role["each"]]
        is_regular = [seat["host"] for seat in seats] == list(range(1, len(seats) + 1)) and all(
            len(role["each"]) == role["instances"] * role["nodes"] for role in workers
        )
        for role in roles.values():
            if role is roles.get(ROUTER) or (is_regular and not any(seat["flags"] or seat["env"] for seat in seats)):
                del role["each"]
        shared: dict[str, Any] = {}
        for kind in ("flags", "env") if workers else ():
            shared[kind] = _common([role[kind] for role in workers])
        return shared | {"roles": roles}

    def _role(self, name: str, members: list[Placed], portable: bool) -> dict[str, Any]:
        starts = [self._start(one) for one in members]
        for one, start in zip(members, starts, strict=True):
            if start != starts[0]:
                message = _("the {role} servers differ in their program, folder or sourced files").format(role=name)
                raise InputError(message, where=str(one.server.launch.place), fix=_("Start them all the same way."))
        each: list[dict[str, Any]] = [
            {"host": one.host + 1, "instance": one.instance, "rank": one.rank, "flags": {}, "env": {}}
            for one in members
        ]
        role = starts[0] | {"instances": members[-1].instance + 1, "nodes": members[0].nodes, "each": each}
        role["spellings"] = {
            flag: spelling
            for one in members
            for flag, spelling in spellings_of(one.server.launch).items()
            if flag in one.server.flags
        }
        for kind in ("flags", "env"):
            for key in dict.fromkeys(key for one in members for key in getattr(one.server, kind)):
                forms = [self._forms(one, kind, key, portable) for one in members]
                same = [form for form in forms[0] if all(form in others for others in forms)]
                for seat, own in zip(each, forms, strict=True):
                    seat[kind] |= {key: (same or own)[0]} if own else {}
            role[kind] = _common([seat[kind] for seat in each])
        return role

    def _start(self, one: Placed) -> dict[str, Any]:
        started = one.server.launch.started
        return {
            "program": path(started.program) or None,
            "python": started.python and path(started.python),
            "command": list(map(written, started.command)),
            "source_files": list(map(path, one.server.launch.sourced)),
            "workdir": path(one.server.launch.folder) or None,
        }

    def _forms(self, one: Placed, kind: str, key: str, portable: bool) -> list[Any]:
        """The ways to write one value, the best first."""
        if key not in (values := getattr(one.server, kind)):
            return []
        if not values[key] and values[key] != "":
            return [True if kind == "flags" else None]
        words = [written(word) for word in (values[key] if kind == "flags" else [values[key]])]
        forms = [words]
        if key in self._named and words == [written(self._named[key][0])]:
            forms.insert(0, [self._named[key][1]])
        elif portable and (count := {"nnodes": (one.nodes, "${nodes}"), "node-rank": (one.rank, "${rank}")}.get(key)):
            forms[:0] = [[count[1]]] * (words == [str(count[0])])
        elif portable:
            head = next(other for other in self._placed if (other.role, other.instance) == (one.role, one.instance))
            places = {"host": one.host, "head": head.host, "first": 0}
            is_everywhere = all(
                getattr(other.server, kind).get(key) == values[key] for other in self._placed if other.role != ROUTER
            )
            best = "head" if key in MEETING_FLAGS else "first" if is_everywhere and len(self._hosts) > 1 else "host"
            for name in sorted(places, key=lambda name: name == best):
                if host := self._hosts[places[name]]:
                    whole = rf"(?:(?<![\w./-])|(?<=://)){re.escape(host.fabric)}(?![\w.-])"
                    changed = [re.sub(whole, f"${{{name}.address}}", word) for word in words]
                    forms[:0] = [changed] * (changed != words)
        return [form if len(form) > 1 else form[0] for form in forms]


def _common(mappings: list[dict[str, Any]]) -> dict[str, Any]:
    """Takes out what all of them have."""
    shared = {key: value for key, value in mappings[0].items() if all(one.get(key, ...) == value for one in mappings)}
    for one in mappings:
        for key in shared:
            del one[key]
    return shared
