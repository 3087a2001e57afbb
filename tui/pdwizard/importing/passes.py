"""Reads the scripts as often as it takes: for each host, and each way that an unknown condition could go."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import regex

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.lexer import Unclosed
from pdwizard.importing.bash.statements import Leave
from pdwizard.importing.bash.syntax import not_shell
from pdwizard.importing.bash.trace import (
    ADMIN_KEY,
    API_KEY,
    HOLE,
    HOME,
    RDMA_DEVICES,
    RUN_DIR,
    Place,
    Trace,
    Undecided,
    Unknowns,
    too_much,
)
from pdwizard.importing.blanks import with_addresses
from pdwizard.importing.docker import Container
from pdwizard.importing.outcome import ADDRESS, ImportInput, ImportNotes, ImportQuestion, Source, Unanswered, asked_for
from pdwizard.importing.pasted import mended
from pdwizard.importing.programs import LAUNCH
from pdwizard.importing.reader import RDMA_HELPER, RDMA_VARIABLE, Effects, FoundServer, Reader
from pdwizard.render.quoting import shipped

EXPORTED = re.compile(r"(?m)^# \S+: \S+ on ([^\s/]+)(?:/(\S+))?, from the preset (\S+)\.$")
_TUNE = re.compile(r"(?ms)^tune\(\) \{$.*?^\}$")  # Its body differs between releases.
_IPV4 = re.compile(r"(?<![\w.])(?!0\.|127\.)(?:\d{1,3}\.){3}\d{1,3}(?![\w.])")
_MOST_READINGS, _MOST_ARGUMENTS = 48, 12
_SOME_ADDRESSES = "192.0.2.253 192.0.2.254"
_NEAR = 12
"""Lines between a test and the `exit` that it is taken to have caused."""


@dataclass
class Pass:
    trace: Trace
    effects: Effects
    opened: set[str]
    stop: Place | None = None
    """Where the script gave up."""

    @property
    def merit(self) -> tuple[bool, int, bool]:
        return bool(self.effects.launches) and not self.stop, len(self.effects.launches), not self.stop


class Passes:
    def __init__(self, given: ImportInput, findings: ImportNotes) -> None:
        self._given, self._findings, self.unknowns = given, findings, Unknowns()
        self.texts: dict[str, str] = {}
        self.tuning: dict[str, str] = {}
        self.written: dict[str, str] = {}
        profiles = given.hardware.values()
        self._vendors = {path for one in profiles for path in (one.python, *one.source)}

    def launches(self) -> list[FoundServer]:
        """A script that another one starts is not also read by itself."""
        found = {source.name: list(self._on_each_host(source)) for source in self._given.sources}
        opened = {name for own, readings in found.items() for one in readings for name in one.opened - {own}}
        entries = [source for source in self._given.sources if source.name not in opened] or self._given.sources[:1]
        launches = []
        for source in entries:
            for reading, address in ((one, one.trace.answers[ADDRESS]) for one in found[source.name]):
                self._ask_what_matters(source, address, reading)
                launches += reading.effects.launches
                self._findings.notes += [note for note in reading.trace.notes if note not in self._findings.notes]
                for hole, place in reading.trace.unset.items() if reading.effects.launches else ():
                    text = _("{what} is not set, so this condition takes it as empty; else pass {option}")
                    option = ImportQuestion(hole.key, "").option
                    self._findings.add("assumed", place, text.format(what=hole.text, option=option))
                self.tuning |= reading.effects.tuning
                self.written |= reading.trace.written
        for source in entries:
            if not any(one.effects.launches for one in found[source.name]):
                error = self._starts_nothing(source, found[source.name][0])
                if not launches or found[source.name][0].stop:
                    raise error
                self._findings.add("warning", error.where, error.message)
        return launches

    def _starts_nothing(self, source: Source, reading: Pass) -> InputError:
        text = self._text(source)
        for hole in reading.effects.unnamed:
            return asked_for(hole, _("the launch"))
        addresses = self._listed(source)[:16] if reading.trace.asked_address else []
        if listed := [address for address in addresses if self._best(source, address).effects.launches]:
            message = _("it starts a server only on the hosts that it lists: {hosts}").format(
                hosts=", ".join(listed[:8])
            )
            return Unanswered(ImportQuestion(ADDRESS, message, source.name))
        count = sum(key.startswith("$") for key in self._given.answers)
        named = max(map(int, re.findall(r"\$\{?([1-9])", text)), default=1)
        most = _MOST_ARGUMENTS if re.search(r"\b(shift|getopts)\b", text) else named
        hint = next((note for note in reading.trace.notes if note.kind == "warning"), None)
        wants_more = reading.trace.asked_arguments and (reading.stop or not (count or hint)) and count < most
        said = f" ({self.shown(reading.trace.complaint)})" if reading.trace.complaint else ""
        if wants_more and any(map(LAUNCH.search, self.texts.values())):
            message = _("with {n} arguments, it ends before it starts a server").format(n=count)
            return Unanswered(ImportQuestion(f"${count + 1}", message + said, str(reading.stop or source.name)))
        for hole in [hole for hole in reading.trace.unset if hole.kind == "variable"][-1:]:
            if reading.stop and reading.trace.unset[hole].line + _NEAR >= reading.stop.line:
                return asked_for(hole, _("the launch"))
        if reading.stop:
            message, fix = (
                _("it exits here, before it starts a server"),
                _("Set what it tests with --answer NAME=VALUE."),
            )
            return InputError(message + said, where=str(reading.stop), fix=fix)
        if re.search("mindieservice_daemon", text):
            fix = _("Import its conf/config.json instead.")
            return InputError(
                _("MindIE takes its settings from a file, not from this script"), where=source.name, fix=fix
            )
        fix = _("Import the script that runs SGLang, vLLM, llama-server or their routers.")
        return InputError(
            self.shown(hint.text, 400) if hint else _("it starts no server that pdwizard knows"),
            where=hint.place if hint else source.name,
            fix=fix,
        )

    def _on_each_host(self, source: Source) -> Iterator[Pass]:
        """The same file may go to every host, and find its own rank there."""
        first = self._best(source, self._given.answers.get(ADDRESS, ""))
        if not first.effects.launches and first.trace.asked_address:
            compared = self._read(source, "", {}).trace.compared
            text = with_addresses(self._text(source), source.name, list(compared), self._given, self._findings)
            if text != self._text(source):
                self.texts[source.name] = text
                first = self._best(source, self._given.answers.get(ADDRESS, ""))
        others = [host.fabric for host in self._given.hosts]
        if not (others or first.effects.launches):
            others = self._listed(source)[:256]
        is_open = first.trace.asked_address and not self._given.answers.get(ADDRESS)
        if is_open and not others and first.effects.launches:
            self._ask_address(source, first)
        found = [self._best(source, address) for address in others] if is_open else []
        yield from [reading for reading in found if reading.effects.launches] or [first]

    def _listed(self, source: Source) -> list[str]:
        return list(dict.fromkeys(_IPV4.findall(self._text(source))))

    def _ask_address(self, source: Source, reading: Pass) -> None:
        """An unknown address equals no other, so the script took some branch. A real one may take another."""

        def launches(one: Pass) -> str:
            return "\0".join(f"{' '.join(launch.started.words)} {launch.env}" for launch in one.effects.launches)

        values = (text for one in reading.effects.launches for text in (*one.started.words, *one.env.values()))
        if any(hole.kind == "address" for text in values for hole in self.unknowns.within(text or "")):
            return  # It is asked for with the flag that needs it.
        for address in (*self._listed(source)[:16], _SOME_ADDRESSES):
            if launches(self._best(source, address)) != launches(reading):
                text = _("the launch depends on {what}, which only the host knows").format(what="hostname -I")
                raise Unanswered(ImportQuestion(ADDRESS, text, source.name))

    def _best(self, source: Source, address: str) -> Pass:
        """Where a guess makes the script give up, the latest guesses are turned round."""
        choices: dict[Undecided, bool] = {}
        best = reading = self._read(source, address, choices)
        for _again in range(_MOST_READINGS):
            tried = list(reading.trace.decided.items())
            while tried and tried[-1][1] != tried[-1][0].likely:
                tried.pop()
            if best.merit[0] or not tried or (reading.trace.asked_address and not reading.stop):
                break
            reading = self._read(source, address, dict(tried) | {tried[-1][0]: not tried[-1][1]})
            best = max(best, reading, key=lambda one: one.merit)
        return best

    def _ask_what_matters(self, source: Source, address: str, reading: Pass) -> None:
        """A guess needs no question if the other way gives the same servers, or only fewer."""
        for guess, holds in (
            list(reading.trace.decided.items())[: 4 * _MOST_READINGS] if reading.effects.launches else ()
        ):
            try:
                other = self._read(source, address, reading.trace.decided | {guess: not holds})
            except InputError:
                self.unknowns.spend(guess.place)  # Out of steps, it would let the other guesses pass unasked.
                continue
            if all(launch in reading.effects.launches for launch in other.effects.launches):
                continue
            for hole in self.unknowns.within(guess.text):
                if hole.kind == "address" or hole.key.isidentifier():
                    text = _("the launch depends on {what}, which only the host knows").format(
                        what=excerpt(hole.text, 80)
                    )
                    raise Unanswered(ImportQuestion(hole.key, text, str(guess.place)))
            shown = self.shown(guess.text)
            choices = ("yes", "no") if holds else ("no", "yes")
            if not guess.about_files:
                text = _("the launch depends on whether this holds on the host: {what}").format(what=shown)
                raise Unanswered(ImportQuestion(guess.place.key, text, str(guess.place), choices))
            text = _("Is this found on the host? {what}").format(what=shown)
            self._findings.assume(ImportQuestion(guess.place.key, text, str(guess.place), choices))

    def shown(self, text: str, most: int = 200) -> str:
        return excerpt(self.unknowns.filled(text, lambda hole: hole.text), most)

    def _text(self, source: Source) -> str:
        if source.name not in self.texts:
            text, notes = mended(source.text, source.name)
            self.texts[source.name] = _without_helpers(text) if EXPORTED.search(text) else text
            self._findings.notes += notes
        return self.texts[source.name]

    def _read(self, source: Source, address: str, choices: Mapping[Undecided, bool]) -> Pass:
        given, opened = self._given, set()

        def read(path: str) -> tuple[str, str] | None:
            name = posixpath.basename(path)
            if name == RDMA_HELPER:  # pdwizard finds the devices on each host, as that helper does.
                return name, f"export {RDMA_VARIABLE}={RDMA_DEVICES}"
            named = [one for one in given.sources if posixpath.basename(one.name) == name]
            if given.hosts and not named and (name == given.hostfile or name.startswith("hostfile")):
                return name, "".join(f"{host.name}\n" for host in given.hosts)
            named.sort(key=lambda one: one.folder != posixpath.dirname(path))
            if (
                found := named[0]
                if named
                else None
                if HOLE.search(path)
                else given.beside(path.replace(RUN_DIR, source.folder))
            ):
                opened.add(found.name)
                return found.name, self._text(found)
            return None

        def exists(path: str) -> bool:
            return re.sub(f"^({HOME}|/root)/", "~/", path) in self._vendors

        text, answers = self._text(source), {**given.answers, ADDRESS: address}
        if header := EXPORTED.search(text):
            answers |= {"run_dir": RUN_DIR, "rdma_devices": RDMA_DEVICES, "PDWIZARD_API_KEY": API_KEY}
            answers["PDWIZARD_ADMIN_KEY"] = ADMIN_KEY
        reading = Pass(Trace(self.unknowns, answers, read, exists, choices), Effects(), opened)
        arguments = [
            answers.get(f"${n}") for n in range(1, 1 + max((int(k[1:]) for k in answers if k[0] == "$"), default=0))
        ]
        shell = Reader(reading.trace, Place(source.name, 1), answers.get("PWD", source.folder), [])
        shell.arguments = [shell.missing(str(n)) if one is None else one for n, one in enumerate(arguments, 1)]
        shell.effects, shell.entry, shell.name = reading.effects, source.name, "./" + posixpath.basename(source.name)
        shell.address, shell.host = address, header[1] if header else address
        try:
            shell.include(shell.name, (source.name, text), [])
        except Leave as leave:
            reading.stop = (
                reading.trace.place if leave.kind == "exit" and not reading.trace.holds(leave.status) else None
            )
        except (RecursionError, OverflowError, TimeoutError):
            raise too_much(reading.trace.place or shell.place) from None
        except (Unclosed, regex.error, re.error):
            raise not_shell(reading.trace.place or shell.place) from None
        if header and header[2]:
            inside = Container("", header[2])
            reading.effects.launches = [replace(launch, container=inside) for launch in reading.effects.launches]
        return reading


def _without_helpers(text: str) -> str:
    """Blanks what pdwizard puts in every export, and keeps the other lines' numbers."""
    for helper in (*_TUNE.findall(text), shipped("rdma.sh").strip(), shipped("open_files.sh").strip()):
        text = text.replace(helper, "\n" * helper.count("\n"))
    return text
