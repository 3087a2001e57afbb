"""What each launcher writes and shows. `actions/launchers/` carries it out."""

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Playbook, Process
from pdwizard.base.run import CONTAINER
from pdwizard.base.wording import digest, some
from pdwizard.render import container
from pdwizard.render.quoting import call

PLAYBOOK_FILES = ("inventory.yml", "connection.yml", "playbook.yml")
MAKE_CONTAINERS = "run_docker"
STOP_SERVERS = "stop_server"
START_SERVERS = "run_server,run_proxy"

Text = tuple[str, str, str]
"""A title, a language, and the content."""


def scripts_of(plan: Plan) -> "DirectScripts":
    if plan.playbook:
        return PlaybookScripts(plan, plan.playbook)
    return DirectScripts(plan)


def play_words(tags: str) -> list[str]:
    """The command that plays those tags. Without any, the playbook would also run sync_code, which deletes files."""
    inventory, connection, playbook = PLAYBOOK_FILES
    return ["ansible-playbook", "-i", inventory, "-e", f"@{connection}", playbook, "--tags", tags]


class DirectScripts:
    """pdwizard creates the containers and starts each process itself."""

    PLAYS = False
    """Tells an export's `run.sh` to run Ansible."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def refuse_incomplete(self) -> None:
        """Raises if the plan can be shown and checked, but not launched or exported."""

    def refuse_systemd(self) -> None:
        """Raises if units could not start these servers."""

    def local_files(self) -> dict[str, str]:
        """The files that a launch needs on the operator's machine, by name."""
        return {}

    def preparation(self, place: Host) -> str:
        """The script that gets this container ready. It runs outside it."""
        if not self._plan.image:
            return ""
        return container.creation(self._plan, place, self._plan.image)

    def reuse_tests(self, places: list[Host]) -> dict[Host, str]:
        """For the probe: the commands that tell whether a container that is there would be used again."""
        return {}

    def record_lines(self, place: Host) -> list[str]:
        """What a record keeps of all this, so that a later launch can tell a change."""
        return [CONTAINER + line for line in self.preparation(place).splitlines()]

    def texts(self, process: Process) -> list[Text]:
        """What the preview shows above the process's own script."""
        if not self._plan.image:
            return []
        title = _("Creates the container on {host}").format(host=process.host.label)
        return [(title, "bash", self.preparation(process.place))]

    def summary(self) -> str:
        """One sentence on what a first launch does to the hosts."""
        plan = self._plan
        processes = some([process.id for process in plan.processes], 8)
        if plan.image:
            text = _("This creates the containers {hosts} from {image}, and starts {processes} in them.")
        else:
            text = _("This copies the scripts to {hosts} and starts {processes}.")
        return text.format(hosts=_titles(plan), image=plan.image, processes=processes)


class PlaybookScripts(DirectScripts):
    """The vendor's playbook creates the containers and starts the servers. Our scripts only follow them."""

    PLAYS = True

    def __init__(self, plan: Plan, playbook: Playbook) -> None:
        super().__init__(plan)
        self._playbook = playbook

    def refuse_incomplete(self) -> None:
        if self._playbook.patched is None:
            fix = _("Name your checkout of omni-infer with --playbook. It holds {path}.")
            raise InputError(
                _("this preset runs the vendor's playbook"),
                where="playbook",
                fix=fix.format(path=self._plan.preset.playbook),
            )

    def refuse_systemd(self) -> None:
        message = _("the vendor's playbook starts these servers")
        raise InputError(message, where="--format systemd", fix=_("Export as shell instead."))

    def local_files(self) -> dict[str, str]:
        contents = (self._playbook.inventory, self._playbook.connection, self._playbook.patched or "")
        return dict(zip(PLAYBOOK_FILES, contents, strict=True))

    def preparation(self, place: Host) -> str:
        """Only asks whether the playbook's container can be used again."""
        return call("pd_fits", place.container, *self._playbook.wanted[place])

    def reuse_tests(self, places: list[Host]) -> dict[Host, str]:
        return {place: self.preparation(place) for place in places}

    def record_lines(self, place: Host) -> list[str]:
        content = self._playbook.inventory + (self._playbook.patched or "")
        return [f"playbook {digest(content)}"]

    def texts(self, process: Process) -> list[Text]:
        commands = [" ".join(play_words(tags)) for tags in (MAKE_CONTAINERS, STOP_SERVERS, START_SERVERS)]
        commands[0] += "  # " + _("only if a container is missing or differs")
        texts = [(_("Run on this machine"), "bash", "\n".join(commands))]
        if self._playbook.diff:
            texts.append((_("Changes in the copy of your playbook"), "diff", self._playbook.diff))
        inventory, connection, _playbook = PLAYBOOK_FILES
        texts.append((inventory, "yaml", self._playbook.inventory))
        texts.append((connection, "yaml", self._playbook.connection))
        return texts

    def summary(self) -> str:
        text = _("This runs the vendor's playbook, which replaces containers and kills by name in {hosts}.")
        return text.format(hosts=_titles(self._plan))


def _titles(plan: Plan) -> str:
    return ", ".join(place.title for place in plan.places)
