"""Runs Ansible from this machine, and reads what it prints."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from pdwizard.actions.launchers.job import Deadline
from pdwizard.base.deployment import Host
from pdwizard.base.errors import PdwizardError
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Failure
from pdwizard.engines.omni.inventory import name_of
from pdwizard.files.io import write_folder, write_text
from pdwizard.parsers.terminal import printable
from pdwizard.render.launchers import PLAYBOOK_FILES, play_words, scripts_of
from pdwizard.transport import ansible
from pdwizard.transport.patience import LOGIN_SECONDS

_PROGRESS = re.compile(r"TASK \[(.*)\] \**")
_ERROR = re.compile(r"fatal:|failed:|\[?ERROR")
_LOGIN_SECONDS = 60 + LOGIN_SECONDS
_TIMED_OUT = 124  # The exit codes that a shell would give.
_NOT_FOUND = 127


def play(folder: Path, tags: str, say: Callable[[str], None], give_up: Callable[[], bool]) -> Failure | None:
    """Plays those tags, and says each task as it starts. The whole output goes to a log in the folder."""
    lines: list[str] = []

    def hear(line: str) -> None:
        line = printable(line)
        lines.append(line)
        if task := _PROGRESS.fullmatch(line):
            say(f"ansible {tags}: {task[1]}")

    words = play_words(tags)
    say(" ".join(words))
    first_tag = tags.partition(",")[0]
    log = folder / f"{first_tag}.log"
    try:
        code = ansible.run(words, folder, hear, give_up)
        write_text(log, "\n".join(lines) + "\n")
    except PdwizardError as error:
        return Failure(reason=str(error))
    if code == 0:
        return None
    errors = [line for line in lines if _ERROR.match(line)] or lines
    reason = _("the playbook failed at {tags}; its output is in {log}").format(tags=tags, log=log)
    return Failure(reason=reason, lines=[line[:600] for line in errors[-8:]])


def try_login(plan: Plan, host: Host) -> Output:
    """Logs in as the playbook will, with OpenSSH and no terminal, and looks for the Python that its tasks need."""
    inventory, connection, _playbook = PLAYBOOK_FILES
    name = name_of(plan.on(host)[0].slot)
    words = ["ansible", "-i", inventory, "-e", f"@{connection}", name, "-m", "raw", "-a", "python3 -V"]
    lines: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        try:
            write_folder(Path(folder), scripts_of(plan).local_files())
            code = ansible.run(words, Path(folder), lines.append, Deadline(_LOGIN_SECONDS).is_over)
        except PdwizardError as error:
            return Output(_NOT_FOUND, f"{error.where}: {error.message}\n{error.fix}".removeprefix(": "))
    if code < 0:
        code = _TIMED_OUT
    return Output(code, printable("\n".join(lines)))
