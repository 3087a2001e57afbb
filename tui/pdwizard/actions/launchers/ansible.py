"""Runs the vendor's playbook from this machine."""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Failure
from pdwizard.engines.omni.inventory import name_of
from pdwizard.files.io import write_folder, write_text
from pdwizard.parsers.terminal import printable
from pdwizard.render.preview import PLAYBOOK_FILES, play_words, playbook_files
from pdwizard.transport import ansible
from pdwizard.transport.patience import LOGIN_SECONDS

_PROGRESS = re.compile(r"TASK \[(.*)\] \**")
_TRUST_SECONDS = 60 + LOGIN_SECONDS


def refuse_incomplete(plan: Plan) -> None:
    if plan.playbook and plan.playbook.patched is None:
        fix = _("Name your checkout of omni-infer with --playbook. It holds {path}.").format(path=plan.preset.playbook)
        raise InputError(_("this preset runs the vendor's playbook"), where="playbook", fix=fix)


def play(folder: Path, tags: str, say: Callable[[str], None], give_up: Callable[[], bool]) -> Failure | None:
    """Says each task as it starts. The whole output goes to a log in the folder."""
    lines: list[str] = []

    def heard(line: str) -> None:
        lines.append(printable(line))
        if task := _PROGRESS.fullmatch(lines[-1]):
            say(f"ansible {tags}: {task[1]}")

    say(" ".join(play_words(tags)))
    log = folder / f"{tags.partition(',')[0]}.log"
    try:
        code = ansible.run(play_words(tags), folder, heard, give_up)
        write_text(log, "\n".join(lines) + "\n")
    except PdwizardError as error:
        return Failure(reason=str(error))
    if code == 0:
        return None
    errors = [line for line in lines if re.match(r"fatal:|failed:|\[?ERROR", line)] or lines
    reason = _("the playbook failed at {tags}; its output is in {log}").format(tags=tags, log=log)
    return Failure(reason=reason, lines=[line[:600] for line in errors[-8:]])


def try_ansible(plan: Plan, host: Host) -> Output:
    """Logs in as the playbook will, with OpenSSH and no terminal, and looks for the Python that its tasks need."""
    lines: list[str] = []
    deadline = time.monotonic() + _TRUST_SECONDS
    inventory, connection, _playbook = PLAYBOOK_FILES
    words = ["ansible", "-i", inventory, "-e", f"@{connection}", name_of(plan.on(host)[0].slot)]
    with tempfile.TemporaryDirectory() as folder:
        try:
            write_folder(Path(folder), playbook_files(plan))
            code = ansible.run(
                [*words, "-m", "raw", "-a", "python3 -V"],
                Path(folder),
                lines.append,
                lambda: time.monotonic() > deadline,
            )
        except PdwizardError as error:
            return Output(127, f"{error.where}: {error.message}\n{error.fix}".removeprefix(": "))
    return Output(124 if code < 0 else code, printable("\n".join(lines)))
