import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytest.importorskip("transformers", reason="the neural extra is not installed")

COMMIT = "a" * 40
FILES = {"config.json": b'{"model_type": "bert"}', "pytorch_model.bin": b"a pickle"}


class Hub(BaseHTTPRequestHandler):
    """A hub with one model, whose weights are a pickle."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if "/tree/" in self.path:
            files = [{"type": "file", "path": name, "size": len(data), "oid": COMMIT} for name, data in FILES.items()]
            body = json.dumps(files).encode()
        elif self.path.startswith("/api/"):
            body = json.dumps({"id": "a/b", "sha": COMMIT, "siblings": [{"rfilename": n} for n in FILES]}).encode()
        else:
            body = FILES.get(self.path.rpartition("/")[2], b"")
        self.send_response(200 if body else 404)
        for name, value in {"Content-Length": len(body), "ETag": COMMIT, "X-Repo-Commit": COMMIT}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def test_a_hub_model_without_safetensors_is_refused_and_never_converted(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The hub's client reads its address once, so it needs a process of its own.
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path)}
        code = "from synclean.text.encoders import load_model; load_model('a/b')"
        ended = subprocess.run([sys.executable, "-c", code], env=os.environ | hub, capture_output=True, text=True)
        server.shutdown()
    assert "InputError: the model a/b cannot be loaded (it has no safetensors weights)" in ended.stderr
    assert any(path.endswith("config.json") for path in server.asked)
    assert not [path for path in server.asked if "discussions" in path or path.endswith(".bin")]
