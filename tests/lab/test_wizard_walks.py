"""The wizard against a real sshd, and its longest walks on the practice cluster."""

import pytest

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.ui.app import WizardApp
from support import stories
from support.stories import drive, steady_wizard


@pytest.fixture
def app(home):
    with steady_wizard(home) as app:
        yield app


def test_an_unknown_host_key_is_asked_about(lab, tmp_path):
    # The wizard runs outside the lab's network, so it reaches the host's sshd through a pipe.
    host = lab.hosts[0]
    pipe = f"ProxyCommand {' '.join(host.enter)} /usr/sbin/sshd -i -f {host.config}"
    config = lab.config_with(f"UserKnownHostsFile {tmp_path}/known\n{pipe}", tmp_path / "config")
    answers = Deployment(preset="qwen3-vl-2b-mtt", hosts=["node"], ssh_config=str(config), model_path="~/model")
    drive(
        WizardApp(Workspace(), opened=answers),
        *("see:needs 1 host", "enter", "see:ssh-ed25519 SHA256:", "enter", "see:is blocked"),
        *("r", "see:Trust these keys?", "right", "enter", "see:passed. Enter goes on"),
    )
    assert (tmp_path / "known").read_text().startswith("[node]:62216 ssh-ed25519 ")


def test_a_failed_check_blocks_until_it_is_fixed(app):
    drive(
        app,
        *(*stories.BLOCKED, "see:2 failed", "see:triton 3.6.0", "see:uninstall -y triton"),
        *("enter", "see:is blocked", "o", "enter", "see:is blocked"),  # The dialogs start on Cancel.
        *("f", "see:Run these?", "enter", "r", "see:2 failed"),
        *("p", "see:--model-path", "enter", "see:is blocked"),
        *("f", "right", "enter", "see:to undo", "enter", "see:Enter goes on"),
        *("enter", "see:--model-path", "enter", "see:Deploy?", "enter", "see:curl http"),
    )


def test_hosts_from_a_file_and_more_nodes(app, tmp_path):
    (tmp_path / "hostfile").write_text("127.0.9.3\n127.0.9.2\n127.0.9.1\n")
    drive(
        app,
        *(*stories.HOSTS, "up", "space", "down", "enter", "see:./hostfile", "down", f"type:{tmp_path}/hostfile"),
        *("up", "up", "type:2", "see:needs 3 hosts (1 prefill, 2 decode)", "enter", "see:Enter goes on"),
        *("enter", "see:decode-rank1", "enter", "see:Deploy?", "enter", "see:curl http"),
        *("2", "see:decode-rank0 ● ready", "p", "see:decode-rank1 ● ready"),
    )
