"""Short links, against servers of our own on loopback. Their addresses replace the real ones."""

import json
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from stepsolver.cli import main
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits, load
from stepsolver.formats.links import fetching
from stepsolver.formats.links.lzstring import pack
from tests.formats.samples import fpuzzles, link

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl for a certificate")

DATA = fpuzzles(4, title="Fetched")
PAYLOAD = f"fpuz{pack(json.dumps(DATA))}"
SHORT = "https://sudokupad.app/abc123"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, text = self.server.replies.get(self.path, (404, ""))
        if status is None:
            self.server.finished.wait()
            return
        self.send_response(status)
        self.send_header("Location", text if status != 200 else "")
        self.send_header("Content-Length", str(len(text) + text.endswith("...")))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    names = ["-subj", "/CN=loopback", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = path.with_suffix(".key")
    subprocess.run([*command.split(), *names, "-keyout", key, "-out", path], check=True)
    return path, key


@contextmanager
def serving(certificate):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*certificate)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.replies, server.asked, server.finished = {}, [], Event()
        server.base = f"https://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.finished.set()
            server.shutdown()


@pytest.fixture(autouse=True)
def server(certificate, monkeypatch):
    with serving(certificate) as server:
        ours = {
            service: [
                each.replace(f"https://{urlsplit(each).netloc}", server.base) for each in real
            ]
            for service, real in fetching.ADDRESSES.items()
        }
        assert {urlsplit(each).hostname for every in ours.values() for each in every} == {
            "127.0.0.1"
        }
        monkeypatch.setattr(fetching, "ADDRESSES", ours)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        monkeypatch.setenv("no_proxy", "*")
        yield server


@pytest.mark.parametrize(
    ("short", "path"),
    [
        (SHORT, "abc123"),
        ("sudokupad.app/setter/a%20title?setting-nogrid=1", "setter/a%20title"),
        ("Try https://app.crackingthecryptic.com/sudoku/Ab12Cd34Ef.", "Ab12Cd34Ef"),
        ("https://app.crackingthecryptic.com/webapp/Ab12Cd34Ef", "Ab12Cd34Ef"),
        ("https://sudokupad.app/?puzzleid=abc123", "abc123"),
        ("https://sudokupad.app/ctc7abcdef", "ctc7abcdef"),
    ],
)
def test_a_link_is_fetched_only_when_asked(server, short, path):
    server.replies[f"/api/puzzle/{path}"] = 200, PAYLOAD
    with pytest.raises(InvalidInputError, match="--fetch"):
        load(short)
    assert not server.asked
    assert load(short, fetch=True).title == "Fetched"


def test_a_long_link_asks_no_server(server):
    assert load(f"https://sudokupad.app/{PAYLOAD}", fetch=True).title == "Fetched"
    with pytest.raises(InvalidInputError, match="cut short"):
        load(f"https://sudokupad.app/{PAYLOAD[:30]}", fetch=True)
    assert not server.asked


def test_the_older_addresses_are_tried_in_turn(server):
    last = "/v0/b/sudoku-sandbox.appspot.com/o/a%2Fb?alt=media"
    server.replies |= {"/ctclegacy/a%2Fb": (500, ""), last: (200, json.dumps(DATA))}
    assert load("https://sudokupad.app/a/b", fetch=True).title == "Fetched"
    assert server.asked == ["/api/puzzle/a/b", "/ctclegacy/a%2Fb", last]


@pytest.mark.parametrize("short", ["tinyurl.com/xyz", "https://f-puzzles.com/?id=xyz"])
@pytest.mark.parametrize("target", [link(DATA), SHORT])
def test_a_tinyurl_stands_for_another_link(server, short, target):
    server.replies |= {"/xyz": (301, target), "/api/puzzle/abc123": (200, PAYLOAD)}
    assert load(short, fetch=True).title == "Fetched"


def test_redirects_stay_on_the_listed_hosts_and_on_https(server, certificate):
    server.replies |= {"/api/puzzle/abc123": (302, "/moved"), "/moved": (200, PAYLOAD)}
    assert load(SHORT, fetch=True).title == "Fetched"
    with serving(certificate) as other:
        for target in (other.base, server.base.replace("https", "http")):
            server.replies |= {
                "/api/puzzle/abc123": (302, f"{target}/moved"),
                "/xyz": (301, target),
            }
            with pytest.raises(InvalidInputError, match="not followed"):
                load(SHORT, fetch=True)
            with pytest.raises(InvalidInputError, match="does not hold a puzzle"):
                load("tinyurl.com/xyz", fetch=True)
        assert not other.asked


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        ((404, ""), InvalidInputError, "'abc123' could not be fetched: .* has no such puzzle"),
        ((302, "/api/puzzle/abc123"), InvalidInputError, "redirects more than 5 times"),
        ((200, SHORT), InvalidInputError, "more than 5 short links"),
        ((200, "x" * (limits.FILE_BYTES + 1)), InvalidInputError, "more than the limit"),
        ((200, "fpuz..."), InvalidInputError, "reply was cut short"),
        ((200, "<html>"), InvalidInputError, "sent no puzzle"),
        ((200, "packN4Ig"), UnsupportedError, "collection"),
    ],
)
def test_bad_replies(server, reply, error, cause):
    server.replies["/api/puzzle/abc123"] = reply
    with pytest.raises(error, match=cause):
        load(SHORT, fetch=True)


def test_a_server_that_never_answers(server, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.2)
    server.replies["/xyz"] = None, ""
    with pytest.raises(InvalidInputError, match="did not answer in"):
        load("tinyurl.com/xyz", fetch=True)


def test_a_certificate_is_checked(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(InvalidInputError, match="certificate verify failed"):
        load("tinyurl.com/xyz", fetch=True)
    assert not server.asked


@pytest.mark.parametrize("command", ["check", "convert", "verify"])
def test_the_option(server, command, tmp_path):
    server.replies["/api/puzzle/abc123"] = 200, PAYLOAD
    (tmp_path / "a.url").write_text(SHORT)
    for source in (SHORT, str(tmp_path / "a.url")):
        assert CliRunner().invoke(main, [command, source]).exit_code == 2
        assert CliRunner().invoke(main, [command, source, "--fetch"]).exit_code < 2
    assert server.asked == ["/api/puzzle/abc123"] * 2
