"""Writing the static site. Stand-ins take the place of npm and of what it would fetch."""

import ast
import sys
from hashlib import sha256

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from stepsolver.play import site
from stepsolver.play.site import bundle, runtime

PIN = runtime.Pin("pyodide", "1.0", sha256(b"pinned").hexdigest())


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Runs the command, with a fetching program that runs `script`."""
    monkeypatch.setattr(runtime, "PYODIDE", PIN)
    monkeypatch.setattr(runtime, "WHEELS", [])
    monkeypatch.setattr(site, "solver_files", lambda cache: {"packages.zip": b""})

    def run(script="open('got.tgz', 'w').write('pinned')"):
        monkeypatch.setattr(runtime, "_command", lambda pin: [sys.executable, "-c", script])
        folders = [str(tmp_path / "site"), "--cache", str(tmp_path / "cache")]
        return CliRunner().invoke(main, ["site", *folders])

    return run


def test_a_site_is_rewritten_from_the_cache_and_other_files_stay(write, tmp_path):
    assert write().exit_code == 0
    (tmp_path / "site" / "CNAME").write_text("mine")
    assert write("raise SystemExit('the cache was not used')").exit_code == 0
    assert (tmp_path / "site" / "CNAME").read_text() == "mine"
    assert 'content="worker"' in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    PIN.path(tmp_path / "cache").write_text("damaged")
    assert "Fetching pyodide" in write().stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [("open('got.tgz', 'w').write('other')", "SHA-256"), ("exit('no network')", "no network")],
)
def test_a_file_that_is_not_the_pinned_one_is_never_used(write, tmp_path, script, cause):
    result = write(script)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr


def test_somebody_elses_page_is_not_overwritten(write, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("mine")
    result = write()
    assert (result.exit_code, (tmp_path / "site" / "index.html").read_text()) == (2, "mine")
    assert "index.html exists" in result.stderr


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, ["site", str(tmp_path / "site"), "--cache", str(tmp_path)])
    assert result.exit_code == 2
    assert "npm is not on PATH" in result.stderr


def test_no_answer_is_in_the_bundle():
    shipped = {name: data for name, data in bundle.own_files() if "/_shipped/" in name}
    assert len(shipped) > 160
    for name, data in shipped.items():
        assert "/puzzles/" in name
        puzzle = stepsolver.loads(data.decode())
        assert puzzle.stored_solution is None
        assert len(puzzle.givens) < len(puzzle.board.cells)


def test_the_bundle_has_every_library_that_the_routes_can_import():
    imported = {
        (name if isinstance(node, ast.Import) else node.module).partition(".")[0]
        for path, data in bundle.own_files()
        if path.endswith(".py")
        for node in ast.walk(ast.parse(data))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (alias.name for alias in node.names)
    }
    bundled = {"stepsolver", "yaml", *(pin.name for pin in runtime.WHEELS)}
    never_reached = {"anyio", "numpy", "ortools", "rich", "starlette", "uvicorn"}
    assert imported - sys.stdlib_module_names - bundled <= never_reached
