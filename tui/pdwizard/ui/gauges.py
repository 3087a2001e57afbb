"""What the dashboard has heard of each process and card, and how it is written."""

import time
from collections import defaultdict, deque

from rich.text import Text

from pdwizard.actions.events import Cards, Measured
from pdwizard.base.facts import Device
from pdwizard.base.i18n import _
from pdwizard.base.run import Member
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import bar
from pdwizard.reports.wording import short_number, sparkline
from pdwizard.ui.widgets.badge import coloured

_KEPT, _BAR = 30, 8
_FRESH_SECONDS = 30  # An idle engine logs nothing, and its last figures would then be false.


class Gauges:
    def __init__(self, status: Status) -> None:
        self._series: dict[tuple[str, str], deque[tuple[float, float]]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._cards: dict[str, tuple[Device, ...]] = {}
        self.status = status
        self.take_status(status)

    def take_status(self, status: Status) -> None:
        stems = {member.stem for member in status.run.members}
        replaced = {member.id for member in self.status.run.members if member.stem not in stems}
        for key in [key for key in self._series if key[0] in replaced]:  # Those figures were another process's.
            del self._series[key]
        self.status = status
        self.processes = {process.member.id: process for process in status.processes}

    def take(self, event: Measured | Cards) -> None:
        if isinstance(event, Cards):
            self._cards[event.host] = event.devices
            return
        now = time.monotonic()
        for name, value in event.gauges.items():
            series = self._series[event.process, name]
            series.append((series.pop()[0] if series and now - series[-1][0] < 1 else now, value))

    def gauge(self, process: ProcessStatus, name: str, points: int) -> str:
        """The latest value, and a sparkline of at most `points` samples, a second or more apart."""
        series = self._series.get((process.member.id, name))
        if not series or process.report.life != "running" or time.monotonic() - series[-1][0] > _FRESH_SECONDS:
            return ""
        values = [value for _time, value in series]
        line = sparkline(values[-points:]) if points and len(values) > 1 else ""
        return f"{short_number(values[-1])}{'%' * (name == 'kv')} {line}".strip()

    def cards(self, member: Member) -> list[Device]:
        listed = self._cards.get(member.host.title, ()) if self.processes[member.id].state != "unknown" else ()
        return list(member.devices(listed).values())

    def card_lines(self, member: Member) -> list[str]:
        def line(card: Device) -> str:
            used, total, load = card.memory_used_mib, card.memory_total_mib, card.load_percent
            memory = (
                f"{bar({'█': used}, total, 8)} {used / 1024:4.1f}/{total / 1024:.0f}G"
                if used is not None and total
                else "?"
            )
            return f"{card.id:>2} {memory} " + _("load {percent}%").format(percent="?" if load is None else load)

        return list(map(line, self.cards(member)))

    def frame(self, name: str, width: int) -> tuple[Text, list[Text]]:
        if (process := self.processes.get(name)) is None:
            return Text(name), []
        title = Text.assemble(f"{name} ", coloured(process.state), f" {process.member.host.label}")
        mates = [one for one in self.processes.values() if one.member.role == process.member.role]
        behind = [one.state for one in mates if one is not process and one.state != process.state]
        notes = [Text.assemble(coloured(state)[:1], f" {behind.count(state)}") for state in dict.fromkeys(behind)]
        if process.phase or process.detail:
            notes.append(Text(str(process.phase or process.detail)))
        if process.phase and process.phase.percent is not None and width > 44:
            done = min(process.phase.percent, 100) * _BAR // 100
            notes[-1].append(" " + "█" * done + "░" * (_BAR - done))
        labels = {
            "tokens": _("tok/s {value}"),
            "running": _("run {value}"),
            "queued": _("queue {value}"),
            "kv": _("KV {value}"),
        }
        for gauge, label in labels.items():
            points = (width - 52) // 4 if width > 68 else 5 * (gauge == "tokens" and width > 44)
            if value := self.gauge(process, gauge, points):
                notes.append(Text(label.format(value=value)))
        return title, notes
