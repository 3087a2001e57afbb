"""`logs`: of a deployment, or any files."""

import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.cli.log_names import is_log
from pdwizard.console.terminal import has_terminal, is_dumb, print_lines
from pdwizard.logs.blocks import LogText
from pdwizard.logs.folder import LogFiles, files_in
from pdwizard.logs.stream import read_log
from pdwizard.parsers.terminal import LineReader


def logs(args: Namespace) -> int:
    on_screen = has_terminal() and sys.stdout.isatty() and not (args.follow or args.crashes or is_dumb())
    names = args.logs
    if len(names) > 1 or (names and is_log(names[0])):
        if args.crashes:
            raise InputError(_("this is for one deployment"), where="--crashes", fix=_("Give its name."))
        files = [file for name in names for file in files_in(name)]
        return _show_files(files) if on_screen else _print_files(files, follow=args.follow)
    # Imported only here, so that a file opens without the SSH library's start-up time.
    from pdwizard.cli.run_logs import run_logs

    return run_logs(args, on_screen=on_screen)


def _show_files(files: list[str]) -> int:
    from pdwizard.ui.file_viewer import FileViewer

    def diagnose() -> str:
        from pdwizard.cli.diagnose import of_files

        return of_files(files)

    with closing(LogFiles(files)) as opened:
        FileViewer(opened, diagnose).run_in_terminal()
    return 0


def _print_files(files: list[str], *, follow: bool) -> int:
    readers = {file: LineReader() for file in files}
    prefixes = {file: f"[{file}] " if len(files) > 1 else "" for file in files}
    offsets = dict.fromkeys(files, 0)
    for file in files:
        for piece in read_log(file):
            offsets[file] += len(piece)
            print_lines(prefixes[file], readers[file].feed(piece))
        print_lines(prefixes[file], [] if follow else filter(None, [readers[file].partial]))
    while follow:
        time.sleep(0.3)
        for file in files:
            text = LogText(Path(file))
            for (_piece, start), block in text.after((0, offsets[file] if offsets[file] <= text.end()[1] else 0)):
                offsets[file] = start + len(block)
                print_lines(prefixes[file], readers[file].feed(block))
    return 0
