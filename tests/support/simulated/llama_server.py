"""A simulated llama-server. Like the real one, it takes a value only as the next word."""

import sys

from serving import completion, serve

HELP = """----- common params -----

-h,    --help, --usage                  simulated
--version                               simulated
-m,    --model FNAME                    simulated
-c,    --ctx-size N                     simulated
-fa,   --flash-attn [on|off|auto]       simulated
--mmap, --no-mmap                       simulated
-ngl,  --n-gpu-layers N                 simulated
--host HOST                             simulated
--port PORT                             simulated
--metrics                               simulated
--chat-template-kwargs STRING           simulated
"""
words = sys.argv[1:]
if words in (["--help"], ["--version"]):
    print(HELP if words == ["--help"] else "version: 0 (simulated)")
elif any(word.startswith("--") and word not in HELP for word in words):
    sys.exit("error: invalid argument")
else:
    host, port = (words[words.index(name) + 1] for name in ("--host", "--port"))
    serve(host, int(port), lambda path, request: (200, completion("m")), lambda: print(words, flush=True))
