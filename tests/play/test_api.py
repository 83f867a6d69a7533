import json
import re
from xml.etree import ElementTree

import pytest

import stepsolver
from stepsolver.formats import shipped_names
from stepsolver.play import STATIC, limits
from tests.classics import BASIC, with_rules
from tests.play.serving import answer_of, ask, fetch

LINE = "bosanowa\n- 4 -"
SEEN = {"title", "rows", "cols", "symbols", "cells", "givens"}


@pytest.mark.parametrize("detail", [None, "nudge", "technique", "reason", "answer"])
def test_a_hint_is_that_of_the_python_call(address, detail):
    entries = dict([answer_of("atlas/1-9").popitem()])
    expected = stepsolver.hint(stepsolver.load("atlas/1-9"), entries=entries, detail=detail)
    reply = ask(address, "hint", puzzle="atlas/1-9", entries=entries, detail=detail)
    assert reply == (200, expected.to_json())


@pytest.mark.parametrize("entries", ["r1c1=3", {"r1c1": 3}, [[3, 4, None]]])
def test_entries_come_in_three_shapes(address, entries):
    _, reply = ask(address, "hint", puzzle=LINE, entries=entries)
    assert (reply["status"], reply["cells"]) == ("mistake", ["r1c1"])


def test_marks_are_read(address):
    _, reply = ask(address, "hint", puzzle=LINE, marks={"r1c3": [5, 6]})
    assert (reply["status"], reply["cells"]) == ("mistake", ["r1c3"])


def test_a_link_is_read(address):
    thermo = stepsolver.load("example/thermo")
    status, reply = ask(address, "hint", puzzle=stepsolver.dumps(thermo, "fpuzzles"))
    assert status == 200
    assert answer_of("example/thermo")[reply["placed"]["cell"]] == reply["placed"]["digit"]


def test_the_atlas_holds_only_what_a_player_sees(address):
    atlas = json.loads(fetch(address, "/api/atlas")[1])
    charts = [chart for shelf in atlas["shelves"] for chart in shelf]
    assert len(atlas["shelves"]) == 4
    assert [c["name"] for c in charts] == [n for n in shipped_names() if n.startswith("atlas/")]
    for chart in charts:
        assert set(chart) == SEEN | {"name"}
        assert len(chart["givens"]) < len(chart["cells"])


def test_a_stored_solution_is_not_sent_back(address):
    puzzle = stepsolver.load("example/thermo")
    grid = stepsolver.walkthrough(puzzle).grid
    solution = {cell: grid[cell.row - 1][cell.col - 1] for cell in puzzle.board.cells}
    text = stepsolver.dumps(puzzle.model_copy(update={"stored_solution": solution}), "fpuzzles")
    assert stepsolver.loads(text).stored_solution == solution
    bare = stepsolver.dumps(puzzle.model_copy(update={"stored_solution": None}), "fpuzzles")
    status, reply = ask(address, "puzzle", puzzle=text)
    assert (status, reply) == (200, ask(address, "puzzle", puzzle=bare)[1])


@pytest.mark.parametrize("detail", ["nudge", "technique", "reason", "answer"])
def test_only_the_last_rung_draws_the_digit(address, detail):
    _, reply = ask(address, "hint", puzzle="example/cage", detail=detail, draw=True)
    pages = reply.get("pages", [reply])
    assert len(pages) == len(reply.get("ideas", [None]))
    drawn = ElementTree.fromstring(f"<g>{''.join(page['drawing'] for page in pages)}</g>")
    placed = [text.text for text in drawn.findall(".//*[@class='placed']/text")]
    assert placed == ([str(reply["placed"]["digit"])] if detail == "answer" else [])
    assert ("placed" in reply) == (detail == "answer")


def test_a_puzzle_has_one_identity_in_every_format(address):
    def identity(text):
        return ask(address, "puzzle", puzzle=text)[1]["identity"]

    thermo = stepsolver.load("example/thermo")
    texts = ["example/thermo", *(stepsolver.dumps(thermo, f) for f in ("fpuzzles", "open-rules"))]
    assert len(set(map(identity, texts))) == 1
    others = [BASIC, with_rules(), with_rules("anti-knight"), with_rules("thermo r1c1-r1c2")]
    others += [with_rules("thermo r1c2-r1c1"), with_rules("not thermo r1c2-r1c1")]
    empty = {"size": 4, "grid": [[{}] * 4] * 4}
    others += [json.dumps(empty | {"ruleset": prose}) for prose in ("Liars.", "Doublers.")]
    assert len(set(map(identity, others))) == len(others)


def test_a_walkthrough_needs_a_clear(address):
    for entries in (None, {"r1c1": 2}, {"r1c1": 2, "r1c3": 6}):
        status, reply = ask(address, "walkthrough", puzzle=LINE, entries=entries)
        assert (status, set(reply)) == (400, {"version", "warnings", "error"})
        assert "only after a clear" in reply["error"]
    status, reply = ask(address, "walkthrough", puzzle=LINE, entries={"r1c1": 2, "r1c3": 2})
    assert (status, reply["grid"]) == (200, [[2, 4, 2]])
    assert reply["html"].lower().startswith("<!doctype html")


def test_no_field_opens_a_file(address, tmp_path):
    chart, entries = tmp_path / "chart.txt", tmp_path / "entries.txt"
    chart.write_text(LINE)
    entries.write_text("r1c1=2")
    for path in (str(chart), "puzzles/atlas/1-1.txt", "atlas/../atlas/1-1"):
        status, reply = ask(address, "hint", puzzle=path)
        assert status == 400
        assert "files are not opened" in reply["error"]
    for route in ("hint", "check", "walkthrough"):
        status, reply = ask(address, route, puzzle=LINE, entries=str(entries))
        assert (status, reply["error"][:8]) == (400, "entries:")
    assert ask(address, "hint", puzzle=LINE, marks=str(entries))[0] == 400
    assert ask(address, "hint", puzzle="-")[0] == 400


UNKNOWN_RULE = stepsolver.dumps(stepsolver.load("example/thermo"), "open-rules").replace(
    "thermo", "mercury"
)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b"\xff{", 400, "not JSON"),
        (b"[" * 5000, 400, "not JSON"),
        ([], 400, "must be an object"),
        ({}, 400, "'puzzle' is missing"),
        ({"puzzle": 7}, 400, "'puzzle' must be text"),
        ({"puzzle": ""}, 400, "no puzzle here"),
        ({"puzzle": "hello"}, 400, "link"),
        ({"puzzle": "thermo"}, 400, "did you mean"),
        ({"puzzle": "atlas/1-100"}, 400, "did you mean"),
        ({"puzzle": "bosanowa\n- 4\n-"}, 400, "line 3"),
        ({"puzzle": "bosanowa" + ("\n" + "- " * 40) * 40}, 400, "1,600 cells is past the limit"),
        ({"puzzle": LINE, "level": "hard"}, 400, "'level' is not a field"),
        ({"puzzle": LINE, "detail": "all"}, 400, "'all' is not a detail"),
        ({"puzzle": LINE, "max_level": "easy"}, 400, "'easy' is not a level"),
        ({"puzzle": LINE, "entries": {"r1c1": True}}, 400, "'entries' must be"),
        ({"puzzle": LINE, "entries": {"r2c1": 1}}, 400, "r2c1"),
        ({"puzzle": LINE, "marks": {"r1c1": [12]}}, 400, "12"),
        ({"puzzle": UNKNOWN_RULE}, 422, "mercury"),
        ({"puzzle": " " * limits.BODY_BYTES}, 413, "300,000 bytes"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_told_its_cause(address, body, status, cause):
    body = body if isinstance(body, bytes) else json.dumps(body)
    response, reply = fetch(address, "/api/hint", body)
    assert response.status == status
    assert cause.lower() in json.loads(reply)["error"].lower()


@pytest.mark.parametrize(
    ("path", "status"),
    [("/api/hint", 405), ("/api/answers", 404), ("/static/../answers.py", 404), ("/static/", 404)],
)
def test_other_addresses_are_refused(address, path, status):
    response, reply = fetch(address, path)
    assert response.status == status
    assert "address" in json.loads(reply)["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "localhost.example.org"}, 403),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_refused(address, headers, status):
    assert fetch(address, "/", headers=headers)[0].status == status
    assert fetch(address, "/api/hint", json.dumps({"puzzle": LINE}), headers)[0].status == status


def test_the_page_needs_no_network(address):
    assert "default-src 'self'" in fetch(address, "/")[0].headers["Content-Security-Policy"]
    texts = [path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*")]
    hosts = {host for text in texts for host in re.findall(r"https?://([^/\"]+)", text)}
    assert hosts == {"www.w3.org"}  # the name of SVG's namespace
