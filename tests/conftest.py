import os
import signal

import pytest
from hypothesis import settings

from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.workspace import Workspace
from pdwizard.base import i18n
from pdwizard.demo import equipment
from pdwizard.demo.host import PracticeHost
from support.planting import practice_hosts  # noqa: F401 - a fixture
from support.snapshots import is_as_stored  # noqa: F401 - a fixture
from support.system import collect_less, own_loopback
from support.timed import without_waiting  # noqa: F401 - a fixture

os.environ.pop("NO_COLOR", None)
os.environ.update(LANGUAGE="en", COLORTERM="truecolor")
# A shell ignores SIGINT in its background jobs, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
pytest.register_assert_rewrite("support.truth")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


ON_MACHINES = [
    "test_proof_faults",
    "test_change_faults",
    "test_client_faults",
    "test_host_faults",
    "test_released_deployment",
    "test_log_faults",
    "test_rolling",
    "test_rolling_vllm",
    "test_watch",
]
LONGEST = [
    "test_slow_hosts",
    "test_faults",
    "test_twins",
    "test_ssh_setups_links",
    "test_ssh_setups",
    "test_linters",
    "test_omni_launch",
    "test_ssh",
    "test_installed",
    "test_other_snapshots",
    "test_day_two",
    "test_containers",
    "test_ssh_checks",
    *ON_MACHINES,
    "test_sequences",
    "test_snapshots",
    "test_plain",
    "test_import_bash",
    "test_wizard",
    "test_local_launch",
]
"""These files start first, so that no worker is left with one at the end. The first two mostly wait."""
SLOW_FOLDERS = ["lab", "ui"]
"""Their other files come next."""
SPREAD = ["test_sequences", "test_wizard", "test_local_launch", "test_verdicts", "test_checks", *ON_MACHINES]
"""These files are long and share nothing, so each of their tests goes to the next free worker."""


def _turn(item):
    """Short tests that are spread come last, where they fill the gaps."""
    file = item.path.stem
    if file in LONGEST:
        return LONGEST.index(file)
    if file in SPREAD:
        return len(LONGEST) + 2
    if item.path.parent.name in SLOW_FOLDERS:
        return len(LONGEST)
    return len(LONGEST) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share what is slow to build, so they go to one worker unless they name a group."""
    items.sort(key=_turn)
    for item in items:
        if item.path.stem not in SPREAD and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_collection_finish():
    collect_less()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the developer's own files."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "SSH_AUTH_SOCK"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture(autouse=True)
def known_flags(home, tmp_path_factory, monkeypatch):
    """An engine is asked for its flags once for each build, and not once for each test."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "flag-cache"))


@pytest.fixture
def unknown_flags(known_flags, monkeypatch):
    """For a test that must see the engine asked."""
    monkeypatch.delenv("XDG_CACHE_HOME")


@pytest.fixture(autouse=True)
def english():
    i18n.choose("en")


@pytest.fixture
def loopback():
    """For a test that listens on this machine, or looks at what does. It then reaches no other network."""
    with own_loopback():
        yield


@pytest.fixture
def here(home, loopback, monkeypatch):
    """This machine as a healthy host, with both vendors' simulated tools."""
    host = PracticeHost("127.0.8.1", home, pace=0.05).create()
    host.add_simulated("sglang")
    host.add_package("transformers", "5.2.0", "transformers")
    host.add_model("model")
    equipment.as_mtt(host)
    equipment.as_910b(host)
    host.write("set_env.sh", "")
    for name, value in host.env.items():
        monkeypatch.setenv(name, value)
    yield host
    workspace = Workspace()
    for name in workspace.runs.names():
        stop(workspace, workspace.runs.load(name), grace=0)
