"""The operator's keys: in files, each read once, and in the agent."""

import base64
import contextlib
import copy
import functools
import io
import os
import socket
import threading
from collections.abc import Generator, Iterator
from pathlib import Path

import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from paramiko.pkey import PublicBlob

from pdwizard.transport.credentials import Credentials
from pdwizard.transport.link import agent_keys
from pdwizard.transport.patience import CONNECT_SECONDS
from pdwizard.transport.ssh_config import Target, version_of

_UNUSABLE = (OSError, ValueError, UnsupportedAlgorithm, paramiko.SSHException)
_lock = threading.Lock()


def public_key(target: Target) -> tuple[str, str] | None:
    """The path and the one line of the first IdentityFile's public half."""
    for file in target.key_files:
        if half := _public_half(file):
            return half
    return None


def _public_half(file: str) -> tuple[str, str] | None:
    path = file.removesuffix(".pub") + ".pub"
    with contextlib.suppress(OSError, ValueError, IndexError):
        line = Path(path).read_text(errors="replace").strip().splitlines()[0]
        PublicBlob.from_string(line)
        return path, line
    return None


def identity(key: paramiko.PKey) -> str:
    """The key or its certificate, as a .pub file has it."""
    return base64.b64encode(key.public_blob.key_blob if key.public_blob else key.asbytes()).decode()


def usable_keys(target: Target, credentials: Credentials) -> Generator[paramiko.PKey, None, None]:
    """Those that need no question. An agent's key signs only until the next one is taken."""
    for file in target.key_files:
        with _lock:
            secret = credentials.unlocked(file)
            key = _unlocked(secret) if secret else _read(file, version_of(file))
        if isinstance(key, paramiko.PKey):
            yield from _certified(key, (*target.certificate_files, file + "-cert.pub"))
            yield key
    yield from _agent_keys(target)


def locked_files(target: Target, tried: set[str]) -> Iterator[str]:
    """Key files that need a passphrase, but for those that the agent has offered already."""
    for file in target.key_files:
        with _lock:
            is_locked = _read(file, version_of(file)) is True
        half = _public_half(file)
        if is_locked and not (half and half[1].split()[1] in tried):
            yield file


def decrypt(file: str, passphrase: str) -> bytes | None:
    with contextlib.suppress(TypeError, *_UNUSABLE):
        key = _parse(file, os.fsencode(passphrase))
        if isinstance(key, rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey):
            return key.private_bytes(forms.Encoding.DER, forms.PrivateFormat.PKCS8, forms.NoEncryption())
    return None


def _parse(file: str, passphrase: bytes | None) -> object:
    data = Path(file).read_bytes()
    load = forms.load_ssh_private_key if b"BEGIN OPENSSH" in data else forms.load_pem_private_key
    return load(data, passphrase)


@functools.lru_cache(maxsize=256)
def _read(file: str, _version: object) -> paramiko.PKey | bool:
    """The key, or else whether a passphrase would open it."""
    try:
        return _wrapped(_parse(file, None))
    except (TypeError, *_UNUSABLE) as error:
        # Older releases of cryptography raise ValueError for this.
        return isinstance(error, TypeError) or "password-protected" in str(error)


@functools.lru_cache(maxsize=256)
def _unlocked(secret: bytes) -> paramiko.PKey | bool:
    return _wrapped(forms.load_der_private_key(secret, None))


def _wrapped(key: object) -> paramiko.PKey | bool:
    """Paramiko's own loader would decrypt the file a second time."""
    if isinstance(key, rsa.RSAPrivateKey):
        return paramiko.RSAKey(key=key)
    if isinstance(key, ec.EllipticCurvePrivateKey):
        return paramiko.ECDSAKey(vals=(key, key.public_key()))
    if isinstance(key, ed25519.Ed25519PrivateKey):
        text = key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.OpenSSH, forms.NoEncryption())
        return paramiko.Ed25519Key(file_obj=io.StringIO(text.decode()))
    return False


def _certified(key: paramiko.PKey, files: tuple[str, ...]) -> Iterator[paramiko.PKey]:
    numbers = key.asbytes()[4 + len(key.get_name()) :]
    for file in files:
        try:
            certificate = PublicBlob.from_file(file)
        except (OSError, ValueError):
            continue
        if numbers in certificate.key_blob:
            certified = copy.copy(key)
            certified.public_blob = certificate
            yield certified


def _agent_keys(target: Target) -> Iterator[paramiko.PKey]:
    path = os.environ.get(target.agent[1:]) if target.agent.startswith("$") else target.agent
    if not path:
        return
    named = _named_identities(target)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(CONNECT_SECONDS)
        try:
            connection.connect(path)
            keys = agent_keys(connection)
        except _UNUSABLE:
            return
        # A server hangs up after a few keys, so those that the config names go first.
        yield from (key for key in keys if identity(key) in named)
        if target.use_agent_keys:
            yield from (key for key in keys if identity(key) not in named)


def _named_identities(target: Target) -> set[str]:
    """The keys and certificates that the SSH config names, each as its `identity`."""
    certificates = [file + "-cert" for file in target.key_files]
    identities = set()
    for file in (*target.key_files, *target.certificate_files, *certificates):
        if half := _public_half(file):
            _path, line = half
            identities.add(line.split()[1])
    return identities
