"""Everything that a launch writes or runs for a process, as named texts."""

from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.render import container
from pdwizard.render.process import process_script

PLAYBOOK_FILES = ("inventory.yml", "connection.yml", "playbook.yml")


def play_words(tags: str) -> list[str]:
    """Never without tags: the playbook would then also run sync_code, which deletes files."""
    inventory, connection, playbook = PLAYBOOK_FILES
    return ["ansible-playbook", "-i", inventory, "-e", f"@{connection}", playbook, "--tags", tags]


def playbook_files(plan: Plan) -> dict[str, str]:
    book = plan.playbook
    return dict(zip(PLAYBOOK_FILES, (book.inventory, book.connection, book.patched or ""), strict=True)) if book else {}


def playbook_texts(plan: Plan) -> list[tuple[str, str, str]]:
    """Each text's title, language and content."""
    if not (book := plan.playbook):
        return []
    steps = [
        " ".join(play_words("run_docker")) + "  # " + _("only if a container is missing or differs"),
        *(" ".join(play_words(tags)) for tags in ("stop_server", "run_server,run_proxy")),
    ]
    return [
        (_("Run on this machine"), "bash", "\n".join(steps)),
        *([(_("Changes in the copy of your playbook"), "diff", book.diff)] if book.diff else []),
        (PLAYBOOK_FILES[0], "yaml", book.inventory),
        (PLAYBOOK_FILES[1], "yaml", book.connection),
    ]


def container_texts(plan: Plan, process: Process) -> list[tuple[str, str, str]]:
    title = _("Creates the container on {host}").format(host=process.host.label)
    return [(title, "bash", container.preparation(plan, process.place))] if plan.creates_containers else []


def process_texts(plan: Plan, process: Process) -> list[tuple[str, str, str]]:
    files = [(name, "python", text) for name, text in process.files.items()]
    return [*playbook_texts(plan), *container_texts(plan, process), ("", "bash", process_script(plan, process)), *files]
