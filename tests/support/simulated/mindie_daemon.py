"""A simulated MindIE daemon. Like the real one it needs its own process group, and refuses files that are too open."""

import json
import os
import sys
import time
from pathlib import Path

from serving import completion, log, serve


def read(path, most):
    if Path(path).stat().st_mode & 0o777 & ~most:
        sys.exit(f"Simulated MindIE: {path} is too open")
    return json.loads(Path(path).read_text())


os.setpgrp()
config = read(os.environ["MIES_CONFIG_JSON_PATH"], 0o640)
model = config["BackendConfig"]["ModelDeployConfig"]["ModelConfig"][0]
read(Path(model["modelWeightPath"], "config.json"), 0o750)
address = os.environ.get("MIES_CONTAINER_IP", config["ServerConfig"]["ipAddress"])
log(f"config {json.dumps(config)}")
log(f"variables {os.environ.get('FROM_SET_ENV')} {os.environ.get('MINDIE_LOG_TO_STDOUT')}")
if config["BackendConfig"]["multiNodesInferEnabled"]:
    table = read(os.environ["RANK_TABLE_FILE"], 0o640)
    log(f"ranks {json.dumps(table)}")
    if table["server_list"][0]["container_ip"] != address:
        time.sleep(3600)
serve(
    address,
    config["ServerConfig"]["port"],
    lambda path, request: (200, completion(model["modelName"])),
    lambda: log("Daemon start success! (simulated)"),
)
