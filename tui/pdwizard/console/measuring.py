"""`verify` and `bench` in plain lines, for the command line and for `--plain`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pdwizard.actions.bench import orders as bench_orders
from pdwizard.actions.bench.job import bench
from pdwizard.actions.bench.sending import Load
from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.handover import gather
from pdwizard.actions.verify import orders as verify_orders
from pdwizard.actions.verify.job import verify
from pdwizard.actions.workspace import Workspace
from pdwizard.base.acceptance import Acceptance, Outcome
from pdwizard.base.bench import Measurement, Phase
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.console.steps import ask_trust, say
from pdwizard.files.io import new_file
from pdwizard.reports import acceptance, results
from pdwizard.reports import bench as report
from pdwizard.reports.wording import badge

Agree = Callable[[str], bool]


@contextmanager
def _endpoint(workspace: Workspace, run: Run, agree: Agree) -> Iterator[Endpoint]:
    with closing(Endpoint(workspace, run)) as endpoint:
        endpoint.look()
        if endpoint.traffic:
            say("▲ " + results.has_traffic(run.name, endpoint.traffic))
            if not agree(_("Go ahead?")):
                raise PdwizardError(_("nothing was sent"))
        yield endpoint


def run_verify(workspace: Workspace, run: Run, orders: verify_orders.Orders, agree: Agree) -> Acceptance:
    def tell(outcome: Outcome) -> None:
        say(f"{outcome.test}: {badge(outcome.status)}")

    with _endpoint(workspace, run, agree) as endpoint:
        say(acceptance.intention(orders))
        result = verify(endpoint, orders, lambda _test, _answers: None, tell)
    return workspace.acceptances(run.name).try_keeping(result, say)


def run_bench(workspace: Workspace, run: Run, orders: bench_orders.Orders, agree: Agree) -> Measurement:
    def tell(phase: Phase, load: Load) -> None:
        if orders.is_sweep:
            say(report.step(phase, load))

    with _endpoint(workspace, run, agree) as endpoint:
        say(report.intention(orders))
        result = bench(endpoint, orders, tell, lambda _level: None)
    return workspace.measurements(run.name).try_keeping(result, say)


def save_report(workspace: Workspace, run: Run, result: Acceptance | Measurement, path: Path) -> None:
    from pdwizard.reports.page import page  # The chart library is slow to load.

    write = new_file(path)
    say(_("Reading the hosts."))
    write([page(gather(workspace, run, ask_trust, result))])
    say(_("Saved as {path}").format(path=path))
