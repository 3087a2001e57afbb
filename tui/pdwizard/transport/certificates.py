"""OpenSSH host certificates. Paramiko checks that the server holds the key inside one, and nothing else."""

import base64
import time
from dataclasses import dataclass

import paramiko
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PublicFormat,
    SSHCertificate,
    SSHCertificateType,
    load_ssh_public_identity,
)

from pdwizard.base.i18n import _
from pdwizard.parsers.terminal import one_line

SUFFIX = "-cert-v01@openssh.com"
_SHA1_SIGNATURES = ("ssh-rsa", "ssh-dss")


@dataclass(frozen=True)
class Certificate:
    kind: str
    blob: str
    """In base64, as known_hosts has keys. So is `authority`."""
    authority: str
    signature_kind: str

    def fault(self, name: str) -> str:
        """Says why it does not vouch for the host of this name; empty if it does."""
        signed = self._verified()
        if signed is None:
            return _("its signature is wrong, or of an unsupported kind such as SHA-1")
        if signed.type != SSHCertificateType.HOST:
            return _("it is a user's certificate")
        if signed.critical_options:
            return _("it has critical options")
        if time.time() < signed.valid_after:
            return _("it is not valid yet")
        if time.time() >= signed.valid_before:
            return _("it has expired")
        names = [principal.decode(errors="replace") for principal in signed.valid_principals]
        if names and name not in names:  # As for ssh, one without names is for any host.
            return _("it is for {names}, not {name}").format(names=one_line(", ".join(names)), name=name)
        return ""

    def _verified(self) -> SSHCertificate | None:
        if self.signature_kind in _SHA1_SIGNATURES:  # cryptography would accept it.
            return None
        try:
            signed = load_ssh_public_identity(f"{self.kind} {self.blob}".encode())
            if not isinstance(signed, SSHCertificate):
                return None
            signed.verify_cert_signature()
            signer = signed.signature_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
        except (ValueError, InvalidSignature, UnsupportedAlgorithm):
            return None
        if signer.split()[1].decode() != self.authority:  # `authority` is the key that known_hosts was asked about.
            return None
        return signed


def certificate_of(key: paramiko.PKey) -> Certificate | None:
    """Finds the key's certificate and its signer.

    cryptography tells neither the kind of signature, nor the authority of a certificate that it cannot load, which
    may be a revoked one.
    """
    if not key.public_blob:
        return None
    fields = paramiko.Message(key.public_blob.key_blob)
    kind = fields.get_text()
    key_fields = 1 if kind.startswith("ssh-ed25519") else 2
    _skip_strings(fields, 1 + key_fields)  # The nonce and the key.
    fields.get_bytes(8 + 4)  # The serial number and the purpose.
    _skip_strings(fields, 2)  # The identity and the principals.
    fields.get_bytes(8 + 8)  # The time in which it is valid.
    _skip_strings(fields, 3)  # The options, the extensions and a reserved field.
    authority = fields.get_binary()
    signature = paramiko.Message(fields.get_binary())
    return Certificate(
        kind=kind,
        blob=base64.b64encode(key.public_blob.key_blob).decode(),
        authority=base64.b64encode(authority).decode(),
        signature_kind=signature.get_binary().decode(errors="replace"),
    )


def _skip_strings(fields: paramiko.Message, count: int) -> None:
    for _field in range(count):
        fields.get_binary()
