"""Learns what flags a host's engine takes, once for each build of it."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from pdwizard.actions.fleet import Fleet
from pdwizard.base.deployment import Host
from pdwizard.base.facts import Facts, Output
from pdwizard.base.flags import Accepted
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.parsers.probe import parse_facts
from pdwizard.render.probe import PARSER_SECONDS, parser_script
from pdwizard.store.accepted import AcceptedCache


class FlagAsker:
    """Hosts with the same build wait for the first one's answer."""

    def __init__(self, cache: AcceptedCache, fleet: Fleet, plan: Plan, say: Callable[[str], None]) -> None:
        self._cache, self._fleet, self._plan, self._say = cache, fleet, plan, say
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._answers: dict[str, Accepted | Output | None] = {}

    def added_to(self, facts: Facts, host: Host) -> Facts:
        found = dict(facts.processes)
        for process in self._plan.on(host):
            known, package = found.get(process.id), process.needs.package
            if known and known.python and package in known.python.modules and not known.missing_sources:
                version = known.python.version_of(package)
                key = f"{process.needs.program.name}-{version}-{self._plan.hardware.id}-{known.python.build}"
                with self._locks[key]:
                    if key not in self._answers:
                        self._answers[key] = self._cache.load(key) or self._ask(process, key, f"{package} {version}")
                found[process.id] = replace(known, accepted=self._answers[key])
        return replace(facts, processes=found)

    def _ask(self, process: Process, key: str, name: str) -> Accepted | Output | None:
        self._say(_("Asking {name} what flags it takes. Its answer is kept for next time.").format(name=name))
        output = self._fleet.run(process.host.outside, parser_script(self._plan, process), PARSER_SECONDS + 30)
        facts = parse_facts(output).processes.get(process.id)
        if facts and isinstance(facts.accepted, Accepted):
            self._cache.save(key, facts.accepted)
        return facts.accepted if facts else None
