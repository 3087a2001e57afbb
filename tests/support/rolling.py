"""Deployments on the lab's machines whose routers have a worker API."""

import contextlib
import http.client
import json
import signal

from support.machines import ROUTER_PORT
from support.system import eventually
from support.traffic import Traffic
from support.truth import NAME, YES, deploy, done

RUST_ROUTER = ("--set", "router.mini-lb=null")
QUICK_HEARTBEATS = (
    *("--env", "decode.SGLANG_DISAGGREGATION_HEARTBEAT_INTERVAL=2"),
    *("--env", "decode.SGLANG_DISAGGREGATION_HEARTBEAT_MAX_FAILURE=1"),
)
"""A prefill must then stay down for 4 s, and not for 15."""
VLLM_PORT = 8000


def shape(prefills, decodes):
    return "--instances", f"prefill={prefills}", "--instances", f"decode={decodes}"


def deploy_rollable(operator, prefills, decodes, spares=0, options=()):
    numbers = range(1, prefills + decodes + spares + 1)
    return deploy(operator, *numbers, options=(*RUST_ROUTER, *QUICK_HEARTBEATS, *shape(prefills, decodes), *options))


def deploy_vllm(operator, preset, roles, numbers, *options):
    programs = [word for role in roles for word in ("--program", f"{role}=simulated_vllm")]
    site = (*operator.lab.on(*numbers), "--python", "~/.virtualenvs/sglang-default/bin/python3", "--nic", "bond0")
    done(operator("up", preset, "--name", NAME, *site, *programs, *YES, *options))
    return operator.lab.running()


def traffic(machines, port=ROUTER_PORT, **options):
    return Traffic(machines, address(1), port, **options)


def address(number):
    return f"192.0.2.{number}"


def addresses(*numbers):
    return ",".join(map(address, numbers))


def workers_reply(machines, key=None, port=ROUTER_PORT):
    connection = http.client.HTTPConnection(address(1), port, timeout=5)
    with machines.entered(), contextlib.closing(connection):
        connection.request("GET", "/workers", headers={"Authorization": f"Bearer {key}"})
        reply = connection.getresponse()
        return reply.status, reply.read()


def routed(machines):
    """What the router itself lists, as in `["decode@2", "prefill@1"]`."""
    workers = json.loads(workers_reply(machines)[1])["workers"]
    return sorted(f"{worker['worker_type']}@{worker['url'].split(':')[1][-1]}" for worker in workers)


def places(operator):
    """The number of each process's host, by its id."""
    processes = operator("status", NAME, "--quick", "--json").json["processes"]
    return {process["id"]: int(process["host"][-1]) for process in processes}


class Watch:
    """`pdwizard watch`, for as long as a test needs it."""

    def __init__(self, operator, *options):
        self.command = operator.start("watch", NAME, "--json", *options)
        self.tells("watching")

    @property
    def incidents(self):
        return [json.loads(line) for line in self.command.out.read_text().split("\n")[:-1]]

    @property
    def events(self):
        return [(one["event"], one["instance"]) for one in self.incidents]

    def tells(self, event, instance=None):
        eventually(lambda: (event, instance) in self.events or self.command.process.poll() is not None, 120)
        assert (event, instance) in self.events, (self.incidents, self.command.err.read_text())
        return self.incidents[self.events.index((event, instance))]

    def end(self):
        assert self.command.end(signal.SIGTERM).code == 0
        return self.events
