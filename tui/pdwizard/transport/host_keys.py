"""known_hosts. Paramiko's own loader raises on marker lines and ignores wildcards."""

import base64
import contextlib
import functools
import hmac
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

import paramiko

from pdwizard.base.errors import HostError, UnknownHostKey, reason_of
from pdwizard.base.i18n import _
from pdwizard.transport.certificates import SUFFIX, certificate_of
from pdwizard.transport.ssh_config import Target, version_of

_REVOKED, _AUTHORITY = "@revoked", "@cert-authority"
_lock = threading.Lock()


@dataclass(frozen=True)
class KnownKey:
    kind: str
    blob: str
    marker: str
    file: str
    line: int


@dataclass
class _Index:
    named: dict[str, list[KnownKey]] = field(default_factory=dict)
    hashed: list[tuple[bytes, bytes, KnownKey]] = field(default_factory=list)
    patterns: list[tuple[list[str], KnownKey]] = field(default_factory=list)

    def find(self, name: str) -> Iterator[KnownKey]:
        yield from self.named.get(name, [])
        encoded = name.encode()
        yield from (key for salt, digest, key in self.hashed if hmac.digest(salt, encoded, "sha1") == digest)
        for words, key in self.patterns:
            hits = [word for word in words if fnmatchcase(name, word.lstrip("!").replace("[", "[[]"))]
            if hits and not any(word.startswith("!") for word in hits):
                yield key


@functools.lru_cache(maxsize=16)
def _index(file: str, _version: object) -> _Index:
    index, lines = _Index(), []
    with contextlib.suppress(OSError):
        lines = Path(file).read_text(errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        words = line.split()
        marker = words.pop(0) if line.lstrip().startswith("@") else ""
        if len(words) < 3 or words[0].startswith("#") or marker not in ("", _REVOKED, _AUTHORITY):
            continue
        names, key = words[0], KnownKey(words[1], words[2], marker, file, number)
        if names.startswith("|1|"):
            with contextlib.suppress(ValueError):
                salt, digest = map(base64.b64decode, names[3:].split("|"))
                index.hashed.append((salt, digest, key))
        elif re.search("[*?!]", names):
            index.patterns.append((names.lower().split(","), key))
        else:
            for name in names.lower().split(","):
                index.named.setdefault(name, []).append(key)
    return index


def known_keys(target: Target) -> list[KnownKey]:
    with _lock:
        indexes = [_index(file, version_of(file)) for file in target.known_hosts]
    name, bare = target.known_as.lower(), _principal(target)
    found = [key for index in indexes for key in index.find(name)]
    if bare != name:  # As for ssh, an authority for *.example.com counts on any port.
        found += [key for index in indexes for key in index.find(bare) if key.marker]
    return found


def _principal(target: Target) -> str:
    return re.sub(r"^\[(.*)\]:\d+$", r"\1", target.known_as.lower())


def key_types(supported: list[str], known: list[KnownKey]) -> list[str]:
    """Kinds that we know come first, or a host with several keys would seem to have changed."""
    kinds = {key.kind for key in known if not key.marker}
    plain = sorted(supported, key=lambda kind: ("ssh-rsa" if kind.startswith("rsa-") else kind) not in kinds)
    certified = [kind + SUFFIX for kind in plain]
    return certified + plain if any(key.marker == _AUTHORITY for key in known) else plain + certified


def verify(target: Target, key: paramiko.PKey, known: list[KnownKey]) -> None:
    blob, certificate = key.get_base64(), certificate_of(key)
    involved = (blob, certificate.blob, certificate.authority) if certificate else (blob,)
    if revoked := [entry for entry in known if entry.marker == _REVOKED and entry.blob in involved]:
        if certificate and revoked[0].blob == certificate.authority:
            message = _("the authority that signed its host key is revoked in {file}:{line}")
        else:
            message = _("its host key is revoked in {file}:{line}")
        message = message.format(file=revoked[0].file, line=revoked[0].line)
        raise HostError(message, where=target.label, fix=_("Ask the host's owner for its new key."))
    others = [entry for entry in known if not entry.marker]
    if any(entry.blob == blob for entry in others):
        return
    if certificate and any(entry.marker == _AUTHORITY and entry.blob == certificate.authority for entry in known):
        if not (fault := certificate.fault(_principal(target))):
            return
        raise HostError(
            _("its host certificate is not valid: {reason}").format(reason=fault),
            where=target.label,
            fix=_("Check this machine's clock and the name that you connect by, or ask for a new certificate."),
        )
    fingerprint = f"{key.get_name()} {key.fingerprint}"
    if others:
        raise HostError(
            _("its host key has changed: it is now {key}, not the one in {file}:{line}").format(
                key=fingerprint, file=others[0].file, line=others[0].line
            ),
            where=target.label,
            fix=_("Confirm the new key with the host's owner, then: ssh-keygen -f '{file}' -R '{name}'").format(
                file=others[0].file, name=target.known_as
            ),
        )
    entry = f"{target.known_as} {key.get_name()} {blob}"
    raise UnknownHostKey(target.label, fingerprint, entry, target.known_hosts[0])


def trust(key: UnknownHostKey) -> None:
    path = Path(key.file)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _lock, path.open("a") as file:
            text = path.read_text(errors="replace") if path.is_file() else ""
            if key.entry not in text.splitlines():  # Every host behind one jump host brings that host's key.
                file.write("\n" * (text[-1:] not in ("", "\n")) + key.entry + "\n")
    except OSError as error:
        message = _("cannot save its key in {file}: {reason}").format(file=path, reason=reason_of(error))
        raise HostError(message, where=key.where, fix=_("Make that file writable.")) from None
