"""Commands and options."""

import argparse
from functools import cache, partial

from pdwizard import __version__
from pdwizard.base.i18n import LANGUAGES, _, language
from pdwizard.cli import examples
from pdwizard.cli.help import Parser
from pdwizard.cli.measure_options import add_bench, add_verify


def _count(text: str, most: int = 10**9) -> int:
    if not (text.isdecimal() and len(text) < 12 and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(_("write a whole number from 1 to {most}").format(most=most))
    return int(text)


def _add_language(parser: argparse.ArgumentParser) -> None:
    """For help and completion. `main` has taken the option out before any parser is built."""
    parser.add_argument("--lang", choices=list(LANGUAGES), help=_("English or Chinese (default: the locale's)"))


def _add_hosts(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    site = parser.add_argument_group(_("the site"))
    hosts = site.add_mutually_exclusive_group()
    hosts.add_argument("--hosts", metavar="A,B", help=_("[USER@]HOST[:PORT][=FABRIC_ADDRESS], prefill first"))
    hosts.add_argument("--hostfile", metavar="FILE", help=_("one host on each line, or an Ansible inventory"))
    site.add_argument("--ssh-config", metavar="FILE", help=_("in place of ~/.ssh/config"))
    site.add_argument("--ssh-port", metavar="N", help=_("for hosts that name no port"))
    site.add_argument("--python", metavar="PATH", help=_("the engine's interpreter on the hosts"))
    site.add_argument("--container", metavar="NAME", help=_("work inside this container on each host"))
    site.add_argument("--runtime", choices=["docker", "podman"], help=_("default: docker if it answers, else podman"))
    return site


def _add_target(parser: argparse.ArgumentParser, what: str = "", nargs: str | None = None) -> None:
    parser.add_argument(
        "target",
        metavar="TARGET",
        nargs=nargs,
        help=what or _("a preset id, a deployment YAML file, or a deployment's name"),
    )
    _add_target_options(parser)


def target_options(args: argparse.Namespace) -> list[str]:
    """Those that were given, of the options that describe a TARGET."""
    parser = argparse.ArgumentParser(add_help=False)
    _add_target_options(parser)
    given = (action for action in parser._actions if getattr(args, action.dest) != action.default)
    return [action.option_strings[0] for action in given if action.const in (None, getattr(args, action.dest))]


def _add_target_options(parser: argparse.ArgumentParser) -> None:
    site = _add_hosts(parser)
    site.add_argument("--model-path", metavar="PATH", help=_("the weights folder, or GGUF file, on the hosts"))
    site.add_argument("--draft-path", metavar="PATH", help=_("the draft model's folder on the hosts"))
    site.add_argument("--nic", metavar="NAME", help=_("the interface that joins the hosts"))
    site.add_argument("--source", metavar="FILE", action="append", help=_("source this in place of the preset's files"))
    site.add_argument("--playbook", metavar="PATH", help=_("for openPangu: your checkout of omni-infer, or a playbook"))
    site.add_argument(
        "--api-key", metavar="FROM", help=_("env (PDWIZARD_API_KEY), env:NAME, prompt, or file:PATH on the hosts")
    )
    new = parser.add_argument_group(_("a new container on each host"))
    new.add_argument("--image", metavar="IMAGE", help=_("create it from this image; `down` removes it"))
    new.add_argument("--mount", metavar="PATH", dest="mounts", action="append", help=_("one more path of the host"))
    new.add_argument(
        "--container-option",
        metavar="--NAME=VALUE",
        dest="container_options",
        action="append",
        help=_("one more option for `docker run`; write it after ="),
    )
    changes = parser.add_argument_group(_("changes to the preset (each may be repeated)"))
    for option, metavar, text in (
        ("--set", "[ROLE.]FLAG=VALUE", _("true is a bare flag, null removes one; without ROLE, every worker")),
        ("--env", "[ROLE.]NAME=VALUE", _("null unsets a variable; without ROLE, every process")),
        ("--instances", "ROLE=N", _("copies of a role")),
        ("--nodes", "ROLE=N", _("hosts that one instance spans")),
        ("--processes", "ROLE=N", _("data-parallel servers on each node, up to 16")),
        ("--program", "ROLE=PATH", _("the executable, script or Python module to run")),
        ("--with", "OPTION", _("switch on one of the preset's options")),
        ("--without", "OPTION", _("switch one off")),
    ):
        changes.add_argument(option, metavar=metavar, action="append", default=[], help=text)
    metrics = parser.add_mutually_exclusive_group()
    on = _("have the engine serve its metrics, for all the traffic figures")
    metrics.add_argument("--metrics", action="store_const", const=True, help=on)
    off = _("leave metrics as the preset has them")
    metrics.add_argument("--no-metrics", dest="metrics", action="store_const", const=False, help=off)
    parser.add_argument("--name", help=_("the deployment's name (default: the preset's id)"))
    ignore = _("let this one check's failures only warn; may be repeated")
    parser.add_argument("--ignore", metavar="CHECK", action="append", default=[], help=ignore)


def _add_import(parser: argparse.ArgumentParser) -> None:
    what = _("scripts and their hostfile, a folder, an inventory or a MindIE config; - is stdin")
    parser.add_argument("files", metavar="FILE", nargs="+", help=what)
    parser.add_argument("-o", "--output", metavar="OUT.yaml", help=_("the deployment file (default: print it)"))
    parser.add_argument(
        "--save-preset", metavar="ID", help=_("also save it, without the hosts, as a preset of your own")
    )
    parser.add_argument("--name", help=_("the deployment's name (default: the file's)"))
    parser.add_argument("-y", "--yes", action="store_true", help=_("do not ask"))
    answers = parser.add_argument_group(_("what the script does not say"))
    for option, metavar, text in (
        ("--arg", "VALUE", _("its next positional argument; may be repeated")),
        ("--address", "ADDRESS", _("its host's address, as `hostname -I` prints it")),
        ("--answer", "NAME=VALUE", _("a variable's value, or FILE:LINE=VALUE for a line; may be repeated")),
    ):
        answers.add_argument(option, metavar=metavar, action="append", default=[], help=text)
    hosts = answers.add_mutually_exclusive_group()
    hosts.add_argument("--hosts", metavar="A,B", help=_("[USER@]HOST[:PORT][=FABRIC_ADDRESS], prefill first"))
    hosts.add_argument("--hostfile", metavar="FILE", help=_("one host on each line, or an Ansible inventory"))
    answers.add_argument("--hardware", metavar="ID", help="mtt, 910b, 910c, cpu")
    answers.add_argument("--model-path", metavar="PATH", help=_("the weights folder, or GGUF file, on the hosts"))
    answers.add_argument("--preset", metavar="ID", help=_("for an inventory: the openPangu preset that it is for"))


def _add_scale(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("counts", metavar="ROLE=N", nargs="+", help=_("how many instances that role is to have"))
    hosts = parser.add_mutually_exclusive_group()
    where = _("where new instances go (default: its spare hosts), or whose instances are removed")
    hosts.add_argument("--hosts", metavar="A,B", help=where)
    hosts.add_argument("--hostfile", metavar="FILE", help=_("one host on each line, or an Ansible inventory"))
    parser.add_argument("--skip-checks", action="store_true", help=_("deploy without checking the hosts"))


def _add_drain(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("host", metavar="HOST", help=_("the host to empty"))
    parser.add_argument("--to", metavar="SPARE", help=_("start its instances on this host first"))
    parser.add_argument("--force", action="store_true", help=_("go on even if HOST does not answer"))
    parser.add_argument("--skip-checks", action="store_true", help=_("deploy without checking the hosts"))


def _add_watch(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--heal", action="store_true", help=_("take a faulty instance out, and replace it"))
    notify = _("run this shell command for each event, which it gets as JSON on its standard input")
    parser.add_argument("--notify", metavar="COMMAND", help=notify)
    tries = _("how often to replace one instance before giving up (default: 3)")
    parser.add_argument("--tries", type=partial(_count, most=100), metavar="N", help=tries)
    parser.add_argument("--unit", metavar="FILE", help=_("do not watch, but save a systemd unit that does"))
    parser.add_argument("--skip-checks", action="store_true", help=_("go on even if the weights' path is gone"))
    parser.add_argument("--timeout", type=_count, metavar="SECONDS", help=_("how long to wait (default: 3600)"))


def _add_chat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=_("its name, or its deployment file"))
    what = _("the question (default: each line of the standard input is a turn)")
    # With nargs="?", older Pythons refuse a TEXT that follows an option.
    parser.add_argument("text", metavar="[TEXT]", help=what).required = False
    image = _("send this image with the first question; may be repeated, up to 8 MiB in all")
    parser.add_argument("--image", metavar="FILE", action="append", default=[], help=image)
    settings = parser.add_argument_group(_("settings (default: the server's own)"))
    settings.add_argument("--system", metavar="TEXT", help=_("the system prompt"))
    settings.add_argument("--temperature", metavar="T", help=_("from 0 to 2"))
    settings.add_argument("--top-p", metavar="P", help=_("above 0, and at most 1"))
    settings.add_argument("--max-tokens", metavar="N", help=_("the most that an answer may have, with its reasoning"))


def _add_stage(parser: argparse.ArgumentParser) -> None:
    what = parser.add_argument_group(
        _("what to copy (default: from a host that has it, or else as the preset names it)")
    )
    source = _("HOST:/PATH, a path here, modelscope:ID or hf:ID; a .tar file is the image's, and may be given too")
    what.add_argument("--from", metavar="SOURCE", dest="sources", action="append", default=[], help=source)
    what.add_argument("--draft-from", metavar="SOURCE", help=_("the same, for the draft model"))
    only = _("copy only this; may be repeated")
    what.add_argument("--only", choices=["weights", "draft", "image"], action="append", default=[], help=only)
    parser.add_argument("--replace", action="store_true", help=_("move aside whatever else is in the way"))
    port = _("the port on which the hosts pass it on (default: any free one)")
    parser.add_argument("--port", type=partial(_count, most=65535), metavar="N", help=port)


def _add_check(parser: argparse.ArgumentParser) -> None:
    _add_target(parser, nargs="?")
    saved = _("in place of TARGET: repeat the checks on a bundle's saved facts, with no host")
    parser.add_argument("--from", metavar="BUNDLE", dest="bundle", help=saved)
    fix = _("show how to mend packages and copy missing weights or an image, ask, and do it")
    parser.add_argument("--fix", action="store_true", help=fix)
    parser.add_argument("--all", action="store_true", help=_("list what passed too"))
    fabric = _("also send traffic between the hosts and between the cards, and run a small all_reduce")
    parser.add_argument("--fabric", action="store_true", help=fabric)
    busy = _("with --fabric: load the links and take cards even beside a running workload")
    parser.add_argument("--even-if-busy", action="store_true", help=busy)


def _add_pace(parser: argparse.ArgumentParser) -> None:
    pace = parser.add_mutually_exclusive_group()
    at_once = _("stop all that changes, then start it: quicker, but requests are lost")
    pace.add_argument("--at-once", action="store_true", help=at_once)
    pace.add_argument("--in-place", action="store_true", help=_("one instance at a time, but use no spare host"))


def current_parser() -> argparse.ArgumentParser:
    """Returns the parser whose texts are in the language that is chosen now."""
    return _parser_in(language())


@cache
def _parser_in(_language: str) -> argparse.ArgumentParser:
    return build_parser()


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="pdwizard",
        description=_("Gets a large model serving on Moore Threads or Ascend machines. With no command: the wizard."),
        examples=examples.WIZARD,
    )
    parser.add_argument("--version", action="version", version=f"pdwizard {__version__}", help=_("print the version"))
    _add_language(parser)
    plain = _("ask line by line, without the full-screen wizard")
    parser.add_argument("--plain", action="store_true", help=plain)
    parser.add_argument("--open", metavar="FILE", help=_("start the wizard from a saved deployment file"))
    parser.set_defaults(command="interactive.wizard")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(handler: str, text: str, *, takes_target: bool = False, json: bool = True) -> argparse.ArgumentParser:
        name = handler.partition(".")[2].rstrip("_")
        sub = commands.add_parser(name, help=text, description=text, examples=examples.BY_COMMAND[name])
        sub.set_defaults(command=handler)
        _add_language(sub)
        if takes_target:
            _add_target(sub)
        if json:
            sub.add_argument("--json", action="store_true", help=_("print the result as JSON"))
        return sub

    demo = command("interactive.demo", _("the wizard on a simulated practice cluster on this machine"), json=False)
    demo.add_argument("--plain", action="store_true", default=argparse.SUPPRESS, help=plain)
    command("plan.presets", _("list the presets"))
    plan = command("plan.plan", _("show what would run where; changes nothing"), takes_target=True)
    view = plan.add_mutually_exclusive_group()
    view.add_argument("--scripts", action="store_true", help=_("show the scripts themselves"))
    compare = _("group the flags by purpose, with prefill beside decode")
    view.add_argument("--compare", action="store_true", help=compare)
    plan.add_argument("--save", metavar="FILE", help=_("also save these answers as a deployment file"))
    plan.add_argument("--save-preset", metavar="ID", help=_("also save it, without the hosts, as a preset of your own"))
    _add_import(command("imports.import_", _("make a deployment file from launch scripts; runs none of them")))
    suggest = command("suggest.suggest", _("offer a launch for a weights folder on a host"))
    suggest.add_argument("model_path", metavar="PATH", help=_("the weights folder, or GGUF file, on the hosts"))
    _add_hosts(suggest)
    suggest.add_argument("-o", "--output", metavar="FILE", help=_("save the first offer as a deployment file"))
    schema = command("schema.schema", _("print the JSON Schema of a file format, for editors"), json=False)
    schema.add_argument("kind", nargs="?", choices=["deployment", "preset"], default="deployment")
    export = command("plan.export", _("write standalone scripts; changes no host"), takes_target=True, json=False)
    export.add_argument("-o", "--output", metavar="DIR", required=True, help=_("a new or empty folder"))
    form = _("scripts, systemd units, or scrape targets with alert rules and a Grafana dashboard (default: shell)")
    export.add_argument("--format", choices=["shell", "systemd", "prometheus"], default="shell", help=form)
    scan = command("scan.scan", _("show the hosts' cards and software, and suggest settings"))
    _add_hosts(scan)
    scan.add_argument(
        "--from", metavar="FILE", dest="saved", action="append", help=_("read a tool's saved output instead")
    )
    fleet = command("fleet.fleet", _("map the hosts' cards, and who holds each; changes nothing"))
    more = fleet.add_mutually_exclusive_group()
    more.add_argument("--hosts", metavar="A,B", help=_("these too, besides the hosts of known deployments"))
    more.add_argument("--hostfile", metavar="FILE", help=_("one host on each line, or an Ansible inventory"))
    fleet.add_argument("--ssh-config", metavar="FILE", help=_("in place of ~/.ssh/config"))
    fleet.add_argument("--ssh-port", metavar="N", help=_("for hosts that name no port"))
    check = command("check.check", _("check the plan and the hosts; changes nothing without --fix"))
    _add_check(check)
    stage = command("stage.stage", _("copy the weights and the image to every host that lacks them"), takes_target=True)
    _add_stage(stage)
    up = command("deploy.up", _("check, start or mend, and have every instance answer"), takes_target=True)
    up.add_argument("--skip-checks", action="store_true", help=_("deploy without checking the hosts"))
    up.add_argument("--finish", action="store_true", help=_("finish the change that was interrupted"))
    up.add_argument(
        "--update", action="store_true", help=_("also take what has changed in its preset since it started")
    )
    status = command("running.status", _("the state of each process; each instance is asked for a token"))
    status.add_argument("--quick", action="store_true", help=_("only look at the processes and their health checks"))
    found_on = status.add_mutually_exclusive_group()
    found_on.add_argument("--hosts", metavar="A,B", help=_("find what is deployed on these hosts, by any machine"))
    found_on.add_argument("--hostfile", metavar="FILE", help=_("one host on each line, or an Ansible inventory"))
    status.add_argument("--ssh-port", metavar="N", help=_("for hosts that name no port"))
    history = command("running.history", _("every version, with who, when, what changed, and whether it served"))
    logs = command("logs.logs", _("the dashboard, or any log files; prefixed plain lines when piped"), json=False)
    logs.add_argument("logs", metavar="NAME|FILE", nargs="*", help=_("a deployment, or log files or folders"))
    which = logs.add_mutually_exclusive_group()
    which.add_argument("--crashes", action="store_true", help=_("print only the logs of its crashes, oldest first"))
    which.add_argument("-f", "--follow", action="store_true", help=_("print plain lines as they come, until Ctrl-C"))
    down = command("running.down", _("stop a deployment; its logs stay"))
    restart = command("deploy.restart", _("start its instances again, one at a time where the router allows it"))
    part = restart.add_mutually_exclusive_group()
    part.add_argument("--role", action="append", default=[], help=_("only this role; may be repeated"))
    instance = _("only this instance, such as decode-1; may be repeated")
    part.add_argument("--instance", metavar="ID", action="append", default=[], help=instance)
    rollback = command("deploy.rollback", _("bring back the last version that served"))
    rollback.add_argument("--to", type=_count, metavar="N", help=_("this version instead; `history` lists them"))
    for sub in (restart, rollback):
        sub.add_argument("--skip-checks", action="store_true", help=_("go on even if the weights' path is gone"))
    scale = command("deploy.scale", _("add or remove instances while it serves"))
    drain = command("deploy.drain", _("take a host's instances out of service, or move them to a spare"))
    watch = command("watch.watch", _("report instances that die, hang or fail, and with --heal replace them"))
    for sub in (scale, drain, watch):
        sub.add_argument("name", metavar="NAME", help=_("its name, or its deployment file"))
    _add_scale(scale)
    _add_drain(drain)
    _add_watch(watch)
    for sub in (up, restart, rollback):
        _add_pace(sub)
    for sub in (up, rollback, down):
        give_up = _("go on without this host, which is gone for good; may be repeated")
        sub.add_argument("--give-up", metavar="HOST", action="append", default=[], help=give_up)
    prune = command("prune.prune", _("show old runs, logs and stopped deployments, ask, and remove them"))
    prune.add_argument("name", metavar="NAME", nargs="?", help=_("its name, or its deployment file (default: all)"))
    prune.add_argument("--dry-run", action="store_true", help=_("only show what would be freed"))
    prune.add_argument("--crashes", action="store_true", help=_("also remove the logs of the newest crashes"))
    prune.add_argument("--keep-history", action="store_true", help=_("keep a stopped deployment's record"))
    chat = command("chat.chat", _("ask the model a question, or hold a conversation"))
    _add_chat(chat)
    verify = command("measure.verify", _("acceptance tests, and questions that find an instance that answers wrongly"))
    bench = command("measure.bench", _("time a bounded load, or find the capacity and the best P:D split"))
    add_verify(verify)
    add_bench(bench)
    bundle = command("bundle.bundle", _("pack the plan, facts, findings and logs, with secrets removed"))
    _add_target(bundle, _("a deployment's name, or a preset id or file that need not have been deployed"))
    bundle.add_argument("-o", "--output", metavar="FILE", help=_("a new .tar.gz file"))
    for sub in (status, history, down, restart, rollback, verify, bench):
        sub.add_argument(
            "name", metavar="NAME", nargs="?" if sub is status else None, help=_("its name, or its deployment file")
        )
    diagnose = command("diagnose.diagnose", _("what happened to the processes, the cause and the fix"))
    diagnose.add_argument(
        "logs", metavar="NAME|FILE", nargs="*", help=_("a deployment, or log files or folders; - is stdin")
    )
    of_deployments = (status, history, logs, down, restart, rollback, scale, drain, watch, prune, bench, diagnose)
    for sub in (*of_deployments, verify, chat):
        sub.add_argument("--ssh-config", metavar="FILE", help=_("in place of the one that it was started with"))
    for sub in (scan, fleet, suggest, check, stage, up, bundle, verify, chat, *of_deployments):
        sub.add_argument("--accept-new-host-keys", action="store_true", help=_("trust hosts that are new to you"))
    for sub in (up, restart, rollback, scale, drain):
        patience = _("how long an instance may take to finish its requests (default: 300)")
        sub.add_argument("--drain-timeout", type=_count, metavar="SECONDS", help=patience)
        sub.add_argument("--keep", action="store_true", help=_("leave a failed launch running"))
        sub.add_argument("--timeout", type=_count, metavar="SECONDS", help=_("how long to wait (default: 3600)"))
    flags = command("flags.flags", _("look up an engine's flags"))
    flags.add_argument("engine", metavar="ENGINE", help="sglang, vllm, llama.cpp, llama-box, mindie")
    flags.add_argument("words", metavar="WORD", nargs="*", help=_("part of a name or of a description"))
    completion = command("completion.completion", _("print the script that makes Tab complete in a shell"), json=False)
    completion.add_argument("shell", choices=["bash", "zsh", "fish"])
    for sub in (check, stage, up, down, restart, rollback, scale, drain, watch, prune, verify, bench):
        sub.add_argument("-y", "--yes", action="store_true", help=_("do not ask"))
    return parser
