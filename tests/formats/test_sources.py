import io
import json
import pickle
from itertools import islice

import pytest

from stepsolver.errors import InvalidInputError
from stepsolver.formats import dumps, each_source, load, load_shipped, loads, shipped_names
from tests.formats.samples import (
    CHART,
    LINE,
    OPEN_RULES,
    essence,
    fpuzzles,
    grid,
    link,
    pasted,
    sudokumaker,
)

FPUZZLES = fpuzzles(4, title="Café", odd=[{"cell": "R1C1"}])
TEXTS = {
    "open-rules": OPEN_RULES,
    "chart": CHART,
    "line": f"{LINE}\n",
    "grid": f"Café\n{pasted(grid(), between=' ')}",
    "csv": pasted(grid(), "", ","),
    "json": json.dumps(FPUZZLES, indent=1, ensure_ascii=False),
    "f-puzzles": f"{link(FPUZZLES)}\n",
    "sudokumaker": f"{link(sudokumaker({'type': 12}))}\n",
    "puzzlink": dumps(loads(CHART), "puzzlink"),
}
SAVES = {
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing": lambda text: text.replace("\n", " \t\n").encode(),
    "doubled": lambda text: text.replace(" ", "  ").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "in a fence": lambda text: f"```text\n{text.rstrip()}\n```\n".encode(),
    "under a comment": lambda text: f"// saved today\n{text}".encode(),
    "full-width": lambda text: text.replace(" 4 ", " ４ ").encode(),
    "capitals": lambda text: text.replace("r1c", "R1C").replace("r3c", "R3C").encode(),
}


@pytest.mark.parametrize("save", SAVES)
def test_every_format_however_it_is_saved(save, tmp_path):
    for name, text in TEXTS.items():
        path = tmp_path / name
        path.write_bytes(SAVES[save](text))
        expected = loads(text)
        (item,) = each_source([path])
        for puzzle in (load(path), item.load()):
            assert (essence(puzzle), puzzle.title) == (essence(expected), expected.title), name


def feed(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_standard_input(monkeypatch):
    feed(monkeypatch, CHART)
    assert load("-").source == "stdin"
    feed(monkeypatch, CHART)
    assert [item.load().title for item in each_source(["-"])] == ["Café steps"]
    feed(monkeypatch, f"{LINE}\n{LINE}")
    assert [item.source for item in each_source(["-"])] == ["stdin:1", "stdin:2"]


def test_loads_never_opens_a_file(tmp_path):
    (tmp_path / "a.txt").write_text(LINE)
    with pytest.raises(InvalidInputError):
        loads(str(tmp_path / "a.txt"))


def test_what_is_no_puzzle_file(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    for name, cause in (("a.png", "not text"), ("", "folder"), ("b.txt", "no such file")):
        with pytest.raises(InvalidInputError, match=cause):
            load(str(tmp_path / name))


def test_shipped_names():
    assert "atlas/1-1" in shipped_names()
    assert load("atlas/1-1").source == "atlas/1-1"
    assert essence(load("example/whisper")) == essence(load("example/whispers"))
    with pytest.raises(InvalidInputError, match="did you mean 'atlas/1-1'"):
        load("atlass/1-1")
    with pytest.raises(InvalidInputError, match="no puzzle named"):
        load_shipped("atlas/../atlas/1-1")


def test_a_folder_is_walked_in_order_without_its_other_files(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.txt", "b/z.sdk", "a.txt", "README.md", "answers.tsv", ".hidden", "x.png"):
        (tmp_path / name).write_text(LINE)
    names = [item.source for item in each_source([tmp_path])]
    assert names == [str(tmp_path / name) for name in ("a.txt", "b/z.sdk", "c.txt")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_one_bad_line_costs_only_that_line(tmp_path, encoding):
    path = tmp_path / "many.txt"
    path.write_text(f"puzzle,rating\r\n{LINE[1:]}\r\n\r\n# note\r\n{LINE},1.2\r\n{LINE}", encoding)
    bad, *good = pickle.loads(pickle.dumps(list(each_source([path]))))
    assert [item.source for item in good] == [f"{path}:5", f"{path}:6"]
    assert all(item.load().givens == loads(LINE).givens for item in good)
    with pytest.raises(InvalidInputError, match=r"many\.txt:2: found 80 cells"):
        bad.load()


def test_a_list_of_links(tmp_path):
    (tmp_path / "links.txt").write_text(TEXTS["f-puzzles"] + TEXTS["puzzlink"])
    assert [each.load().is_bosanowa for each in each_source([tmp_path])] == [False, True]


def test_a_long_list_is_read_as_it_is_needed(monkeypatch):
    stream = io.BytesIO(f"{LINE}\n".encode() * 50_000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert len(list(islice(each_source(["-"]), 10))) == 10
    assert stream.tell() < 200_000


def test_what_cannot_be_read_is_an_item_too(tmp_path):
    items = list(each_source([tmp_path, "missing.txt", LINE]))
    for item, cause in zip(items, ["no puzzle files", "no such file"], strict=False):
        with pytest.raises(InvalidInputError, match=cause):
            item.load()
    assert items[2].load().givens
