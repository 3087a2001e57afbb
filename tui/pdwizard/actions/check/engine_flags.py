"""Learns what flags a host's engine takes, once for each build of it."""

import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.base.deployment import Host
from pdwizard.base.facts import Facts, Output
from pdwizard.base.flags import Accepted
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.parsers.probe import parse_facts
from pdwizard.render.probe import PARSER_SECONDS, parser_script
from pdwizard.store.flag_cache import AcceptedCache

_SOURCING_SECONDS = 120


class FlagAsker:
    """Hosts with the same build wait for the first one's answer."""

    def __init__(self, cache: Path, fleet: Fleet, plan: Plan, say: Callable[[str], None]) -> None:
        self._cache, self._fleet, self._plan, self._say = AcceptedCache(cache), fleet, plan, say
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._answers: dict[str, Accepted | Output | None] = {}

    def answers(self, facts: Facts, host: Host, in_ours: bool) -> dict[str, Accepted | Output]:
        """By process, for those whose Python has the engine."""
        found = {}
        for process in self._plan.on(host):
            known, package = facts.processes.get(process.id), process.needs.package
            if not (known and known.python and package in known.python.modules) or known.missing_sources:
                continue
            version = known.python.version_of(package)
            key = f"{process.needs.program.name}-{version}-{self._plan.hardware.id}-{known.python.build}"
            with self._locks[key]:
                if key not in self._answers:
                    self._answers[key] = self._cache.load(key) or self._ask(process, key, version, in_ours)
            if answer := self._answers[key]:
                found[process.id] = answer
        return found

    def _ask(self, process: Process, key: str, version: str, in_ours: bool) -> Accepted | Output | None:
        name = f"{process.needs.package} {version}"
        self._say(_("Asking {name} what flags it takes. Its answer is kept for next time.").format(name=name))
        script = parser_script(self._plan, process, in_ours=in_ours)
        output = self._fleet.run(process.host.outside, script, PARSER_SECONDS + _SOURCING_SECONDS)
        facts = parse_facts(output).processes.get(process.id)
        if facts and isinstance(facts.accepted, Accepted):
            self._cache.save(key, facts.accepted)
        return facts.accepted if facts else None
