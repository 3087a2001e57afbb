"""Importing scripts, and comparing the plan with a launch."""

import os
import re
import subprocess
from pathlib import Path

from pdwizard.engines import engine_named
from support.cli import pdwizard, plan

_RECORDER = '#!/bin/bash\nprintf "%s\\0" "${0##*/}" "$@" >"$RECORD.argv"\nenv -0 >"$RECORD.env"\n'


def run_import(folder, files, *words):
    """`files` is one script's text, or texts by name."""
    files = {"serve.sh": files} if isinstance(files, str) else files
    for name, text in files.items():
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    (folder / "out.yaml").unlink(missing_ok=True)
    return pdwizard("import", *(folder / name for name in files), "-o", folder / "out.yaml", *words)


def imported(folder, files, *words, planning=()):
    """The plan of the saved file, with the import's report."""
    ran = run_import(folder, files, *words)
    assert ran.code == 0, ran.err
    return plan(folder / "out.yaml", *planning) | {"report": ran.err, "file": (folder / "out.yaml").read_text()}


def launch(argv, engine=None):
    """The command, then each flag's words under its main spelling."""
    engine = engine or next(name for name in ("sglang", "vllm", "llama", "mindie") if name in " ".join(argv[:4]))
    name, found = "", {"": []}
    for word in argv:
        if word != "-m" * (not name and engine != "llama") and (
            flag := re.fullmatch(r"(?s)--?([a-zA-Z][\w.-]*)(?:=(.*))?", word)
        ):
            name = flag[1].replace("_", "-")
            main, on = engine_named({"llama": "llama.cpp"}.get(engine, engine)).canonical(name, True)
            name = main if on else name
            found.setdefault(name, []).extend([flag[2]] * (flag[2] is not None))
        else:
            found[name].append(word)
    return found


def under_bash(script: Path):
    """What real bash starts for a script of the tests' own, with a recorder in place of `vllm`."""
    recorder = script.parent / "bin/vllm"
    recorder.parent.mkdir(exist_ok=True)
    recorder.write_text(_RECORDER)
    recorder.chmod(0o755)
    before = {"PATH": f"{recorder.parent}:{os.defpath}", "RECORD": str(script), "LC_ALL": "C.UTF-8"}
    subprocess.run(["bash", script], env=before, cwd=script.parent, stdin=subprocess.DEVNULL, check=True)
    argv, env = (Path(f"{script}.{kind}").read_bytes().decode().split("\0")[:-1] for kind in ("argv", "env"))
    env = dict(item.split("=", 1) for item in env)
    return argv, {name: value for name, value in env.items() if name not in {*before, "PWD", "OLDPWD", "SHLVL", "_"}}


def launches(found):
    return [
        (one["role"], one["host"], launch(one["argv"]), one["env"], sorted(one["unset"]), one["source"], one["tuning"])
        for one in found["processes"]
    ]


def round_trip(folder, *words):
    """Exports a target and imports the export. Returns the launches that came back, and those that went in."""
    assert pdwizard("export", *words, "-o", folder / "export").code == 0
    ran = pdwizard("import", folder / "export", "-o", folder / "back.yaml")
    assert ran.code == 0, ran.err
    return launches(plan(folder / "back.yaml")), launches(plan(*words))
