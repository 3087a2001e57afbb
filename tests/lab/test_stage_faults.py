"""`stage` over real SSH and shaped links, while things break."""

import contextlib
import json
import re
import shutil
import signal
import socket
import ssl

import pytest

from support import containers, wiring
from support.cli import COMMAND, Ran
from support.lab import PORT, Lab
from support.system import eventually
from support.weights import digests, flip, held, model_files, put, states

FILES = model_files(shards=6, size=2_000_000)
SIZE = sum(map(len, FILES.values()))
FOLDER = ".local/m"
"""On a file system that each host has to itself."""


@pytest.fixture(scope="module")
def _lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("stage"), 4)
    yield lab
    lab.close()


@pytest.fixture
def lab(_lab):
    for host in _lab.hosts:
        shutil.rmtree(folder_of(host), ignore_errors=True)
    put(folder_of(_lab.hosts[0]), FILES)
    yield _lab
    eventually(lambda: not _lab.servers(), 40)


def folder_of(host):
    return host.seen(host.home / FOLDER)


def words(lab, *more):
    return "stage", "smollm2-135m-cpu", *lab.site(4, f"~/{FOLDER}"), "--instances", "4", "--yes", *more


def arrived(host):
    with contextlib.suppress(FileNotFoundError):
        return sum(path.stat().st_size for path in folder_of(host).rglob("*") if path.is_file())
    return 0


@contextlib.contextmanager
def under_way(lab, *more):
    """Yields the client once the last host has some files whole, and others in part."""
    with wiring.shaped(lab, lab.hosts[:1], "16mbit"), lab.spawn(*COMMAND, *words(lab, *more)) as client:
        try:
            eventually(lambda: arrived(lab.hosts[3]) > SIZE // 4, 60)
            yield client
        finally:
            client.kill()


def ended(client):
    out, err = client.communicate(timeout=120)
    return Ran(client.returncode, out, err)


def no_name_is_partial(lab):
    for host in lab.hosts:
        named = {name: digest for name, digest in held(folder_of(host)).items() if not name.startswith(".pdwizard-")}
        assert named.items() <= digests(FILES).items()
        assert "config.json" not in named or named == digests(FILES)


def second_run_completes(lab):
    ran = lab.pdwizard(*words(lab, "--json"))
    assert ran.code == 0, ran.out
    assert [held(folder_of(host)) for host in lab.hosts] == [digests(FILES)] * 4
    return ran


def test_the_source_sends_one_copy_and_the_operator_carries_none(lab):
    before = wiring.bytes_through(lab.hosts[0], "bond0"), wiring.bytes_through(lab, "fabric")
    with under_way(lab) as client:
        ran = ended(client)
    assert ran.code == 0
    assert re.search(r"192\.0\.2\.4  receiving  \[█+·*\]  \d+%  [\d.]+ MiB/s  0:\d\d left", ran.err)
    assert wiring.bytes_through(lab.hosts[0], "bond0") - before[0] < 1.3 * SIZE
    assert wiring.bytes_through(lab, "fabric") - before[1] < SIZE / 5
    assert lab.left() == {}
    assert [held(folder_of(host)) for host in lab.hosts] == [digests(FILES)] * 4


def test_a_stranger_gets_no_byte_and_a_firewall_needs_one_port(lab):
    with wiring.firewall(lab.hosts[0], 7000), under_way(lab, "--port", "7000") as client:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with (
            lab.entered(),
            socket.create_connection((lab.hosts[0].address, 7000), 10) as link,
            pytest.raises(OSError, match=r"(?i)certificate|EOF|reset|pipe"),
            context.wrap_socket(link) as secure,
        ):
            secure.sendall(b"GET / HTTP/1.0\r\n\r\n")
            secure.recv(1)
        assert ended(client).code == 0
    listening = lab.hosts[0].sh("ss -Hltn")
    assert set(re.findall(r":(\d+) ", listening)) == {str(PORT)}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_after_the_client_is_killed_the_next_run_copies_only_the_rest(lab, number):
    with under_way(lab) as client:
        client.send_signal(number)
        ran = ended(client)
        eventually(lambda: not lab.servers())
    assert (number == signal.SIGKILL) or "The next `stage` copies only the rest" in ran.err
    no_name_is_partial(lab)
    last = second_run_completes(lab).json["items"][0]["hosts"][3]
    assert 0 < last["bytes"] <= SIZE * 3 / 4


def test_the_chain_goes_on_around_a_host_whose_link_is_cut(lab):
    with under_way(lab, "--json") as client, lab.cut(lab.hosts[1]):
        ran = ended(client)
    assert (ran.code, states(ran)) == (1, ["present", "failed", "copied", "copied"])
    assert "✗ 192.0.2.2: no reply" in ran.err
    no_name_is_partial(lab)
    assert states(second_run_completes(lab)) == ["present", "copied", "present", "present"]


def test_a_source_that_dies_is_named_and_the_hosts_keep_what_they_have(lab):
    with under_way(lab) as client, lab.cut(lab.hosts[0]):
        ran = ended(client)
    assert ran.code == 1
    assert "192.0.2.2, 192.0.2.3, 192.0.2.4: the source fails: 192.0.2.1: no reply" in ran.out
    no_name_is_partial(lab)
    second_run_completes(lab)


def test_two_runs_at_once_do_not_spoil_each_other(lab):
    with under_way(lab) as client:
        second_run_completes(lab)
        assert ended(client).code == 0


def test_a_disk_that_fills_meanwhile_fails_only_its_host(lab):
    full = lab.hosts[1]
    with under_way(lab, "--json") as client:
        full.sh(f"mount -o remount,size={SIZE * 3 // 4} {full.home}/.local")
        ran = ended(client)
    try:
        assert (ran.code, states(ran)) == (1, ["present", "failed", "copied", "copied"])
        assert "✗ 192.0.2.2: its disk is full" in ran.err
        no_name_is_partial(lab)
        assert "192.0.2.2: not enough space" in lab.pdwizard(*words(lab)).out
    finally:
        full.sh(f"mount -o remount,size=1g {full.home}/.local")
    second_run_completes(lab)


def test_a_byte_that_flips_at_the_source_reaches_no_name(lab):
    shard = folder_of(lab.hosts[0]) / "model-00006-of-00006.safetensors"
    with under_way(lab) as client:
        flip(shard)
        lab.hosts[0].sh("tc qdisc change dev bond0 root tbf rate 1gbit burst 256kb latency 20ms")
        ran = ended(client)
    assert ran.code == 1
    assert f"{shard.name} arrives with a wrong sha256, so it was not kept" in ran.out
    flip(shard)
    no_name_is_partial(lab)
    second_run_completes(lab)


def test_a_byte_that_flips_in_a_kept_part_is_fetched_again(lab):
    with under_way(lab) as client:
        client.send_signal(signal.SIGINT)
        ended(client)
    flip(max(folder_of(lab.hosts[1]).glob(".pdwizard-parts/*.part"), key=lambda part: part.stat().st_size))
    assert "Fetched again, after a wrong sha256" in lab.pdwizard(*words(lab)).out
    second_run_completes(lab)


def test_a_real_image_reaches_three_hosts_and_is_compared_by_its_layers(lab, tmp_path):
    image = containers.build_image(tmp_path, lambda inside: inside.write("sysroot/proc/sys/kernel/hostname", ""))
    for host in lab.hosts:
        containers.add_podman(host, image)

    def layers(host):
        return json.loads(host.sh(f"{host.podman} image inspect {containers.IMAGE}"))[0]["RootFS"]["Layers"]

    def remove(hosts):
        for host in hosts:
            host.sh(f"{host.podman} rmi --force {containers.IMAGE}")

    remove(lab.hosts[1:])
    staging = words(lab, "--image", containers.IMAGE, "--only", "image", "--json")
    assert states(lab.pdwizard(*staging)) == ["present", "copied", "copied", "copied"]
    assert [layers(host) for host in lab.hosts] == [layers(lab.hosts[0])] * 4
    assert not [path for host in lab.hosts for path in host.home.glob(".cache/pdwizard/images/*")]

    lab.hosts[0].sh(f"{lab.hosts[0].podman} save --quiet --output {tmp_path}/saved.tar {containers.IMAGE}")
    other = lab.hosts[2]
    other.sh(f"tar -C /etc -cf - hostname | {other.podman} import --quiet - {containers.IMAGE}")
    remove(lab.hosts[3:])
    from_here = (*staging, "--from", tmp_path / "saved.tar")
    assert states(lab.pdwizard(*from_here)) == ["present", "present", "occupied", "copied"]
    assert states(lab.pdwizard(*from_here, "--replace")) == ["present", "present", "copied", "present"]
    assert layers(other) == layers(lab.hosts[0])

    renamed = [word if word != containers.IMAGE else "localhost/renamed:2" for word in from_here]
    assert states(lab.pdwizard(*renamed)) == ["copied"] * 4
