"""Everything that a launch writes or runs for a process, as named texts."""

from pdwizard.base.plan import Plan, Process
from pdwizard.render.launchers import Text, scripts_of
from pdwizard.render.process import process_script


def process_texts(plan: Plan, process: Process) -> list[Text]:
    script = ("", "bash", process_script(plan, process))
    files = [(name, "python", text) for name, text in process.files.items()]
    return [*scripts_of(plan).texts(process), script, *files]
