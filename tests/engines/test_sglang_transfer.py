"""The plan and the check read SGLang's Mooncake switch alike, and as SGLang does."""

import pytest

from pdwizard import checks
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from support.cli import HOSTS


@pytest.mark.parametrize(
    ("value", "is_on"),
    [("true", True), ("1", True), ("Yes", True), ("y", True), ("false", False), ("0", False), ("no", False)],
)
def test_mooncake_needs_rdma_and_is_warned_of_unless_its_ascend_transport_is_on(value, is_on):
    deployment = Deployment(
        preset="deepseek-r1-w8a8-910c-2p1d",
        hosts=HOSTS[:4],
        flags={"disaggregation-transfer-backend": "mooncake"},
        env={"ENABLE_ASCEND_TRANSFER_WITH_MOONCAKE": value},
    )
    plan = Workspace().plan(deployment)
    uses_rdma = {worker.needs.rdma is not None for worker in plan.workers}
    is_warned_of = "transfer-backend" in [finding.check for finding in checks.check_plan(plan)]
    assert uses_rdma == {not is_on}
    assert is_warned_of == (not is_on)
