"""The plainest of static hosts, on loopback."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import ClassVar

SUBFOLDER = "games/step solver"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def end_headers(self):
        # Whatever works once the host has gone is then the site's own doing.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """Yields the address of the folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
