"""Calls into `record.sh` and `claim.sh`, as scripts for a transport to run."""

import base64
import gzip

from pdwizard.base.run import Run
from pdwizard.base.wording import digest
from pdwizard.render.quoting import call, shipped


def show(name: str) -> str:
    return _script(name, "pd_show_copies", "pd_show_claims")


def show_every_name() -> str:
    return shipped("record.sh") + "pd_show_every_name"


def publish(run: Run, text: str, *, over_damage: bool = False) -> str:
    packed = base64.b64encode(gzip.compress(text.encode(), 3)).decode()
    words = ["pd_publish", run.lineage, run.id, run.revision, digest(text), packed]
    if over_damage:
        words.append("damaged")
    return _script(run.name, call(*words))


def claim(name: str, owner: str, user: str) -> str:
    return _script(name, call("pd_claim", owner, base64.b64encode(user.encode()).decode()))


def claim_and_show(name: str, owner: str, user: str) -> str:
    return claim(name, owner, user) + " && pd_show_copies"


def release(name: str, owner: str) -> str:
    return _script(name, call("pd_release", owner))


def _script(name: str, *lines: str) -> str:
    return "\n".join([shipped("record.sh"), shipped("claim.sh"), call("pd_name", name), *lines])
