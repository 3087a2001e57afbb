"""What surrounds the scripts in one `bash -s`. A mark is a random word, so no login file or log can print it."""

from pdwizard.render.quoting import call, framed, shipped


def opening(mark: str) -> str:
    """Ends with the line that sets a script's output off from that of the login files."""
    lines = [shipped("settle.sh"), "exec 2>&1", call("printf", r"\036%s\n", mark)]
    return "\n".join(lines) + "\n"


def serving(mark: str, idle_seconds: int) -> str:
    return shipped("serve.sh") + call("pd_serve", mark, idle_seconds) + "; exit\n"


def in_one_piece(script: str) -> str:
    """As `framed`, but read at once. Bash reads its commands byte by byte, which costs more than most scripts do."""
    if not script.isascii():  # `read` counts characters, and we do not know the host's locale.
        return framed(script)
    text = script + "\n"
    return f'read -rN {len(text)} pd_script && {{ eval "$pd_script"; }} 3<&0 </dev/null; exit\n{text}'
