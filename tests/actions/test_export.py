"""What `export` refuses."""

import os
import subprocess

from support.cli import hosts, pdwizard

PD = "minimax-m3-mtt-1p1d"
SMALL = "qwen3-vl-2b-mtt"


def test_an_exports_settings_are_checked_before_anything_starts(tmp_path, home):
    pdwizard("export", SMALL, "-o", tmp_path / "out")
    done = subprocess.run(
        [tmp_path / "out/run.sh"], env=os.environ | {"TIMEOUT": "10m"}, capture_output=True, text=True
    )
    assert (done.returncode, list(home.iterdir())) == (2, [])
    assert "TIMEOUT must be a whole number" in done.stderr


def test_export_overwrites_nothing(tmp_path):
    (tmp_path / "run.sh").write_text("mine")
    assert pdwizard("export", SMALL, "-o", tmp_path).code == 2
    assert (tmp_path / "run.sh").read_text() == "mine"


def test_systemd_refuses_a_key_that_nobody_can_give_at_boot(tmp_path):
    ran = pdwizard("export", PD, *hosts(2), "--api-key", "prompt", "--format", "systemd", "-o", tmp_path / "out")
    assert (ran.code, "file:PATH" in ran.err, (tmp_path / "out").exists()) == (2, True, False)
