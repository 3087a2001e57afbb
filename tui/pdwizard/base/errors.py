"""One error family. Each says what went wrong, where, and what to do next."""

from collections.abc import Iterable
from difflib import get_close_matches

from pdwizard.base.i18n import N_, _


class PdwizardError(Exception):
    exit_code = 1

    def __init__(self, message: str, *, where: str = "", fix: str = "") -> None:
        super().__init__(message)
        self.message, self.where, self.fix = message, where, fix

    def __str__(self) -> str:
        text = f"{self.where}: {self.message}" if self.where else self.message
        return text + "\n" + _("Fix: {fix}").format(fix=self.fix) if self.fix else text


class InputError(PdwizardError):
    """Something that the operator typed or wrote cannot be used."""

    exit_code = 2


class Where(str):
    """An error's `where` that also holds its parts, so that the line on which it was written can be found."""

    key: tuple[str, ...] = ()
    """A path in a deployment or a preset. With a `role`, the name of one of its flags or variables."""
    role = ""
    host = ""
    """The label of the host at fault."""
    preset = ""
    """The id that stands in front of the text."""


def at_key(*key: str) -> Where:
    """Names a key of a deployment or a preset, such as `roles.decode.nodes`."""
    where = Where(".".join(key))
    where.key = key
    return where


def at_setting(role: str, name: str) -> Where:
    """Names a role's flag or variable, whichever layer gave it."""
    where = Where(f"{role}.{name}")
    where.role = role
    where.key = (name,)
    return where


def at_host(label: str) -> Where:
    """Names `hosts`, and notes which of them is at fault."""
    where = at_key("hosts")
    where.host = label
    return where


def in_preset(preset_id: str, text: str) -> Where:
    """Puts a preset's id in front of a `where`, once."""
    inner = as_where(text)
    if inner.preset == preset_id:
        return inner
    where = Where(f"{preset_id}: {inner}")
    vars(where).update(vars(inner), preset=preset_id)
    return where


def as_where(text: str) -> Where:
    """Takes plain text for a key of one word, such as `nic`."""
    return text if isinstance(text, Where) else at_key(text)


class HostError(PdwizardError):
    """A host could not be reached, or could not do what was asked."""


class ContainerGone(HostError):
    """The host answers, but the container is stopped or is not there."""


class UnknownHostKey(HostError):
    """The host's key is in no known_hosts file. A front end may ask, and then trust it."""

    def __init__(self, host: str, fingerprint: str, entry: str, file: str) -> None:
        super().__init__(
            _("its host key is not known: {fingerprint}").format(fingerprint=fingerprint),
            where=host,
            fix=_("Confirm the key when asked in a terminal, or pass --accept-new-host-keys."),
        )
        self.fingerprint, self.entry, self.file = fingerprint, entry, file


# The usual ones, for the catalog.
SYSTEM_REASONS = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Connection refused"),
    N_("Connection reset by peer"),
    N_("Network is unreachable"),
    N_("No route to host"),
    N_("Name or service not known"),
    N_("Temporary failure in name resolution"),
    N_("timed out"),
)


def reason_of(error: BaseException) -> str:
    """In the system's words, without its number."""
    return _(getattr(error, "strerror", None) or str(error))


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for a misspelt name."""
    names = sorted(known)
    if close := get_close_matches(word[:100].lower(), names, n=1):
        return _("Did you mean {name}?").format(name=close[0])
    return _("Use one of: {names}.").format(names=", ".join(names)) if names else _("Remove it.")
