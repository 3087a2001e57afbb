"""Faults and limits on the lab's network. Each lasts for as long as its `with`."""

import contextlib

from support.lab import PORT
from support.system import need

STORE_PORT = 20000


@contextlib.contextmanager
def _changed(place, change, undo):
    place.sh(change)
    try:
        yield
    finally:
        place.sh(undo)


@contextlib.contextmanager
def shaped(lab, hosts, rate):
    """Both ways."""
    limit = f"root tbf rate {rate} burst 256kb latency 20ms"
    with contextlib.ExitStack() as stack:
        for host in hosts:
            for place, device in ((host, "bond0"), (lab, host.port)):
                stack.enter_context(
                    _changed(place, f"tc qdisc add dev {device} {limit}", f"tc qdisc del dev {device} root")
                )
        yield


def use_jumbo_frames(lab):
    """Unless each segment is a packet of its own, a veth lets TCP through whatever its MTU."""
    for host in lab.hosts:
        host.sh("ip link set bond0 mtu 9000 gso_max_segs 1")
        lab.sh(f"ip link set {host.port} mtu 9000")
    lab.sh("ip link set fabric mtu 1500")  # SSH still works, as over a management network.


def small_switch_port(lab, host):
    return _changed(lab, f"ip link set {host.port} mtu 1500", f"ip link set {host.port} mtu 9000")


def small_interface(host):
    return _changed(host, "ip link set bond0 mtu 1500", "ip link set bond0 mtu 9000")


def _filtered(host, *rules):
    nft = need("nft")
    table = "table inet lab { chain input { type filter hook input priority 0; " + "; ".join(rules) + "; }; }"
    return _changed(host, f"{nft} '{table}'", f"{nft} delete table inet lab")


def firewall(host, port=STORE_PORT):
    """It passes SSH, one more port, and the replies to what the host itself has opened."""
    passed = f"tcp dport {{ {PORT}, {port} }} accept"
    return _filtered(host, "iif lo accept", passed, "tcp flags & (syn | ack) == syn drop")


def severed(host, other):
    return _filtered(host, f"ip saddr {other.address} drop")


def stray_interface(host):
    """`eth9` is up, on a network that no other host is on."""
    add = "ip link add eth9 type veth peer name eth9b; ip addr add 198.51.100.9/24 dev eth9"
    return _changed(host, f"{add}; ip link set eth9 up; ip link set eth9b up", "ip link del eth9")


def bytes_through(place, device):
    counters = next(line for line in place.sh("cat /proc/net/dev").splitlines() if f"{device}:" in line).split()
    return int(counters[1]) + int(counters[9])
