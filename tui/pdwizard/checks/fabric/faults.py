"""The tests of `check --fabric`, and what each can find."""

from typing import NamedTuple

from pdwizard.base.findings import Verdict
from pdwizard.base.i18n import N_


class Test(NamedTuple):
    passed: str
    manual: str


class Fault(NamedTuple):
    status: Verdict
    word: str
    """For a cell of the picture."""
    what: str
    fix: str
    is_the_targets: bool = False
    """It lies with the end that was called, whoever called."""


CHECKS = {
    "fabric-reach": Test(
        N_("it connects with its peers on any port"),
        "Each host opens a TCP connection to a free port on each of its peers' fabric addresses.",
    ),
    "fabric-interface": Test(
        N_("its peers reach the interface that it names"),
        "The other nodes of an instance reach the interface that each `*_SOCKET_IFNAME` names.",
    ),
    "fabric-mtu": Test(
        N_("packets of its full MTU arrive"),
        "Packets of the full MTU arrive unfragmented, and so does a burst of TCP. It warns if the ends' MTUs differ.",
    ),
    "fabric-speed": Test(
        N_("no link of it is much slower than the others"),
        "One TCP stream each way. It warns below a third of the usual speed, or of 10 Gbit/s if that is less, "
        "and if the stream breaks.",
    ),
    "fabric-cards": Test(
        N_("its cards' pings are answered"),
        "On Ascend, each card pings its counterpart: `-hccs_ping` within a SuperPoD, and `-ping` otherwise.",
    ),
    "fabric-mtlink": Test(
        N_("its MTLinks are up"),
        "On MTT, `mthreads-gmi mtlink -s` says UP and never DOWN.",
    ),
    "fabric-rdma": Test(
        N_("RDMA writes arrive, at about the same speed as elsewhere"),
        "On MTT, `ib_write_bw` from each RDMA device to its counterpart, with the engine's GID. "
        "It warns below half the usual speed, and at an MTU below the others'.",
    ),
    "fabric-all-reduce": Test(
        N_("all_reduce gives the right sum, at 4 bytes and at 4 MiB"),
        "The ranks of each instance sum 4 bytes and then 4 MiB, in the launch's container, interpreter and variables.",
    ),
}
_NAME_NIC = N_("Name the interface that joins the hosts, with --nic.")
_CABLE = N_("Check the cable, the optics and the switch port.")
FAULTS = {
    "untried": Fault("unknown", "", N_("it could not be tried"), N_("Mend what the evidence says.")),
    "busy": Fault(
        "unknown",
        "",
        N_("not tried, since the host is in use"),
        N_("Try again when it is idle, or agree to the load when asked (`--even-if-busy`)."),
    ),
    "unreachable": Fault(
        "fail",
        N_("route"),
        N_("no connection is made"),
        N_("Check the route and the firewall, or write the host as HOST=FABRIC_ADDRESS."),
    ),
    "firewall": Fault(
        "fail",
        N_("ports"),
        N_("a firewall passes only some ports"),
        N_("Let the hosts reach each other on all TCP ports. Collectives and KV transfer pick theirs at random."),
    ),
    "interface": Fault(
        "fail", "NIC", N_("its peers cannot reach the interface that it names"), _NAME_NIC, is_the_targets=True
    ),
    "black-hole": Fault(
        "fail",
        "MTU",
        N_("large packets are lost"),
        N_("A switch port or a tunnel on the way has a smaller MTU. Raise it there, or lower it on all the hosts."),
    ),
    "mtu-differs": Fault(
        "warn",
        "MTU",
        N_("the two ends' MTUs differ"),
        N_("Give all hosts the same MTU. TCP settles on the smaller one, but other traffic may not."),
    ),
    "slow": Fault(
        "warn",
        "",
        N_("traffic is much slower than elsewhere"),
        N_("Check the negotiated speed (`ethtool`), the bond's members, the cable and any rate limit."),
    ),
    "broken": Fault(
        "warn",
        N_("broke"),
        N_("a TCP stream breaks before its speed is known"),
        N_("Check the cable, the switch port's error counters, and any firewall that cuts busy connections."),
    ),
    "card-silent": Fault(
        "fail",
        N_("cards"),
        N_("the cards' pings get no answer"),
        N_("Check the card's cable and switch port, and its address, gateway and MTU in `hccn_tool`."),
    ),
    "card-loss": Fault("warn", N_("cards"), N_("some of the cards' pings are lost"), _CABLE),
    "mtlink": Fault(
        "warn",
        "MTLink",
        N_("MTLink is down or not configured"),
        N_("Ask the host's owner to look at `mthreads-gmi mtlink -s`."),
    ),
    "rdma-silent": Fault(
        "fail",
        "RDMA",
        N_("RDMA writes get no answer"),
        N_("Check that the GID entry is RoCE v2 with an IPv4 address on both ends; then the route, the MTU and PFC."),
    ),
    "rdma-slow": Fault("warn", "RDMA", N_("RDMA is much slower than elsewhere"), _CABLE),
    "rdma-mtu": Fault(
        "warn", "RDMA", N_("RDMA settles on a smaller MTU than elsewhere"), N_("Give all RDMA interfaces the same MTU.")
    ),
    "reduce-card": Fault(
        "fail",
        N_("cards"),
        N_("a card cannot be used"),
        N_("See who holds it, and whether the device tool calls it healthy."),
    ),
    "reduce-interface": Fault("fail", "NIC", N_("all_reduce is on an interface that leads nowhere"), _NAME_NIC),
    "reduce-store": Fault(
        "fail",
        N_("ports"),
        N_("the ranks do not meet at the first node's port"),
        N_("Check the route and the firewall, or write the host as HOST=FABRIC_ADDRESS."),
    ),
    "reduce-mesh": Fault(
        "fail",
        N_("sum"),
        N_("the ranks do not connect for all_reduce"),
        N_("The usual causes are a firewall and a wrong interface; between cards, their addresses and TLS switches."),
    ),
    "reduce-large": Fault(
        "fail",
        N_("sum"),
        N_("all_reduce passes 4 bytes, and stalls at 4 MiB"),
        N_("The usual cause is an MTU on the way that is smaller than the hosts'."),
    ),
    "reduce-sum": Fault(
        "fail",
        N_("sum"),
        N_("all_reduce gives a wrong sum"),
        N_("Do not serve on these cards. Take the evidence to the vendor."),
    ),
}
