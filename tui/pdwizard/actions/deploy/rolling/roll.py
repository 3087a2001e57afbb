"""Carries out a change step by step, under its claim, and undoes it if a step fails.

Each step is written into the record before it is taken. A stopped instance stays in the record until its successor
starts, so that the next command knows what is missing.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from pdwizard.actions.deploy import containers, staging
from pdwizard.actions.deploy.carrier import CLEAN_UP_GRACE_SECONDS, Carrier, nothing_started, with_load_time
from pdwizard.actions.deploy.change import Change, Step
from pdwizard.actions.deploy.readiness import Readiness
from pdwizard.actions.deploy.rolling import undoing
from pdwizard.actions.deploy.rolling.draining import drain
from pdwizard.actions.deploy.rolling.roster import Roster
from pdwizard.actions.deploy.stopping import stop_members, stop_on_host
from pdwizard.actions.events import Failed, Note, Stepped
from pdwizard.actions.launchers.job import Abort
from pdwizard.actions.watch import observe
from pdwizard.actions.watch.routing import Routing, worker_heads
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.base import history
from pdwizard.base.errors import HostError
from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import _
from pdwizard.base.run import Failure, Member
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids


class Roll(Carrier):
    _roster: Roster
    _aim: Change
    """The change, or once that has failed, the one that undoes it."""
    _to_come: list[Step]
    _has_list: bool
    """The router runs, and can be told of its workers."""
    _staged: set[str]
    _diagnoses: tuple[Diagnosis, ...] = ()

    def go(self) -> Status:
        change = self._change
        assert change.earlier
        self._roster = Roster(change, change.earlier)
        self._has_list = change.earlier.has_router_list
        self._run = self._roster.record()
        setback = None
        with self._fleet:
            with self._claimed():
                self._get_ready()
                try:
                    self._take_steps(change)
                    return self._finish()
                except Abort as abort:
                    setback = abort.failure
                    self._back_out(setback)
            status = observe.status(self._workspace, self._run, quick=self.is_cancelled)
        return replace(status, setback=setback, diagnoses=self._diagnoses or status.diagnoses)

    def _get_ready(self) -> None:
        """Sees that every new instance could start, before the first old one is touched."""
        change = self._aim = self._change
        self._staged = set()
        try:
            boxed = containers.needing_new(self._job, self._roster.members, change.start)
            if boxed and change.plan and change.plan.image:
                staging.try_containers(self._job, boxed, change.plan.image)
            self._stage([member for member in change.start if member not in boxed])
            self._roster.update(leftovers=self._stop_leftovers())
        except Abort as abort:
            raise nothing_started(abort.failure) from None

    def _stage(self, members: Sequence[Member]) -> None:
        unstaged = tuple(member for member in members if member.stem not in self._staged)
        if unstaged:
            needs_weights = self._change.run.saw_weights and not self._skip_checks
            staging.copy_scripts(
                self._job, replace(self._aim, start=unstaged), replaces=True, needs_weights=needs_weights
            )
        self._staged |= {member.stem for member in unstaged}

    def _take_steps(self, aim: Change) -> None:
        self._aim = aim
        for done, step in enumerate(aim.steps):
            self._to_come = list(aim.steps[done:])
            self._deadline.raise_if_cancelled()
            self._deadline.renew()
            if step.kind == "stop":
                self._stop(self._roster.now(step.members))
            elif step.kind == "start":
                self._start(step.members)
            else:
                self._admit_waiting(self._roster.now(step.members))
            if aim is self._change:
                self._emit(Stepped(done + 1))
        self._to_come = []

    # Out

    def _stop(self, members: Sequence[Member]) -> None:
        reachable = [member for member in members if member.host.label not in self._change.given_up]
        workers = [member for member in members if not member.is_router]
        if workers:
            self._refuse_to_stop_the_last(workers)
            self._record("draining", workers)
            self._take_out(workers)
            self._drain([head for head in worker_heads(reachable) if self._may_have_requests(head)])
        self._record("stopping", members)
        if reachable:
            self._say(_("Stopping {names}.").format(names=member_ids(reachable)))
            self._job.on_hosts(reachable, lambda host, here: stop_on_host(self._fleet, self._run, host, here))
        self._note_stopped(members)
        self._retire(members)

    def _refuse_to_stop_the_last(self, workers: Sequence[Member]) -> None:
        """Its peers were to carry its share, and may have died since the change was worked out."""
        stems = {worker.stem for worker in workers}
        roles = {worker.role for worker in workers if worker.stem not in self._roster.idle}
        peers = [head for head in self._roster.serving() if head.role in roles and head.stem not in stems]
        if dead := observe.dead_if_all_of_a_role(self._fleet, self._run, peers):
            reason = _("it has ended, so stopping {names} would leave its role with no instance")
            raise Abort(Failure(process=dead.id, host=dead.host.label, reason=reason.format(names=member_ids(workers))))

    def _take_out(self, workers: Sequence[Member]) -> None:
        self._roster.idle |= {worker.stem for worker in workers}
        routing = self._live_routing()
        if routing:
            self._say(_("Taking {names} out of the router.").format(names=member_ids(workers)))
            self._at_router(lambda: routing.take_out(workers))

    def _may_have_requests(self, head: Member) -> bool:
        """One that is dead or hung will finish none."""
        assert self._change.earlier
        for process in self._change.earlier.processes:
            if process.member.stem == head.stem:
                return process.report.is_running and not (process.vitals and process.vitals.condition == "hung")
        return head.proved

    def _drain(self, heads: Sequence[Member]) -> None:
        if not heads:
            return
        seconds = self._change.drain_seconds
        text = _("Waiting until {names} is idle, for up to {seconds} s.")
        self._say(text.format(names=member_ids(heads), seconds=seconds))
        if caveat := drain(self._job, heads, self._roster.serving(), seconds):
            self._emit(Note(caveat, is_caveat=True))

    def _retire(self, members: Sequence[Member]) -> None:
        roster = self._roster
        roster.stopped |= {member.stem for member in members}
        roster.idle |= {member.stem for member in members}
        coming = [member for step in self._to_come if step.kind == "start" for member in step.members]
        reachable = [member for member in members if member.host.label not in self._change.given_up]
        containers.remove_unneeded(self._job, reachable, needed_by=[*roster.live(), *coming])
        successors = {member.instance_id for member in coming}
        roster.drop([one for one in members if one not in reachable or one.first_instance_id not in successors])
        if any(member.is_router for member in members) and not any(one.is_router for one in roster.live()):
            self._has_list = False

    # In

    def _start(self, members: Sequence[Member]) -> None:
        self._let_decodes_forget(members, self._roster.live())
        self._roster.add(members)
        self._record("starting", members, needed=True)
        containers.create_missing(self._job, members)
        self._stage(members)
        with self._watched(members) as readiness:
            self._say(_("Starting {names}.").format(names=member_ids(members)))
            began = time.monotonic()
            self._job.spawn(members)
            if routers := [member for member in members if member.is_router]:
                self._has_list = self._give_list(readiness, self._roster.serving(), spared=members)
            workers = [member for member in members if not member.is_router]
            readiness.wait_for(workers)
            self._roster.base = with_load_time(self._roster.base, workers, began)
            self._prove(readiness, workers)
            self._admit(workers, is_router_new=bool(routers))
            if not self._has_list:
                readiness.wait_for(routers)
        self._roster.admit(members)

    def _admit_waiting(self, workers: Sequence[Member]) -> None:
        """Those that an interrupted change left loading, or that were taken out and have recovered."""
        self._record("starting", workers)
        with self._watched(workers) as readiness:
            readiness.wait_for(workers)
            self._prove(readiness, workers)
        self._admit(workers, is_router_new=False)
        self._roster.admit(workers)

    def _prove(self, readiness: Readiness, workers: Sequence[Member]) -> None:
        heads = worker_heads(workers)
        if not heads:
            return
        self._say(_("Sending {names} a request.").format(names=member_ids(heads)))
        serving = self._roster.serving()
        roles = {head.role for head in serving}
        readiness.prove_apart(heads, [*serving, *(head for head in heads if head.role not in roles)], self._say)

    def _admit(self, workers: Sequence[Member], *, is_router_new: bool) -> None:
        routing = self._live_routing()
        if not (routing and workers):
            return
        if not routing.readmits and not is_router_new and self._at_router(lambda: routing.has_any(workers)):
            self._roster.admit(workers)
            self._restart_router()
            return
        self._say(_("Admitting {names} to the router.").format(names=member_ids(workers)))
        self._at_router(lambda: routing.admit(workers, self._workers_key()))

    def _restart_router(self) -> None:
        self._say(_("The router has had no idle moment in which to forget that address, so it starts again."))
        routers = self._run.routers
        again = undoing.again(self._aim, self._run, routers)
        aim, self._aim = self._aim, again
        self._to_come.append(Step("start", again.start))
        try:
            self._stage(again.start)
            self._stop(routers)
            self._start(again.start)
        finally:
            self._aim = aim

    @contextmanager
    def _watched(self, awaited: Sequence[Member]) -> Iterator[Readiness]:
        watcher = Watcher(self._workspace, self._run, self._emit, launching=True, copies=self._copies)
        with closing(watcher):
            watcher.start()
            try:
                yield Readiness(watcher, self._deadline, {member.id for member in awaited}, is_restart=False)
            except Abort:
                self._diagnoses = self._diagnoses or watcher.refresh().diagnoses
                raise

    def _live_routing(self) -> Routing | None:
        return self._routing() if self._has_list else None

    # The end

    def _finish(self) -> Status:
        """Every instance is tried once more, now with the router."""
        kept = {name: getattr(self._roster.base, name) for name in ("load_seconds", "leftovers")}
        proving = self._intent("starting", [])
        final = self._change.run.model_copy(update=kept | {"members": self._roster.members, "intent": proving})
        self._run = self._journal.save(final.model_copy(update={"former_hosts": self._roster.record().former_hosts}))
        self._deadline.renew()
        started = {member.id for member in self._change.start}
        watcher = Watcher(self._workspace, self._run, self._emit, launching=True, copies=self._copies)
        with closing(watcher):
            watcher.start()
            readiness = Readiness(watcher, self._deadline, started, is_restart=False)
            readiness.wait_for(self._run.members)
            self._say(_("Sending each instance a request."))
            self._run = self._journal.save(self._concluded(readiness, is_sound=readiness.prove(self._say)))
            watcher.take_record(self._run)
            return watcher.after_launch()

    def _back_out(self, failure: Failure | None) -> None:
        if failure is None:
            self._pause()
            return
        self._emit(Failed(failure))
        self._roster.update(crashes=undoing.with_crash(self._roster.record(), failure))
        if self._keep:
            self._pause()
        elif not self._roster.base.mixed:
            self._give_up(failure)
        else:
            self._undo()

    def _pause(self) -> None:
        """Leaves all as it is, with its intent. What was being drained goes back to work."""
        intent, routing = self._run.intent, self._live_routing()
        if intent and intent.step == "draining" and routing and routing.readmits:
            assert self._change.earlier
            drained = undoing.that_served(self._change.earlier, self._roster.members, intent.processes)
            with suppress(HostError):
                routing.admit(drained, self._workers_key())
                intent = intent.model_copy(update={"step": "stopping"})
        if intent:
            self._run = self._journal.save(self._roster.record().model_copy(update={"intent": intent}))

    def _give_up(self, failure: Failure) -> None:
        """It was only starting again what ran, so there is nothing else to go back to."""
        failed = [member for member in self._roster.live() if member.stem in self._roster.idle and not member.proved]
        self._say(_("Stopping what was started. The logs stay."))
        for line in stop_members(self._fleet, self._run, failed, CLEAN_UP_GRACE_SECONDS):
            self._say(line)
        self._say(_("The other processes keep running."))
        self._run = self._journal.save(self._roster.record().model_copy(update={"intent": None, "failure": failure}))

    def _undo(self) -> None:
        assert self._change.earlier
        known = self._change.earlier.run
        self._say(_("Undoing the change."))
        try:
            self._take_steps(undoing.way_back(self._change, self._roster, has_api=self._has_list))
        except Abort as abort:
            if abort.failure:
                self._emit(Failed(abort.failure))
            self._pause()
            return
        self._roster.members = undoing.restored(known, self._roster.members)
        ended = {"mixed": known.mixed, "intent": known.intent if known.mixed else None}
        self._run = self._journal.save(self._roster.record().model_copy(update=ended))

    def _record(self, step: history.Step, members: Sequence[Member], *, needed: bool = False) -> None:
        """With `needed`, their hosts must hold it, so that no process runs where no copy names it."""
        run = self._roster.record().model_copy(update={"intent": self._intent(step, members)})
        labels = {member.host.label for member in members if needed}
        self._run = run
        try:
            self._run = self._journal.save(run, needed_on=labels)
        except HostError as error:
            raise Abort(Failure(host=str(error.where), reason=error.message)) from None

    def _intent(self, step: history.Step, members: Sequence[Member]) -> history.Intent:
        change = self._change
        intent = history.intent(change.command, change.run.version, step, [member.stem for member in members])
        pending = [member.stem for member in change.stop if member.stem not in self._roster.stopped]
        return intent.model_copy(update={"pending": pending})
