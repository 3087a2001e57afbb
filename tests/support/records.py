"""Run records and statuses made by hand, for what needs no host."""

import re

from pdwizard.actions.watch.state import Observation, assess
from pdwizard.base.deployment import Host
from pdwizard.base.history import intent
from pdwizard.base.run import Member, Run
from pdwizard.base.status import ProcessReport, Vitals


def member(member_id, *launch):
    """Its role, instance and head follow from an id such as `decode-1-rank0`. Each is on a host of its own."""
    role, instance = re.match(r"([a-z]+)(?:-(\d+))?", member_id).groups("0")
    head = re.sub(r"rank\d+", "rank0", member_id)
    place = {"host": Host(name=member_id), "address": "127.0.0.1", "port": 8000}
    return Member(id=member_id, role=role, instance=int(instance), head=head, launch=list(launch), **place)


def record(members, **fields):
    names = dict.fromkeys(("name", "id", "lineage", "model", "hardware", "endpoint", "model_name"), "chat")
    names["engine"] = "sglang"
    members = [member.model_copy(update={"proved": "answer" in fields}) for member in members]
    return Run(members=members, entry=members[-1].id, **names | fields)


def status(run, lives=None, conditions=None, *, launching=False):
    """`lives` has the processes that do not run, and `conditions` the heads that do not answer."""
    lives = lives or {}
    conditions = conditions or {}
    reports = {member.id: ProcessReport(lives.get(member.id, "running")) for member in run.members}
    vitals = {head.id: Vitals(conditions.get(head.id, "answering")) for head in run.heads}
    if launching:
        run = run.model_copy(update={"intent": intent("up", 1, "starting", list(reports))})
    return assess(run, Observation(reports, vitals), is_claimed=launching)
