"""A simulated pd_run.sh: a server for each card, each with a log of its own. With none, it only joins "Ray"."""

import os
import subprocess
import sys
from pathlib import Path

from serving import completion, log, serve

address, port, count, folder = sys.argv[1:]
if os.environ.get("BREAK"):
    sys.exit("ModuleNotFoundError: No module named 'omni_npu'")
if count == "0":
    Path("/tmp/raylet").unlink(missing_ok=True)
    Path("/tmp/raylet").symlink_to("/usr/bin/sleep")
    subprocess.Popen(["/tmp/raylet", "3600"], stdout=subprocess.DEVNULL)
elif count == "server":
    log(f"Simulated server. {os.environ.get('GREETING')} over {os.environ.get('HCCL_SOCKET_IFNAME')}")
    serve("0.0.0.0", int(port), lambda path, request: (200, completion("m")), lambda: None)
else:
    for rank in range(int(count)):
        with Path(folder, f"server_{rank}.log").open("w") as out:
            subprocess.Popen([sys.argv[0], address, str(int(port) + rank), "server", folder], stdout=out, stderr=out)
    os.wait()
