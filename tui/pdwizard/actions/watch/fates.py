"""What happened to each process, as its host shows it and whatever its log says. Pure: it contacts no host."""

from dataclasses import dataclass
from typing import Literal

from pdwizard.actions.watch.state import ending
from pdwizard.base.i18n import _
from pdwizard.base.run import Crash, Member, Run
from pdwizard.base.status import ProcessStatus, Status

Kind = Literal["lost", "killed", "exited", "hung", "unhealthy", "broken", "silent", "failed", "unreachable"]

_SIGNAL_BASE = 128  # A shell adds the signal's number to this.
# By the hosts' numbers, which need not be this machine's.
_SENT = {1: "SIGHUP", 2: "SIGINT", 3: "SIGQUIT", 9: "SIGKILL", 15: "SIGTERM"}
_RAISED = {4: "SIGILL", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 11: "SIGSEGV"}


@dataclass(frozen=True)
class Fate:
    member: Member
    kind: Kind
    detail: str
    exit_code: int | None = None

    @property
    def signal(self) -> int | None:
        if self.kind == "killed" and self.exit_code:
            return self.exit_code - _SIGNAL_BASE
        return None

    @property
    def text(self) -> str:
        name = (_SENT | _RAISED).get(self.signal or 0)
        if name and name not in self.detail:
            return f"{self.detail} ({name})"
        return self.detail

    @property
    def is_dead(self) -> bool:
        return self.kind in ("lost", "killed", "exited")

    @property
    def ended_itself(self) -> bool:
        return self.kind == "exited" or self.signal in _RAISED


def fates(status: Status) -> list[Fate]:
    """Of the processes that are at fault, or cannot be seen; the dead first."""
    found = [_fate(status.run, process) for process in status.processes]
    return sorted(filter(None, found), key=lambda fate: not fate.is_dead)


def of_crash(crash: Crash) -> Fate:
    kind: Kind = "failed"
    if crash.exit_code is not None:
        kind = _kind_of_exit(crash.exit_code)
    return Fate(crash.member, kind, crash.reason, crash.exit_code)


def _fate(run: Run, process: ProcessStatus) -> Fate | None:
    member, report = process.member, process.report
    if report.life == "unknown" and not run.stopped:
        return Fate(member, "unreachable", report.error)
    if _was_to_stop(run, member):
        # It may have died of a peer that was stopped first. Only what the stop found beforehand is a fault.
        noted = [crash for crash in run.crashes if (crash.run, crash.member.stem) == (run.id, member.stem)]
        if noted:
            return of_crash(noted[0])
        return None
    if report.life == "exited":
        return Fate(member, _kind_of_exit(report.exit_code), ending(report), report.exit_code)
    if report.life == "lost":
        return Fate(member, "lost", ending(report))
    if report.life == "absent" and member.proved and not run.stopped:
        return Fate(member, "lost", process.detail)
    if member.is_head and process.vitals and process.state != "starting":
        match process.vitals.condition:
            case "hung" | "unhealthy" | "broken" | "silent" as condition:
                return Fate(member, condition, process.vitals.detail)
    if process.state == "failed":
        return Fate(member, "failed", process.detail)
    return None


def _was_to_stop(run: Run, member: Member) -> bool:
    if run.intent and run.intent.step == "stopping":
        return member.stem in run.intent.processes
    return run.stopped and not run.failure


def _kind_of_exit(code: int | None) -> Kind:
    if code is not None and _SIGNAL_BASE < code <= _SIGNAL_BASE + 64:
        return "killed"
    return "exited"


def explanation(fate: Fate, name: str) -> tuple[str, str]:
    """The cause and the fix. `name` is the deployment's."""
    cause, look = _cause_and_where_to_look(fate)
    if fate.kind == "unreachable":
        way_on = _("If it is gone for good, `pdwizard up {name} --hosts ... --give-up {host}` goes on with a spare.")
    else:
        way_on = _("`pdwizard up {name}` replaces what is at fault, and nothing else.")
    return cause, f"{look} {way_on}".format(name=name, host=fate.member.host.label)


def _cause_and_where_to_look(fate: Fate) -> tuple[str, str]:
    if fate.signal == 9:
        cause = _("SIGKILL is sent by a person or a program, or by the kernel when RAM runs out.")
        return cause, _("See `dmesg -T` on {host}.")
    if fate.signal in _RAISED:
        cause = _("It crashed in native code, such as a kernel library or the driver.")
        return cause, _("See `dmesg -T` on {host}, and run `pdwizard check {name}`.")
    read_the_log = _("Read the end of its log with `pdwizard logs {name}`.")
    texts: dict[Kind, tuple[str, str]] = {
        "killed": (
            _("It was not pdwizard that sent this signal. A person, a scheduler or a shutdown of its host may have."),
            _("See `last -x` and `journalctl` on {host}."),
        ),
        "exited": (_("It ended by itself."), read_the_log),
        "lost": (
            _("Nothing recorded how it ended, as when its host reboots or is reinstalled, or its container stops."),
            _("See `last -x reboot` on {host}."),
        ),
        "hung": (
            _("It runs, but makes no progress. A rank may be stuck, stopped, or waiting for a peer or a card."),
            _("Save the evidence first with `pdwizard bundle {name}`."),
        ),
        "unhealthy": (_("It runs, but its own health check fails."), read_the_log),
        "broken": (
            _("It runs, but its requests fail. Between prefill and decode, the KV transfer is the likely place."),
            _("`pdwizard check {name}` checks the network cards and the links."),
        ),
        "silent": (
            _("It gave no token in time. It may be hung, or only very busy."),
            _("See whether its log still moves, with `pdwizard logs {name} --follow`."),
        ),
        "failed": (_("It did not come up, or stopped answering."), read_the_log),
        "unreachable": (
            _("Its host does not answer, so what became of the process is unknown."),
            _("See whether {host} is on, and can be reached over SSH."),
        ),
    }
    return texts[fate.kind]
