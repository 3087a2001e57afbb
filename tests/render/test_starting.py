"""What the host library says of a process while it starts."""

import subprocess

from pdwizard.render.quoting import call, host_library


def test_one_that_starts_while_it_is_watched_is_never_lost():
    ids = [f"server-{number}" for number in range(30)]
    lines = [host_library(), "pd_open name/run", call("pd_put", "host.sh", host_library())]
    for name in ids:
        lines.append(call("pd_put", f"{name}.sh", "exec sleep 60"))
        lines.append(f"pd_start {name} &")
        lines.append(f"until [[ -e $run_dir/{name}.pid ]] || ((SECONDS > 50)); do pd_state {name}; done")
        lines.append(f"wait $!; pd_state {name}")
    lines.append(call("pd_stop", 0, *ids))
    output = subprocess.run(["bash", "-s"], input="\n".join(lines), capture_output=True, text=True).stdout
    assert {line.split()[3] for line in output.splitlines() if line.startswith("@pd state")} == {"absent", "running"}
