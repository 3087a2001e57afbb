"""Host certificates that ssh-keygen signs, judged with no server."""

import base64
from dataclasses import replace

import paramiko
import pytest

from pdwizard.transport.certificates import certificate_of
from support.sshd import keygen, make_key, public

KINDS = {"ed25519": paramiko.Ed25519Key, "ecdsa": paramiko.ECDSAKey, "rsa": paramiko.RSAKey}


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    return {(use, kind): make_key(folder / f"{use}-{kind}", kind) for use in ("ca", "host") for kind in KINDS}


def signed(keys, *words, authority="ed25519", host="ed25519"):
    keygen("-s", keys["ca", authority], "-I", "id", *words, f"{keys['host', host]}.pub")
    blob = base64.b64decode(public(f"{keys['host', host]}-cert").split()[1])
    return certificate_of(KINDS[host](paramiko.Message(blob)))


@pytest.mark.parametrize("host", KINDS)
@pytest.mark.parametrize("authority", KINDS)
def test_each_kind_of_key_vouches_only_for_what_it_signed(authority, host, keys):
    good = signed(keys, "-h", "-n", "node,other", authority=authority, host=host)
    assert good.authority == public(keys["ca", authority]).split()[1]
    assert good.fault("node") == ""
    altered = base64.b64decode(good.blob).replace(b"node", b"edon")
    for blob in (altered, altered[:-9], altered + b"more"):
        assert "signature is wrong" in replace(good, blob=base64.b64encode(blob).decode()).fault("edon")
    stranger = public(keys["host", authority]).split()[1]
    assert "signature is wrong" in replace(good, authority=stranger).fault("node")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["-h"], ""),
        (["-h", "-t", "rsa-sha2-256"], ""),
        (["-h", "-t", "ssh-rsa"], "its signature is wrong, or of an unsupported kind such as SHA-1"),
        ([], "it is a user's certificate"),
        (["-h", "-O", "critical:unheard-of=1"], "it has critical options"),
        (["-h", "-V", "+1d:+2d"], "it is not valid yet"),
        (["-h", "-V", "-2d:-1d"], "it has expired"),
        (["-h", "-n", "a,b"], "it is for a, b, not node"),
    ],
)
def test_each_refusal(words, said, keys):
    assert signed(keys, *words, authority="rsa").fault("node") == said
