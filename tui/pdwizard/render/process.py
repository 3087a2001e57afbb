"""The script that becomes one server process."""

import re
from itertools import groupby, pairwise

from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import ROUTER
from pdwizard.base.settings import OnHost, Setting, Word
from pdwizard.render.quoting import call, comment, host_library, quote, quote_word, shipped


def host_files(plan: Plan, place: Host) -> dict[str, str]:
    """All that is copied into a run folder."""
    files = {"host.sh": host_library()}
    if (source := plan.answers.api_key or "").startswith("file:"):
        files["key.sh"] = f"# shellcheck shell=bash\nkey_file={quote_word(Word.path(source[5:]))}\n" + shipped("key.sh")
    for process in plan.inside(place):
        files |= {f"{process.id}.sh": process_script(plan, process), **process.files}
        if option := process.needs.program.introduction:
            blocks = [*_opening(plan, process), *_environment(process), _command(process, option)]
            files[f"{process.id}.introduce.sh"] = _joined(blocks)
    return files


def process_script(plan: Plan, process: Process) -> str:
    blocks = _opening(plan, process)
    if adopted := process.needs.adopted:
        return _joined(
            [*blocks, shipped("follow.sh"), call("follow", adopted.log, adopted.launcher_log, adopted.command)]
        )
    if process.tuning:
        blocks.append(shipped("tune.sh") + "\n".join(call("tune", *change) for change in process.tuning.items()))
    if process.role == ROUTER:
        blocks.append(shipped("open_files.sh"))
    if any(_finds_rdma(setting) for setting in (*process.flags, *process.env)):
        blocks.append(shipped("rdma.sh"))
    if source := plan.answers.api_key:
        from_file = "# shellcheck source=/dev/null\nsource ./key.sh || exit"
        blocks.append(
            from_file if source.startswith("file:") else ': "${PDWIZARD_API_KEY:?the launch gave no API key}"'
        )
    if any(_has_piece(flag, OnHost.ADMIN_KEY) for flag in process.flags):
        blocks.append(shipped("admin_key.sh"))
    blocks += _environment(process)
    if process.folders:
        blocks.append(call("mkdir", "-p", "--", *process.folders) + " || exit")
    return _joined([*blocks, _command(process)])


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(block.rstrip("\n") for block in blocks if block) + "\n"


def _opening(plan: Plan, process: Process) -> list[str]:
    return [
        "#!/usr/bin/env bash\n"
        + comment(f"{plan.name}: {process.id} on {process.place.title}, from the preset {plan.preset.id}."),
        'run_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)\ncd "$run_dir" || exit',
    ]


def _environment(process: Process) -> list[str]:
    missing = 'missing() {\n  echo "pdwizard: error: cannot read $1" >&2\n  exit 1\n}'
    return [missing if process.source or process.workdir else "", environment(process)]


def _command(process: Process, *more: str) -> str:
    return " \\\n  ".join([call("exec", *process.command, *more), *flag_words(process)])


def flag_words(process: Process) -> list[str]:
    # Only argparse needs `=` before a value that starts with a dash; llama.cpp refuses it.
    return [
        _flag(process.option(flag), flag, argparse=process.needs.program.kind != "binary")
        for flag in process.written_flags
    ]


def environment(process: Process, *, variables: bool = True) -> str:
    """Shared with the probe, so that the checks see what the launch will. The caller defines `missing`."""
    lines = (
        [call("cd", "--", process.workdir) + f" || missing {quote_word(process.workdir)}"] if process.workdir else []
    )
    if process.source:
        lines += [shipped("source.sh"), "pd_guard"]
    for file in map(quote_word, process.source):
        lines += ["# shellcheck source=/dev/null", f"if [[ -r {file} ]]; then source {file}; else missing {file}; fi"]
    if process.source:
        lines.append("pd_unguard")
    if not variables:
        return "\n".join(lines)
    if process.unset:
        lines.append(call("unset", *process.unset))
    lines += [_export(variable, variable.words[0]) for variable in process.env if variable.words]
    if process.variables.get("LD_PRELOAD"):
        lines.append(shipped("preload.sh") + "pd_find_preloads")
    return "\n".join(lines)


def _finds_rdma(setting: Setting) -> bool:
    return _has_piece(setting, OnHost.RDMA_DEVICES)


def _has_piece(setting: Setting, piece: OnHost) -> bool:
    return any(piece in word.parts for word in setting.words or ())


def _flag(option: str, flag: Setting, *, argparse: bool) -> str:
    words = call(option, *flag.words or ())
    if argparse and len(flag.words or ()) == 1 and re.fullmatch(r"-(?![0-9]*\.?[0-9]+$).+", flag.text, re.DOTALL):
        words = words.replace(" ", "=", 1)  # The engine would read the value as another flag.
    return "${rdma_devices:+" + words + "}" if _finds_rdma(flag) else words


def _export(variable: Setting, word: Word) -> str:
    name, marked = variable.name, [part for one in word.parts for part in (one if isinstance(one, str) else [one])]
    gaps = [at for at, pair in enumerate(pairwise([":", *marked, ":"])) if pair == (":", ":")]
    if (name.endswith("PATH") or name == "LD_PRELOAD") and marked and gaps:
        # An empty entry stands for the host's own. Left bare, it would put the working directory on the search path.
        front, back = _word(marked[: max(gaps[-1] - 1, 0)]), _word(marked[gaps[-1] :])
        own = f'"${{{name}:+:${name}}}"' if gaps[-1] else f'"${{{name}:+${name}:}}"'
        back = back if gaps[-1] else _word(marked[1:])
        return f"export {name}=" + "".join(
            [quote_word(front) * bool(front.parts), own, quote_word(back) * bool(back.parts)]
        )
    export = f"export {quote(name)}={quote_word(word)}"
    return f"[[ -z $rdma_devices ]] || {export}" if _finds_rdma(variable) else export


def _word(parts: list[str | OnHost]) -> Word:
    runs = groupby(parts, key=lambda part: isinstance(part, str))
    return Word(tuple(part for is_text, run in runs for part in (["".join(map(str, run))] if is_text else run)))
