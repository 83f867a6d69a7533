"""The real server, with the check route's work replaced by a job that never ends."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread

import psutil

from stepsolver.play import answers, limits, server
from stepsolver.play.questions import GridQuestion
from tests.play.serving import ask, connect


def endless(question):
    Path(question.puzzle).write_text(str(os.getpid()))
    while True:
        time.sleep(1)


@contextmanager
def serving(monkeypatch, seconds):
    monkeypatch.setitem(answers.ROUTES, "check", (GridQuestion, endless))
    running = server.Server(seconds)
    with server.listen(0) as listener:
        thread = Thread(target=running.run, args=([listener],), daemon=True)
        address = server.address(listener)
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join(60)


def eventually(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def worker_of(note):
    return int(eventually(lambda: note.exists() and note.read_text()))


def test_a_slow_request_blocks_no_other_and_ends_with_its_client(monkeypatch, tmp_path):
    note = tmp_path / "pid"
    with serving(monkeypatch, 600) as address:
        with closing(connect(address)) as slow:
            slow.request("POST", "/api/check", json.dumps({"puzzle": str(note)}))
            worker = worker_of(note)
            assert ask(address, "hint", puzzle="atlas/1-1")[1]["status"] == "hint"
            assert psutil.pid_exists(worker)
        eventually(lambda: not psutil.pid_exists(worker))


def test_stopping_the_server_ends_the_work(monkeypatch, tmp_path):
    note = tmp_path / "pid"
    with ThreadPoolExecutor() as clients, serving(monkeypatch, 600) as address:
        reply = clients.submit(ask, address, "check", puzzle=str(note))
        worker = worker_of(note)
    assert reply.result()[0] == 503
    assert not psutil.pid_exists(worker)


def test_a_runaway_is_killed_and_a_crowd_is_turned_away(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "WORKERS", 1)
    before = set(psutil.Process().children())
    with serving(monkeypatch, 2) as address, ThreadPoolExecutor() as clients:
        notes = [str(tmp_path / name) for name in "abc"]
        replies = dict(clients.map(lambda note: ask(address, "check", puzzle=note), notes))
        assert set(psutil.Process().children()) <= before
    assert "time limit of 2 s" in replies[422]["error"]
    assert "busy" in replies[429]["error"]
