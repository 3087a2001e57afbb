"""How large a file that people write may be. Each limit is far above real use; docs/files.md lists them."""

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _

MOST_BYTES = 4 * 2**20
MOST_LINES = 100_000
MOST_VALUES = 100_000
MOST_LEVELS = 40
MOST_HOSTS = 4096
MOST_TOKENS = 1_000_000
LONGEST_VALUE = 2**17
"""Linux passes no longer argument or variable to a process."""
LONGEST_HOST_LINE = 4096


def past_limit(message: str, where: str) -> InputError:
    return InputError(message, where=where, fix=_("Check that this is the right file."))


def lines_of(text: str, path: str) -> list[str]:
    """Numbered as an editor numbers them. DOS ends a file with Ctrl-Z, and a copy from a page brings its fences."""
    lines = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES and lines[-1]:
        raise past_limit(_("it has more than {n} lines").format(n=MOST_LINES), f"{path}:{len(lines)}")
    return ["" if line.startswith("```") else line for line in lines]


def too_many_hosts() -> str:
    return _("this makes more than {n} hosts; check the ranges").format(n=MOST_HOSTS)
