"""What the scripts say beyond the servers' own words: the hardware, the container, the folder and the options."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.engines import engine_named
from pdwizard.importing.bash.trace import HOME, RUN_DIR
from pdwizard.importing.docker import OURS
from pdwizard.importing.outcome import HARDWARE, ImportInput, ImportNotes, ImportQuestion, Unanswered
from pdwizard.importing.passes import EXPORTED, Passes
from pdwizard.importing.reader import IN_IMAGE
from pdwizard.importing.server import SECRETS_FILE, Server

_TOOLKITS = {"MUSA": r"musa|mccl_|mthreads|mtgpu", "CANN": r"ascend|hccl_|davinci|\bnpu\b|_npu_|modelslim"}


def hardware_of(servers: Sequence[Server], given: ImportInput, texts: str, findings: ImportNotes) -> str:
    profiles = given.hardware
    if answer := given.answers.get(HARDWARE, "").lower():
        if answer not in profiles:
            raise InputError(
                _("unknown hardware {name!r}").format(name=answer), where=HARDWARE, fix=suggest(answer, profiles)
            )
        return answer
    if (header := EXPORTED.search(texts)) and header[3] in given.recipes:
        return given.recipes[header[3]].hardware.id
    said = repr([(one.flags, one.env, one.launch.sourced, one.launch.container) for one in servers]).lower()
    kits = {kit for kit, signs in _TOOLKITS.items() if re.search(signs, said)}
    ids = [one.id for one in profiles.values() if one.toolkit in kits]
    named = [
        one for one in ids if re.search(rf"(?i)(?<![a-z0-9])({one}|{profiles[one].build or one}(?![a-z0-9]))", texts)
    ]
    if len(ids) == 1 or len(named) == 1:
        return (named or ids)[0]
    widest = max(len(re.findall(r"\d+", one.env.get("ASCEND_RT_VISIBLE_DEVICES") or "")) for one in servers)
    is_wide = widest > 8 or "davinci15" in said or any(_cards(one) > 8 for one in servers)
    likely = [*(ids[::-1] if is_wide else ids), *(one.id for one in profiles.values() if not one.cards)]
    text = _("Which chips is it for?") if ids else _("It names no accelerator. Which hardware is it for?")
    chosen = findings.assume(
        ImportQuestion(HARDWARE, text, given.sources[0].name, tuple(dict.fromkeys([*likely, *profiles])))
    )
    text = _("The hardware, {hardware}, was assumed at import. If it is another, change `hardware` in the preset.")
    findings.add("kept", "", text.format(hardware=chosen))
    return chosen


def _cards(server: Server) -> int:
    count = 1
    for name in ("tp-size", "tensor-parallel-size", "data-parallel-size" * ("data-parallel-rank" not in server.flags)):
        count *= int(text) if re.fullmatch("[0-9]{1,4}", text := server.text(name)) else 1
    return count // server.position.nodes


def container_of(servers: Sequence[Server], findings: ImportNotes) -> dict[str, Any]:
    """The deployment's keys for it."""
    container, place = servers[0].launch.container, servers[0].launch.place
    for launch in (server.launch for server in servers):
        if (launch.container and replace(launch.container, name=None, options=())) != (
            container and replace(container, name=None, options=())
        ):
            message = _("the servers are not all in the same kind of container")
            raise InputError(message, where=str(launch.place), fix=_("Import one launch at a time."))
    if container is None:
        return {}
    data: dict[str, Any] = {"container": container.name, "runtime": container.runtime or None}
    if not container.image:
        return data
    options, mounts = [], ["~" + SECRETS_FILE] * any(HOME + SECRETS_FILE in one.launch.sourced for one in servers)
    for name, value in dict.fromkeys(
        option for one in servers for option in (one.launch.container or container).options
    ):
        if name == "volume" and (same := re.fullmatch(f"{HOME}(/[^:]+?)/?:/root\\1/?", value or "")):
            mounts.append("~" + same[1])
        elif name not in OURS and HOME in (value or ""):
            raise Unanswered(
                ImportQuestion("HOME", _("{use} needs the home folder on the host").format(use=f"--{name}"), str(place))
            )
        elif name not in OURS:
            options.append(f"--{name}" if value is None else f"--{name}={value}")
        elif name == "publish" and len(set((value or "").split(":")[-2:])) > 1:
            text = _("the container shares the host's network, so {ports} does not move the port").format(
                ports=f"-p {value}"
            )
            findings.add("warning", place, text)
        elif name in ("restart", "user"):
            findings.add("left out", place, f"--{name} {value}")
    return data | {"image": container.image, "container_options": options, "mounts": mounts}


def with_folder(server: Server, given: ImportInput, readings: Passes, findings: ImportNotes) -> Server:
    """A launch keeps its folder if the script chose one, or if a relative path needs it."""
    launch, started = server.launch, server.launch.started
    words = [*(word for words in server.flags.values() for word in words), *filter(None, server.env.values())]
    commands = [
        word
        for word in (started.program, started.python or "", *started.command[:1])
        if "/" in word or word.endswith(".py")
    ]
    relative = [word for word in commands if word[0] not in "/" + HOME] + [
        word for word in words if re.match(r"\.\.?(/|$)", word)
    ]
    model = "" if started.is_router else server.text(engine_named(started.engine).MODEL_FLAG)
    if model and model[0] not in "/." + HOME:
        is_hub_id = model.count("/") == 1 and not model.endswith(".gguf")
        relative += [] if is_hub_id else [model]
        text = _("{model} looks like a hub id, and the checks expect weights on the host: give --model-path")
        findings.add("warning", launch.place, text.format(model=model)) if is_hub_id else None
    for file in readings.written:
        if any(
            word == file or (word in relative and posixpath.basename(word) == posixpath.basename(file))
            for word in words
        ):
            text = _("the script writes {file}, which the launch uses: put it on the hosts yourself")
            findings.add("warning", launch.place, text.format(file=readings.shown(file)))
    folder, own = launch.folder, next(one.folder for one in given.sources if one.name == launch.entry)
    is_chosen = folder[:1] in ("/", HOME) and not folder.startswith((own, IN_IMAGE, RUN_DIR)) and folder != HOME
    is_known = not readings.unknowns.within(folder) and not folder.startswith((IN_IMAGE, RUN_DIR))
    keeps = is_known and bool(relative or is_chosen or "PWD" in given.answers)
    uses_own = any(own in word for word in (*words, *commands, *launch.sourced)) and own not in "".join(
        readings.texts.values()
    )
    if "PWD" not in given.answers and own != "/" and (uses_own or (keeps and folder.startswith(own))):
        text = _("the script's folder is {folder} on the hosts too; if not, pass --answer PWD=FOLDER")
        findings.add("assumed", launch.entry, text.format(folder=own))
    elif relative and not keeps:
        text = _("{path} is relative to a folder that is not known: give its whole path")
        findings.add("warning", launch.place, text.format(path=readings.shown(relative[0])))
    return replace(server, launch=replace(launch, folder=folder if keeps else ""))


def options_of(servers: list[Server], given: ImportInput, readings: Passes, findings: ImportNotes) -> dict[str, Any]:
    """Changes to the whole host become options. The servers lose the PYTHONPATH that an option gives back."""
    options: dict[str, Any] = {}
    if readings.tuning:
        summary = _("Set the script's {n} host-wide values. Needs root; undone on stop.").format(n=len(readings.tuning))
        is_ours = bool(EXPORTED.search("".join(readings.texts.values())))
        options["tuning"] = {"summary": summary, "default": is_ours, "tuning": readings.tuning}
        text = _("its sysctl and /sys settings are the option `tuning`, which is off until you pass --with tuning")
        findings.add("assumed", given.sources[0].name, text) if not is_ours else None
    patches = [text for file, text in readings.written.items() if file.endswith("sitecustomize.py")]
    for recipe in given.recipes.values():
        for name, option in recipe.preset.options.items():
            patched = re.findall(r'"(\w{24,})"', recipe.hooks.get(option.sitecustomize or "", ""))
            if name not in options and any(function in text for function in patched for text in patches):
                text = _("its sitecustomize.py is the option `{name}`, which leaves the system's own alone")
                findings.add("assumed", given.sources[0].name, text.format(name=name))
                options[name] = option.model_dump()
            for env in (server.env for server in servers if option.sitecustomize):
                first, _colon, rest = (env.get("PYTHONPATH") or "").partition(":")
                if first == f"{RUN_DIR}/{name}":
                    options[name] = option.model_dump() | {"default": True}
                    env.update(PYTHONPATH=rest) if rest else env.pop("PYTHONPATH")
    return options
