"""One instance on four lab hosts, and the faults that `check --fabric` must pin down there."""

import contextlib

from support import wiring

PINNED = {
    "healthy": {},
    "small switch port": {"fabric-mtu": "fail", "fabric-all-reduce": "fail"},
    "firewall": {"fabric-reach": "fail", "fabric-all-reduce": "fail"},
    "stray interface": {"fabric-interface": "fail"},  # Gloo gets through, since this host happens to be the caller.
    "no such interface": {"fabric-interface": "fail", "fabric-all-reduce": "fail"},
    "slow link": {"fabric-speed": "warn"},
}
"""Each is planted on the third host."""


@contextlib.contextmanager
def planted(lab, fault):
    """Yields the target."""
    host = lab.hosts[2]
    plants = {
        "small switch port": lambda: wiring.small_switch_port(lab, host),
        "small interface": lambda: wiring.small_interface(host),
        "firewall": lambda: wiring.firewall(host),
        "stray interface": lambda: wiring.stray_interface(host),
        "slow link": lambda: wiring.shaped(lab, [host], "20mbit"),
        "one link": lambda: wiring.severed(host, lab.hosts[1]),
    }
    nic = {"stray interface": "eth9", "no such interface": "eth7"}.get(fault, "bond0")
    hostfile = lab.folder / "hostfile"
    hostfile.write_text("".join(f"{one.address} nic={nic if one is host else 'bond0'}\n" for one in lab.hosts))
    store = f"dist-init-addr={lab.hosts[0].address}:{wiring.STORE_PORT}"
    site = ("--hostfile", hostfile, "--ssh-config", lab.ssh_config, "--model-path", "~/model")
    with plants.get(fault, contextlib.nullcontext)():
        yield ("smollm2-135m-cpu", *site, "--nodes", "4", "--set", "tp-size=4", "--set", store)


def of_fabric(ran):
    return [one for one in ran.json["findings"] if one["check"].startswith("fabric")]


def troubles(ran):
    """By check and host."""
    return {(one["check"], one["host"]): one["status"] for one in of_fabric(ran) if one["status"] != "pass"}
