"""What is compared, stored or sent to a host is the same in every language."""

import pytest

from pdwizard.actions.deploy.new_record import new_record
from pdwizard.actions.workspace import Workspace
from pdwizard.base import i18n
from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.status import Phase
from pdwizard.engines import engine_named
from pdwizard.render.probe import probe_script
from pdwizard.render.standalone import standalone_files
from pdwizard.render.systemd import systemd_files
from support.cli import HOSTS


@pytest.fixture
def to_chinese(monkeypatch):
    """It marks every text too, so that one which the catalog lacks cannot hide."""

    def switch():
        i18n.choose("zh")
        monkeypatch.setattr(i18n._catalog, "gettext", lambda text: f"译{text}")

    yield switch
    i18n.choose("en")


def written(workspace, preset, image):
    plan = workspace.plan(Deployment(preset=preset, image=image, hosts=[Host(name=name) for name in HOSTS[:2]]))
    exports = [standalone_files(plan), {} if plan.playbook else systemd_files(plan)]
    return (
        [{name: text for name, text in files.items() if name != "README.txt"} for files in exports],
        [probe_script(plan, host) for host in plan.hosts],
        new_record(workspace, plan).model_dump(exclude={"id", "lineage", "playbook"}),
    )


def test_scripts_and_records_do_not_change(to_chinese):
    workspace = Workspace()
    targets = [
        ("minimax-m3-mtt-1p1d", "vendor:1"),
        ("qwen2.5-vl-7b-vllm-910b-1p1d", None),
        ("qwen2-7b-mindie-910b", None),
        ("openpangu-2.0-flash-910c-1p1d", "vendor:1"),
    ]
    english = [written(workspace, *target) for target in targets]
    to_chinese()
    assert [written(workspace, *target) for target in targets] == english


def test_a_phase_is_translated_only_as_it_is_shown(to_chinese):
    to_chinese()
    phase = engine_named("sglang").phase("Load weight begin", None)
    assert (phase, str(phase)) == (Phase("loading weights"), "译loading weights")
