"""The package as users get it: built, and installed away from the checkout."""

import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ONLY_OURS = ["--no-deps", "--no-build-isolation"]


def run(*command, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_wheel(folder):
    run(*PIP, "wheel", *ONLY_OURS, "--wheel-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_has_its_puzzles_and_pages(tmp_path, source):
    target = tmp_path / "installed"
    run(*PIP, "install", *ONLY_OURS, "--target", target, source(tmp_path), cwd=tmp_path)
    # A bare environment that borrows the dependencies, but not the path to the checkout.
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    packages = run(python, "-c", "import site; print(site.getsitepackages()[0])", cwd=tmp_path)
    borrowed = [str(target), *site.getsitepackages()]
    Path(packages.strip(), "borrowed.pth").write_text("\n".join(borrowed))

    def stepsolver(*arguments):
        return run(python, "-m", "stepsolver", *arguments, cwd=tmp_path)

    home = run(python, "-c", "import stepsolver; print(stepsolver.__file__)", cwd=tmp_path)
    assert Path(home.strip()).is_relative_to(target)
    assert "Solved." in stepsolver("walkthrough", "example/zipper")
    assert "<svg" in stepsolver("walkthrough", "atlas/1-1", "--format", "html")
    assert "Naked single" in stepsolver("techniques", "naked-single")
    assert list(target.glob("stepsolver/play/static/*.html"))
