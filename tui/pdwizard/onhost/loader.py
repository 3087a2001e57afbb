"""The command line's part. It takes the other modules from standard input, so none is written to the host."""

import json
import sys
import types

if __name__ == "__main__":
    line = b""
    while not line.strip():
        line = sys.stdin.buffer.readline() or sys.exit()
    for name, source in json.loads(line):
        module = sys.modules[name] = types.ModuleType(name)
        exec(compile(source, name, "exec"), vars(module))
    sys.modules["pdwizard.onhost.session"].serve()
