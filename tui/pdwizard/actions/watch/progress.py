"""Whether a server generates for others: its token counters, and the last work in its log."""

import re
from collections.abc import Mapping, Sequence

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.watch import queries
from pdwizard.base.errors import HostError
from pdwizard.base.run import Member, Run, by_host
from pdwizard.engines import engine_named
from pdwizard.parsers.replies import reports
from pdwizard.render import control
from pdwizard.render.control import HttpRequest

_SECONDS = 3
_LOG = "log"
Figures = dict[str, dict[str, object]]
"""By a server's id, then by where each was read."""


def read_figures(fleet: Fleet, run: Run, heads: Sequence[Member]) -> Figures:
    """A server that has none is absent."""
    patterns = engine_named(run.engine).PROGRESS
    figures = _last_work(fleet, run, heads)
    requests = [HttpRequest(head, path, _SECONDS) for head in heads for path in patterns]
    for request, reply in zip(requests, queries.ask(fleet, run, requests), strict=True):
        if reply and reply.status == 200:
            found = re.findall(patterns[request.path], reply.body)
            if found:
                figures.setdefault(request.member.id, {})[request.path] = found
    return figures


def moved(before: Figures, after: Figures) -> dict[str, bool]:
    return {server: _differ(before[server], after[server]) for server in before.keys() & after.keys()}


def _differ(before: Mapping[str, object], after: Mapping[str, object]) -> bool:
    return any(after[source] and before[source] != after[source] for source in before.keys() & after.keys())


def _last_work(fleet: Fleet, run: Run, heads: Sequence[Member]) -> Figures:
    pattern = engine_named(run.engine).WORK_LINE
    if not pattern:
        return {}
    heads_on = by_host(heads)
    figures: Figures = {}
    for host, output in each(
        list(heads_on), lambda host: fleet.run(host, control.last_work(run, heads_on[host], pattern), 5 * _SECONDS)
    ):
        if not isinstance(output, HostError):
            lines = {words[0]: words[1] for words in reports(output, "work")}
            figures |= {head.id: {_LOG: lines.get(head.stem)} for head in heads_on[host]}
    return figures
