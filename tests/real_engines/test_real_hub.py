"""From hosts with no weights to an answer: Hugging Face's own client, and then real SGLang 1P1D."""

import contextlib
import os
import socket
import socketserver
import threading
from urllib.parse import urlsplit

import pytest
from test_real_sglang import ENGINE, timed

from support.weights import held, states

pytestmark = pytest.mark.engines
SOURCE = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


def _pass_on(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


class _Tunnel(socketserver.StreamRequestHandler):
    def handle(self):
        asked = urlsplit("//" + self.rfile.readline().split()[1].decode())
        while self.rfile.readline().strip():
            pass
        self.server.callers.add(self.client_address[0])
        with socket.create_connection((asked.hostname, asked.port)) as outside:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            threading.Thread(target=_pass_on, args=(self.connection, outside), daemon=True).start()
            _pass_on(outside, self.connection)


@contextlib.contextmanager
def proxy(lab):
    """The lab's only way out. It listens inside, and its threads connect from this machine's own network."""
    with lab.entered():
        server = socketserver.ThreadingTCPServer(("192.0.2.254", 3128), _Tunnel)
    server.daemon_threads, server.callers = True, set()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


def test_hosts_with_no_weights_get_them_from_the_hub_and_answer(lab):
    target = ("smollm2-135m-cpu-1p1d", *lab.site(2, model="~/models/smollm2"), *ENGINE)
    assert "cannot read the folder" in timed(lab, "check", *target).out
    way_out = ["--env", "HTTPS_PROXY=http://192.0.2.254:3128"]
    if bundle := os.environ.get("SSL_CERT_FILE"):
        way_out += ["--env", f"SSL_CERT_FILE={bundle}"]
    with proxy(lab) as server:
        staged = timed(lab, "stage", *target, *way_out, "--from", SOURCE, "--yes", "--json")
    assert states(staged) == ["copied", "copied"]
    assert server.callers == {lab.hosts[0].address}
    first, second = (held(host.home / "models/smollm2") for host in lab.hosts[:2])
    assert first == second
    up = timed(lab, "up", *target, "--yes", "--json")
    assert "Paris" in up.json["answer"]
    assert lab.pdwizard("down", target[0], "--yes").code == 0
    assert lab.left() == {}
