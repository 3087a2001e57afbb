"""How the CPU of `pdwizard diagnose` grows with the length of one line, beside the released commit's."""

import contextlib
import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import earlier

# How each line begins, what it repeats, and a length at which the released commit's cost shows.
LINES = {
    "dashes": ("RuntimeError: key ", "-", 4_000),
    "lists of keys that never close": ("RuntimeError: ", "api_key=['", 10_000),
    "a prefix that never closes": ("(error: ", "pid=", 25_000),
    "a bar that only redraws": ("", "error: 7%\r", 2_000),
}
LONG = 250_000


def cpu_of(path):
    from pdwizard.cli import main

    before = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(["diagnose", str(path)]) in (0, 1)
    return time.process_time() - before


def measure(kind, length, runs):
    """Prints the CPU seconds for that length and for four times as much, less those for a short line."""
    opening, repeated, _length = LINES[kind]
    log = Path.home() / "line.log"
    seconds = []
    for size, count in ((10, 5), (length, runs), (4 * length, runs)):
        log.write_bytes((opening + repeated * (size // len(repeated)) + "\n").encode())
        seconds.append(min(cpu_of(log) for _run in range(count)))
    short, once, fourfold = seconds
    print(once - short, fourfold - short)


def growth(tree, home, kind, length, runs):
    words = [sys.executable, __file__, kind, str(length), str(runs)]
    once, fourfold = map(float, subprocess.check_output(words, env=earlier.environment(tree, home)).split())
    return f"{once:.2f} s for {length:,} bytes, {fourfold:.2f} s for {4 * length:,}: {fourfold / once:.1f}x"


def main():
    print("diagnose on a line four times as long: linear is 4x the CPU, and quadratic 16x")
    with tempfile.TemporaryDirectory() as folder:
        released = earlier.unpack(earlier.RELEASED, folder)
        for kind, (_opening, _repeated, length) in LINES.items():
            print(f"{kind}: {growth(earlier.CHECKOUT, folder, kind, LONG, 2)}")
            print(f"  at {earlier.RELEASED}: {growth(released, folder, kind, length, 1)}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
    else:
        main()
