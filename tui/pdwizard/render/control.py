"""Calls into `host.sh`, as scripts for a transport to run."""

import json
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pdwizard.base.run import QUESTION, Member, Run
from pdwizard.base.settings import Word
from pdwizard.engines.control import Call
from pdwizard.render.quoting import call, host_library_for, leased, quote, shipped

CHAT_PATH = "/v1/chat/completions"
DEVICE_COMMANDS = {"npu-smi": "npu-smi info", "mthreads-gmi": "mthreads-gmi"}


class HttpRequest(NamedTuple):
    """To one of our servers. With a body, it is a POST."""

    member: Member
    path: str
    seconds: int
    body: str = ""


class PageQuestion(NamedTuple):
    """For the lines of a server's page that match a pattern of `grep -E`."""

    member: Member
    address: str
    port: int
    path: str
    pattern: str


class LogQuestion(NamedTuple):
    """For such lines of its log, from that byte on."""

    member: Member
    offset: int
    pattern: str


def chat_request(model_name: str, text: str = QUESTION, **options: object) -> str:
    body = {"model": model_name, "messages": [{"role": "user", "content": text}]}
    return json.dumps(body | (options or {"max_tokens": 32, "temperature": 0}))


def curl_line(endpoint: str, model_name: str, *, keyed: bool = False) -> str:
    line = shlex.join(
        ["curl", endpoint + CHAT_PATH, "-H", "Content-Type: application/json", "-d", chat_request(model_name)]
    )
    return line + ' -H "Authorization: Bearer $PDWIZARD_API_KEY"' * keyed


def in_run(run: Run, calls: Iterable[str], joiner: str = "\n") -> str:
    """The calls, with what they need of the host library loaded and the run's folder chosen."""
    script = "\n".join([call("pd_open", run.folder), joiner.join(calls)])
    return host_library_for(script) + script


def _each(function: str, members: Iterable[Member]) -> list[str]:
    return [call(function, member.stem) for member in members]


def upload(run: Run, files: Mapping[str, str]) -> str:
    return in_run(run, (call("pd_put", *file) for file in files.items()), " &&\n")


def start(run: Run, members: Iterable[Member], key: str | None) -> str:
    """The key travels in this script, which is read from a pipe, and stays in the processes' environment."""
    given = [f"export PDWIZARD_API_KEY={quote(key)}"] if key else []
    return in_run(run, [*given, *_each("pd_start", members)], " &&\n")


def watch(run: Run, members: Iterable[Member], mark: str) -> str:
    lines = [shipped("watch.sh"), f"keyed={'yes' if run.api_key else ''}"]
    return in_run(run, [*lines, call("pd_watch", mark, *(member.stem for member in members))])


def fetch(run: Run, member: Member, seconds: int, path: str, body: str = "", *, keyless: bool = False) -> str:
    asked = call("pd_fetch", member.stem, member.address, member.port, seconds, path, body)
    return leased(in_run(run, ["keyless=yes " * keyless + asked]))


def converse(run: Run, seconds: int, body: str) -> str:
    """The raw reply as it comes, after a line that sets it off from what login files print."""
    entry = run.member(run.entry)
    asked = call("pd_http", entry.stem, entry.address, entry.port, seconds, CHAT_PATH, body)
    return leased(in_run(run, [call("pd_tell_key", entry.stem), "pd_say reply", asked, "exit 0"]))


def ask(run: Run, requests: Iterable[HttpRequest]) -> str:
    """Sends them all at once, to servers on one host."""
    lines = [shipped("ask.sh")]
    for member, path, seconds, body in requests:
        lines.append(call("pd_ask", member.stem, member.address, member.port, seconds, path, body))
    return leased(in_run(run, [*lines, "pd_hear"]))


def meter(run: Run, mark: str) -> str:
    return in_run(run, [shipped("meter.sh"), call("pd_meter", mark)])


def meter_round(questions: Mapping[str, PageQuestion | LogQuestion], seconds: int) -> str:
    """A request to that script. Each answer has its question's tag.

    The logs come last. A page is slower, and a request that ended meanwhile would be in neither.
    """
    pages, logs = [], []
    for tag, question in questions.items():
        if isinstance(question, LogQuestion):
            logs.append(call("pd_log_since", tag, question.pattern, question.member.stem, question.offset))
        else:
            member, address, port, path, pattern = question
            pages.append(call("pd_page", tag, pattern, member.stem, address, port, seconds, path))
    return "; ".join([*pages, "pd_hear_pages", *logs]) + "\n"


def administer(run: Run, router: Member, calls: Iterable[Call], seconds: int, *, as_admin: bool) -> str:
    key_name = "PDWIZARD_ADMIN_KEY" if as_admin else "PDWIZARD_API_KEY"
    lines = [shipped("ask.sh")]
    for method, path, body in calls:
        lines.append(call("pd_admin", key_name, method, router.stem, router.address, router.port, seconds, path, body))
    return leased(in_run(run, [*lines, "pd_hear"]))


def reaches(run: Run, worker: Member) -> str:
    return in_run(run, [shipped("ask.sh"), call("pd_reaches", worker.host.fabric, worker.port)])


def has_module(member: Member, module: str) -> str:
    """Looks for it, and runs none of it but its package's own start."""
    test = f"import importlib.util as u; print('@pd found', bool(u.find_spec({module!r})))"
    return leased(call("timeout", 20, Word.path(member.python), "-B", "-c", test) + " 2>/dev/null || true")


def evidence(run: Run, members: Sequence[Member]) -> str:
    first = members[0]
    plog = call("pd_plog", first.stem, first.variable("ASCEND_PROCESS_LOG_PATH"))
    stacks = call("pd_stacks", Word.path(first.python), *(member.stem for member in members))
    return leased(in_run(run, [shipped("evidence.sh"), plog, stacks, "true"]))


def ask_for_way(run: Run) -> str:
    return upload(run, {"wanted": ""})


def take_request_for_way(run: Run) -> str:
    return in_run(run, ['! rm "$run_dir/wanted" 2>/dev/null || pd_say wanted yes'])


def last_work(run: Run, members: Iterable[Member], pattern: str) -> str:
    return in_run(run, [shipped("ask.sh"), *(call("pd_last_work", member.stem, pattern) for member in members)])


def holds_port(run: Run, members: Iterable[Member]) -> str:
    asked = [call("pd_healthy", member.stem, member.address, member.port, "") for member in members]
    return in_run(run, [*asked, "true"])


def model_config(folder: str) -> str:
    """Prints nothing if there is none."""
    return leased(call("head", "-c", 1 << 22, "--", Word.path(f"{folder}/config.json")) + " 2>/dev/null || true")


def cards(tool: str) -> str:
    libraries = ":".join(f"/usr/local/Ascend/driver/lib64/{folder}" for folder in ("common", "driver"))
    paths = (
        f"PATH=$PATH:/usr/local/bin:/usr/local/sbin LD_LIBRARY_PATH=${{LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}}{libraries}"
    )
    return leased(f"{paths} timeout 20 {DEVICE_COMMANDS[tool]}")


def introduce(run: Run, members: Iterable[Member]) -> str:
    return in_run(run, _each("pd_introduce", members), " &&\n")


def stop(run: Run, members: Iterable[Member], grace: int) -> str:
    return in_run(run, [call("pd_stop", grace, *(member.stem for member in members))])


def stop_run(run: Run, members: Iterable[Member], grace: int) -> str:
    """Also ends those of the run's processes that the record does not name."""
    stems = [member.stem for member in members]
    elsewhere = [member.stem for member in run.members if member.stem not in stems]
    return in_run(run, [call("pd_stop_run", grace, " ".join(elsewhere), *stems)])


def authorise(public_key: str) -> str:
    """The leading line break is for a file whose last line has none."""
    line, file = call(public_key), "~/.ssh/authorized_keys"
    return f"umask 077; mkdir -p ~/.ssh && {{ grep -qsxF -- {line} {file} || printf '\\n%s\\n' {line} >>{file}; }}"
