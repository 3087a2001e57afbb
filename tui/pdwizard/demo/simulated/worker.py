"""The routes of a simulated SGLang server, and the thread that works on its simulated traffic."""

import argparse
import threading
import time
from datetime import datetime, timezone
from statistics import fmean

from .answers import answer
from .capacity import Capacity
from .cards import Holding
from .faults import hung, stall_if_hung
from .metrics import Metrics
from .scheduler import POSTED, Job, Scheduler
from .serving import BATCH_PATH, CHAT_PATH, TOKEN_KEY, Document, Reply, log

_STEP_SECONDS = 0.2
_HEALTH_SECONDS = 20  # SGLang's health check waits this long for any output of its scheduler.
_USUAL_RUNNING = 64


class Worker:
    def __init__(self, flags: argparse.Namespace, holding: Holding) -> None:
        self._flags = flags
        self._holding = holding
        self._model = flags.served_model_name or flags.model_path
        self._metrics = Metrics()
        self._capacity = Capacity()
        mode = flags.disaggregation_mode or "unified"
        most_running = max((flags.max_running_requests or _USUAL_RUNNING) // flags.dp_size, 1)
        ranks = range(flags.dp_size) if flags.dp_size > 1 else [None]
        self._schedulers = [Scheduler(self._metrics, self._model, mode, most_running, rank) for rank in ranks]
        self._lock = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def route(self, path: str, request: Document) -> Reply:
        path = path.partition("?")[0]
        if path.startswith("/health"):
            return self._health()
        if path == "/metrics" and self._flags.enable_metrics:
            return 200, self._metrics_page()
        if self._flags.node_rank:
            return 404, {}
        if path.endswith("_info"):
            return 200, {"model_path": self._flags.model_path, "served_model_name": self._model, "is_generation": True}
        if path == "/v1/models":
            card = {"id": self._model, "object": "model", "max_model_len": self._flags.context_length}
            return 200, {"object": "list", "data": [card]}
        if path == "/v1/loads":
            return self._loads()
        if path == CHAT_PATH:
            return self._chat(request)
        if path == BATCH_PATH:
            return self._exchange(request)
        return 404, {}

    def _metrics_page(self) -> str:
        if not self._flags.node_rank:  # Only the first node takes requests.
            with self._lock:
                unanswered = sum(len(scheduler.jobs) for scheduler in self._schedulers)
            self._metrics.gauge("sglang:http_requests_active", POSTED, unanswered)
        return self._metrics.text()

    def _health(self) -> Reply:
        if not hung.is_set():
            return 200, {}
        time.sleep(_HEALTH_SECONDS)
        silence = f"Server couldn't get a response from detokenizer for last {_HEALTH_SECONDS} seconds."
        log(f"Health check failed. {silence} (simulated)")
        return 503, {}

    def _loads(self) -> Reply:
        stall_if_hung()  # The scheduler answers this, whereas the metrics are read from its last report.
        with self._lock:
            loads = [scheduler.load() for scheduler in self._schedulers]
        totals = {
            f"total_{name}": sum(load[f"num_{name}"] for load in loads)
            for name in ("running_reqs", "waiting_reqs", "used_tokens")
        }
        totals["total_reqs"] = sum(load["num_total_reqs"] for load in loads)
        totals["total_tokens"] = sum(load["num_total_tokens"] for load in loads)
        totals["avg_token_usage"] = fmean(load["token_usage"] for load in loads)
        totals["avg_throughput"] = fmean(load["gen_throughput"] for load in loads)
        heading = {"timestamp": datetime.now(timezone.utc).isoformat(), "version": "simulated"}
        return 200, {**heading, "dp_rank_count": len(loads), "loads": loads, "aggregate": totals}

    def _chat(self, request: Document) -> Reply:
        if self._flags.disaggregation_mode and request.get("bootstrap_room") is None:
            return 400, {"message": "Disaggregated request received without bootstrap room id."}
        stall_if_hung()
        reply = answer(self._model, request)
        if request.get("ignore_eos"):  # Only a load test sends it.
            self._take_time(reply)
        with self._lock:
            self._schedulers[0].answer_at_once(reply["usage"]["prompt_tokens"], reply["usage"]["completion_tokens"])
        return 200, reply

    def _take_time(self, reply: Document) -> None:
        if self._flags.disaggregation_mode != "decode":
            self._capacity.prefill(reply["usage"]["prompt_tokens"])
        if self._flags.disaggregation_mode != "prefill":
            reply[TOKEN_KEY] = self._capacity.decode(reply["usage"]["completion_tokens"])

    def _exchange(self, request: Document) -> Reply:
        """Takes new jobs, and tells which are still open."""
        if hung.is_set():
            return 503, {}
        with self._lock:
            for fields in request["jobs"]:
                job = Job(**fields)
                self._schedulers[job.number % len(self._schedulers)].take(job, time.time())
            self._lock.notify()
            return 200, {"open": [job.number for scheduler in self._schedulers for job in scheduler.jobs]}

    def _work(self) -> None:
        load = 0.0
        while not hung.is_set():
            with self._lock:
                if not self._has_work():
                    self._holding.show(0)
                    self._lock.wait_for(self._has_work)
                for scheduler in self._schedulers:
                    scheduler.step(time.time())
                fullness = fmean(scheduler.utilisation for scheduler in self._schedulers)
            load = 0.8 * load + 0.2 * fullness**0.5  # A device tool shows the mean of a while.
            self._holding.show(round(100 * load))
            time.sleep(_STEP_SECONDS)
        self._holding.show(0)

    def _has_work(self) -> bool:
        return any(scheduler.jobs for scheduler in self._schedulers)
