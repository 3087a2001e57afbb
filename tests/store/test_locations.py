"""An error carries its key, so that its line is found whatever its words are."""

import ast
import pickle
import shlex

import pexpect
import pytest

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from support.cli import COMMAND, pdwizard
from support.paths import FORMATS, ROOT

PD = "preset: minimax-m3-mtt-1p1d\n"
PRESET = (FORMATS / "preset-1.yaml").read_text()


def is_joined_by_hand(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(isinstance(part, ast.Constant) and "." in str(part.value) for part in parts)


def test_the_planner_joins_no_key_by_hand():
    """Such an error would lose its line. Use `at_key` or `at_setting`."""
    paths = [path for folder in ("planning", "engines") for path in (ROOT / "tui/pdwizard" / folder).rglob("*.py")]
    keywords = [
        (path, node) for path in paths for node in ast.walk(ast.parse(path.read_text())) if type(node) is ast.keyword
    ]
    wheres = [(path, node) for path, node in keywords if node.arg == "where"]
    assert wheres
    assert [f"{path}:{node.lineno}" for path, node in wheres if is_joined_by_hand(node.value)] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_host_that_is_named_twice_gives_its_own_line(language, tmp_path):
    (tmp_path / "config").write_text("Host c\n  HostName a\n")
    for twin in ("a", "c"):
        (tmp_path / "d.yaml").write_text(f"{PD}ssh_config: config\nhosts:\n- a\n- b\n- {twin}\n")
        assert "d.yaml:6: hosts: " in pdwizard("plan", tmp_path / "d.yaml", "--lang", language).err


def test_a_listed_preset_is_not_blamed_for_another_with_its_id(home):
    (folder := home / ".config/pdwizard/presets/models").mkdir(parents=True)
    (folder / "mine.yaml").write_text(PRESET)
    workspace = Workspace()
    other = workspace.catalog.recipe("my-model-mtt").preset.model_copy(update={"flags": {"tp-size": "two"}})
    with pytest.raises(InputError) as raised:
        workspace.plan(Deployment(preset=other))
    assert raised.value.where == "server.tp-size"


def test_a_workspace_that_has_opened_files_reaches_the_collector(tmp_path):
    (tmp_path / "d.yaml").write_text(PD)
    (tmp_path / "hosts").write_text("a\nb\n")
    workspace = Workspace()
    deployment = workspace.open_hostfile(workspace.open(tmp_path / "d.yaml"), tmp_path / "hosts")
    assert pickle.loads(pickle.dumps(workspace)).plan(deployment).processes == workspace.plan(deployment).processes


def test_the_wizard_names_the_line_of_a_broken_preset_in_the_file_that_it_opens(tmp_path):
    lines = PRESET.replace("tp-size: 2", "tp: two").splitlines()
    (tmp_path / "d.yaml").write_text("preset:\n" + "".join(f"  {line}\n" for line in lines))
    command = shlex.join([*COMMAND, "--plain", "--open", str(tmp_path / "d.yaml")])
    shown, code = pexpect.run(command, withexitstatus=True, encoding="utf-8", timeout=120)
    assert code == 2
    assert "d.yaml:11: " in shown
