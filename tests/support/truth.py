"""Deploys on the lab's machines, and holds what pdwizard says to what really runs there."""

from support.cli import flags_of
from support.system import eventually

PD = "minimax-m3-mtt-1p1d"
NAME = "chat"
YES = ("--yes", "--skip-checks")
TWO_DECODES = ("--instances", "decode=2")
OTHER_TIMEOUT = ("--set", "decode.watchdog-timeout=7")
"""A harmless change of decode alone. The preset has 1800."""
TOO_MUCH_MEMORY = ("--set", "decode.mem-fraction-static=0.99")
"""A change with which decode dies as it loads."""


def done(ran):
    assert ran.code == 0, ran.out + ran.err
    return ran


def up_words(machines, *numbers):
    return "up", PD, "--name", NAME, *machines.on(*numbers), *YES


def deploy(operator, *numbers, options=()):
    """Returns the servers that then run."""
    done(operator(*up_words(operator.lab, *numbers), *options))
    return operator.lab.running()


def site_file(operator, *numbers):
    file = operator.home / "site.yaml"
    done(operator("plan", PD, "--name", NAME, *operator.lab.on(*numbers), "--save", file))
    return file


def conditions(status):
    """Each worker's, by its id."""
    workers = [process for process in status.json["processes"] if process["role"] != "router"]
    return {worker["id"]: worker["condition"] for worker in workers}


def verdict(status):
    return status.code, status.json["state"], status.json["serving"]


def replaced(machines, before):
    """The places, such as `decode@2`, of the servers that were not there before."""
    return sorted(server.place for server in machines.running() - before)


def assert_serves(operator, target=NAME):
    """It is said to be ready, with the very pids and flags that run, nothing else runs, and a user gets an answer."""
    machines = operator.lab
    status = operator("status", target, "--json")
    assert verdict(status) == (0, "ready", True), status.out
    assert set(conditions(status).values()) == {"answering"}
    assert status.json["change"] is None
    servers = {(server.address, server.pid): server for server in machines.running()}
    shown = {process["id"]: (process["host"], process["pid"]) for process in status.json["processes"]}
    assert sorted(shown.values()) == sorted(servers)
    for process in done(operator("plan", status.json["name"], "--json")).json["processes"]:
        _assert_same_flags(process["argv"], servers[shown[process["id"]]].argv)
    router = machines.the("router")
    assert machines.ask(router.host.number, int(router.flag("port")))


def _assert_same_flags(planned_argv, real_argv):
    planned, real = flags_of(planned_argv), flags_of(real_argv)
    assert planned.keys() == real.keys()
    if "pd-disaggregation" in real and "mini-lb" not in real:  # Its list has changed since it started.
        del planned["prefill"], planned["decode"]
    for name, words in planned.items():
        is_filled_in_on_the_host = any(word.startswith("~") or "${" in word for word in words)
        if not is_filled_in_on_the_host:
            assert real[name] == words, name


def assert_stops(operator, target=NAME):
    """When `down` returns, no server runs. Soon no process at all is left, not even a shell of pdwizard's."""
    done(operator("down", target, "--yes"))
    assert operator.lab.running() == set()
    eventually(lambda: operator.lab.servers() == {})
    assert operator("status", target, "--json").json["state"] == "stopped"


def held_while_stopping(operator, *words):
    """Starts a command, and holds it where it waits for decode to end. `decode.recover()` lets it go on."""
    decode = operator.lab.the("decode")
    decode.steer("ignore-term")
    command = operator.start(*words)
    command.reaches(decode.was_asked_to_stop)
    return command, decode


def held_while_loading(operator, *words):
    """Starts a command, and holds it while a new worker on host 2 loads. That host's `recover()` lets it go on."""
    host = operator.lab.hosts[1]
    before = set(host.running())
    host.steer("slow-load")
    command = operator.start(*words)
    command.reaches(lambda: set(host.running()) - before)
    return command
