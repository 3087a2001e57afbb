"""`pdwizard import`."""

import re
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from pdwizard.actions.choose.import_questions import import_asking
from pdwizard.actions.choose.imports import PASTED, PRESET, pasted, read_sources
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_BYTES
from pdwizard.cli import as_json
from pdwizard.cli.plan import save_preset
from pdwizard.console.imports import ask
from pdwizard.console.steps import say
from pdwizard.console.terminal import has_terminal
from pdwizard.files.hosts import parse_hosts
from pdwizard.files.io import decoded
from pdwizard.importing.outcome import ADDRESS, HARDWARE, MODEL_PATH
from pdwizard.reports import imports
from pdwizard.store.deployments import deployment_text, save_deployment
from pdwizard.store.hostfiles import with_hostfile


def _answers(args: Namespace) -> dict[str, str]:
    answers = {f"${number}": word for number, word in enumerate(args.arg, 1)}
    for text in args.answer:
        if not (found := re.fullmatch(r"(?s)([A-Za-z_]\w*|[^$=-][^=]*:\d+)=(.*)", text)):
            fix = _("Write it like {example}.").format(example="MODEL_DIR=/data/models")
            raise InputError(_("this is not NAME=VALUE or FILE:LINE=VALUE"), where="--answer", fix=fix)
        answers[found[1]] = found[2]
    address = " ".join(args.address).replace(",", " ").strip()
    options = {ADDRESS: address, HARDWARE: args.hardware, MODEL_PATH: args.model_path, PRESET: args.preset}
    answers |= {key: value for key, value in options.items() if value}
    return {key: pasted(value).text for key, value in answers.items()}


def import_(args: Namespace) -> int:
    workspace = Workspace()
    files = [Path(file) for file in args.files if file != "-"]
    sources = read_sources(files) if files else []
    if "-" in args.files:
        sources.append(pasted(decoded(sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b"", PASTED)))
    hosts = parse_hosts(args.hosts or "", "--hosts")
    if args.hostfile:
        hosts = with_hostfile(Deployment(preset=""), Path(args.hostfile), None).hosts
    name = args.name or args.save_preset or Path(args.output or sources[0].name).stem
    asker = ask if has_terminal() and not args.yes else None
    imported, plan = import_asking(workspace, sources, name, _answers(args), hosts, asker)
    say(imports.report(imported.findings, plan) + "\n")
    if args.save_preset is not None:
        save_preset(workspace, imported.deployment, args.save_preset)
    saved = save_deployment(imported.deployment, Path(args.output)) if args.output else None
    if args.json:
        notes = [dict(zip(("kind", "place", "text"), row, strict=True)) for row in imports.rows(imported.findings)]
        as_json.show({"file": saved and str(saved), "notes": notes, "plan": as_json.plan(plan)})
    elif saved:
        print(
            _("Saved as {path}. See its plan with: pdwizard plan {quoted}").format(
                path=saved, quoted=shlex.quote(str(saved))
            )
        )
    elif not args.save_preset:
        print(deployment_text(imported.deployment), end="")
    return 0
