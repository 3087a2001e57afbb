"""A scan of this machine, with simulated cards."""

from pdwizard.demo.host import VENV
from support.cli import pdwizard


def test_this_machine(here):
    (here.home / VENV / "bin/mthreads-gmi").unlink()
    here.add_model("models/GLM-5-w4a8")
    (host,) = pdwizard("scan", "--json").json["hosts"]
    assert (host["hardware"], len(host["devices"]), host["software"]["CANN"]) == ("910b", 16, "8.5.0")
    assert [(one["path"], one["packages"]["triton-ascend"]) for one in host["pythons"]] == [
        (f"~/{VENV}/bin/python3", "3.2.0")
    ]
    assert host["model_folders"] == ["~/models/GLM-5-w4a8"]


def test_a_broken_device_tool_hides_no_software(here):
    (here.home / VENV / "bin/mthreads-gmi").unlink()
    here.add_tool("npu-smi", "dcmi module initialize failed. ret is -8005\n")
    ran = pdwizard("scan", "--json")
    (host,) = ran.json["hosts"]
    assert (ran.code, host["hardware"], len(host["pythons"])) == (1, None, 1)
    assert "-8005" in host["error"]
