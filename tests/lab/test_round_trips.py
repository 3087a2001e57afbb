"""The whole catalog, through `export` and back through `import`."""

from support.cli import hosts, pdwizard
from support.imports import round_trip


def test_every_shipped_script_launch_survives_export_and_import(tmp_path):
    """omni-infer's are started by a playbook, and come back from their inventory."""
    for preset in (one for one in pdwizard("presets", "--json").json if one["engine"] != "omni-infer"):
        switches = [word for option in preset["options"] for word in ("--with", option)]
        back, wanted = round_trip(tmp_path / preset["id"], preset["id"], *hosts(preset["hosts"]), *switches)
        assert back == wanted, preset["id"]
