"""OpenSSH host certificates. Paramiko checks that the server holds the key inside one, and nothing else."""

import base64
import time
from dataclasses import dataclass

import paramiko

from pdwizard.base.i18n import _
from pdwizard.parsers.terminal import one_line

SUFFIX = "-cert-v01@openssh.com"
_FOR_A_HOST = 2


@dataclass(frozen=True)
class Certificate:
    blob: str
    authority: str
    purpose: int
    principals: tuple[str, ...]
    valid_after: int
    valid_before: int
    critical_options: bytes
    signed: bytes
    signature: bytes

    def fault(self, name: str) -> str:
        """Why it does not vouch for the host of this name; empty if it does."""
        if not self._is_signed():
            return _("its signature is wrong, or of an unsupported kind such as SHA-1")
        if self.purpose != _FOR_A_HOST:
            return _("it is a user's certificate")
        if self.critical_options:
            return _("it has critical options")
        if time.time() < self.valid_after:
            return _("it is not valid yet")
        if time.time() >= self.valid_before:
            return _("it has expired")
        if self.principals and name not in self.principals:  # As for ssh, one without names is for any host.
            return _("it is for {names}, not {name}").format(names=one_line(", ".join(self.principals)), name=name)
        return ""

    def _is_signed(self) -> bool:
        blob = base64.b64decode(self.authority)
        try:
            authority = paramiko.PKey.from_type_string(paramiko.Message(blob).get_text(), blob)
            is_sha1 = paramiko.Message(self.signature).get_text() in ("ssh-rsa", "ssh-dss")
            return not is_sha1 and authority.verify_ssh_sig(self.signed, paramiko.Message(self.signature))
        except (ValueError, paramiko.SSHException, paramiko.pkey.UnknownKeyType):
            return False


def certificate_of(key: paramiko.PKey) -> Certificate | None:
    if not key.public_blob:
        return None
    blob = key.public_blob.key_blob
    message = paramiko.Message(blob)
    kind, _nonce = message.get_text(), message.get_binary()
    for _field in range(1 if kind.startswith("ssh-ed25519") else 2):  # The public key.
        message.get_binary()
    _serial, purpose, _identity = message.get_int64(), message.get_int(), message.get_binary()
    names, principals = paramiko.Message(message.get_binary()), []
    while names.get_remainder():
        principals.append(names.get_binary().decode(errors="replace"))
    after, before = message.get_int64(), message.get_int64()
    critical, _extensions, _reserved, authority = (message.get_binary() for _field in range(4))
    return Certificate(
        blob=base64.b64encode(blob).decode(),
        authority=base64.b64encode(authority).decode(),
        purpose=purpose,
        principals=tuple(principals),
        valid_after=after,
        valid_before=before,
        critical_options=critical,
        signed=message.get_so_far(),
        signature=message.get_binary(),
    )
