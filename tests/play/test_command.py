import signal
import webbrowser
from queue import Queue
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner

from stepsolver.cli import main
from stepsolver.play import server
from tests.play.serving import ask, playing


def test_it_listens_on_loopback_obeys_its_timeout_and_stops_cleanly():
    with playing("--timeout", "0.001") as (address, process):
        status, reply = ask(address, "hint", puzzle="atlas/1-1")
        assert status == 422
        assert "time limit" in reply["error"]
        sockets = psutil.Process(process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


def test_a_port_in_use_is_an_error(address):
    port = str(urlsplit(address).port)
    result = CliRunner().invoke(main, ["play", "--port", port, "--no-browser"])
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.stderr


def test_it_opens_the_browser_at_its_address(monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: None)
    result = CliRunner().invoke(main, ["play", "--port", "0"])
    assert opened.get(timeout=60) == result.stdout.strip()


@pytest.mark.parametrize("option", ["--port=70000", "--timeout=0", "--timeout=nan"])
def test_bad_options_are_named(option):
    result = CliRunner().invoke(main, ["play", option])
    assert result.exit_code == 2
    assert option.partition("=")[0] in result.stderr
