"""A simulated hub, for the real clients of Hugging Face and ModelScope.

Its routes and fields are those that huggingface_hub 2.9 and modelscope-hub 0.5 ask for and read.
"""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

MODEL = "owner/model"
COMMIT = "c0ffee" * 6 + "c0de"


def _git_id(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def _tree_entry(name, data):
    entry = {"type": "file", "path": name, "size": len(data), "oid": _git_id(data)}
    if name.endswith((".safetensors", ".bin", ".gguf")):
        entry["lfs"] = {"oid": hashlib.sha256(data).hexdigest(), "size": len(data), "pointerSize": 134}
    return entry


def _listed_file(name, data):
    entry = {"Type": "blob", "Path": name, "Name": name, "Revision": COMMIT}
    return entry | {"Size": len(data), "Sha256": hashlib.sha256(data).hexdigest()}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, files = urlsplit(self.path), self.server.files
        path = unquote(url.path)
        if path.startswith(f"/api/models/{MODEL}/tree/"):
            self._json([_tree_entry(*file) for file in files.items()])
        elif path.startswith(f"/api/models/{MODEL}"):
            self._json({"id": MODEL, "sha": COMMIT})
        elif path.startswith(f"/{MODEL}/resolve/{COMMIT}/"):
            self._file(path.partition(f"{COMMIT}/")[2])
        elif path == f"/api/v1/models/{MODEL}/repo/files":
            self._json({"Code": 200, "Success": True, "Data": {"Files": [_listed_file(*one) for one in files.items()]}})
        elif path == f"/api/v1/models/{MODEL}/repo":
            self._file(parse_qs(url.query)["FilePath"][0])
        else:
            self._send(404, b"{}", {"X-Error-Code": "RepoNotFound"})

    do_HEAD = do_GET

    def _json(self, value):
        self._send(200, json.dumps(value).encode(), {"Content-Type": "application/json"})

    def _file(self, name):
        data = self.server.files[name]
        if self.command == "GET":
            self.server.downloads.append(name)
        headers = {"ETag": f'"{_git_id(data)}"', "X-Repo-Commit": COMMIT}
        self._send(200, self.server.spoilt.get(name, data), headers)

    def _send(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_words):
        pass


@contextmanager
def hub(files):
    """It notes its `downloads`, and sends what is in `spoilt` in place of what it lists."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.downloads, server.spoilt = files, [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
