"""A server's words as flags."""

import json
import re
from collections.abc import Iterator

from pdwizard.base.errors import InputError
from pdwizard.base.fields import flag_name
from pdwizard.base.i18n import _
from pdwizard.engines import engine_named, reference
from pdwizard.engines.vllm.needs import SERVE
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.trace import HOLE, Unknowns
from pdwizard.importing.outcome import ImportNotes
from pdwizard.importing.reader import FoundServer

Words = dict[str, list[str]]
"""Each flag's words. A flag that may be repeated has its own name among them, before each later use."""
_FLAG = re.compile(r"(?as)(--?[A-Za-z][\w.-]*)(?:=(.*))?")
_ADDS = re.compile(r"prefill|decode|middleware|(override-|control-vector|lora|logit-bias|reverse-prompt|dry-seq).*")
_PAIRS = re.compile(r"(lora|control-vector)-(scaled|layer-range)|spec-replace")


def _types(launch: FoundServer, name: str) -> set[str]:
    forms = () if launch.started.is_router else reference.forms(launch.started.engine, name)
    return {"optional" if form.optional_value else form.type for form in forms}


def _grouped(launch: FoundServer, findings: ImportNotes) -> Iterator[tuple[str, list[str]]]:
    started = launch.started
    name, words = "", []
    for word in started.words:
        if started.engine == "vllm" and re.fullmatch("-O[0-3]", word):
            text = _("{flag} is read as --optimization-level; older vLLM calls it --compilation-config")
            findings.add("assumed", launch.place, text.format(flag=word))
            word = f"--optimization-level={word[2]}"
        if not (found := _FLAG.fullmatch(word)):
            words.append(word)
            continue
        yield name, words
        name, words = flag_name(found[1]), [] if found[2] is None else [found[2]]
        is_known = name.partition(".")[0] in reference.short_names(started.engine) or _types(launch, name)
        if found[1][1] != "-" and not is_known:
            message = _("{flag} is not a short flag that pdwizard knows").format(flag=found[1])
            raise InputError(message, where=str(launch.place), fix=_("Write its long form, with two dashes."))
        name = engine_named(started.engine).main_name(found[1], is_router=started.is_router)
    yield name, words


def spellings_of(launch: FoundServer) -> dict[str, str]:
    """The flags that the script writes in another way than `--NAME`."""
    started, engine = launch.started, engine_named(launch.started.engine)
    options = (found[1] for word in started.words if (found := _FLAG.fullmatch(word)))
    names = {engine.main_name(option, is_router=started.is_router): option for option in options}
    return {name: option for name, option in names.items() if option != f"--{name}"}


def flags_of(launch: FoundServer, unknowns: Unknowns, findings: ImportNotes) -> Words:
    flags: Words = {}
    model = engine_named(launch.started.engine).MODEL_FLAG
    for name, words in _grouped(launch, findings):
        types = _types(launch, name)
        takes = 0 if not name or types == {"switch"} else 1 if types and not types & {"list", "switch"} else None
        takes = None if _PAIRS.fullmatch(name) else takes
        wants_model = launch.started.program == SERVE and model not in flags and name != model
        wanted = (not name and wants_model) + (1 if takes is None else takes)
        for word in words[wanted:]:  # Such as $EXTRA_ARGS.
            if HOLE.search(word) and not unknowns.as_bash(word):
                hole = unknowns.within(word)[0]
                findings.add("assumed", hole.place, _("{what} is not set, and adds nothing").format(what=hole.text))
                words.remove(word)
        if takes is not None and wants_model and len(words) > takes:
            flags[model] = [words.pop(takes)]
        if takes is not None and len(words) > takes:
            stray = excerpt(" ".join([f"--{name}" * bool(name), *words[: takes + 1]]), 200)
            message = _("the engine would refuse the last word of `{words}`")
            shown = "***" if re.search("key|token$", name) else stray
            raise InputError(
                message.format(words=shown), where=str(launch.place), fix=_("Quote the value, or remove the word.")
            )
        if name in flags and _ADDS.fullmatch(name):
            flags[name] += [f"--{name}", *words]
        elif name:
            if flags.get(name, words) != words:
                findings.add("fault", launch.place, _("--{flag} is given twice; the last one counts").format(flag=name))
            flags.pop(name.removeprefix("no-") if name.startswith("no-") else f"no-{name}", None)
            flags[name] = words
        if takes == 1 and not words and "optional" not in types and name != model:
            findings.add(
                "fault", launch.place, _("--{flag} has no value, so the engine would refuse it").format(flag=name)
            )
        if len(words) == 1 and _is_broken_json(words[0]):
            text = _("--{flag} is not valid JSON once bash has read its quotes: {value}")
            findings.add("fault", launch.place, text.format(flag=name, value=excerpt(words[0], 80)))
    return flags


def _is_broken_json(word: str) -> bool:
    if not re.match(r"""\s*\{\s*['"]?[\w.-]+['"]?\s*:""", word) or HOLE.search(word):
        return False
    try:
        json.loads(word)
    except (ValueError, RecursionError):
        return True
    return False
