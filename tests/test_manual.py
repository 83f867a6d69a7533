import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from stepsolver.cli import main

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_opening_hint_is_what_the_command_prints():
    command, printed = re.search(
        r"```console\n\$ stepsolver (.*?)\n(.*?)```", README, re.S
    ).groups()
    assert CliRunner().invoke(main, shlex.split(command), env={"COLUMNS": "80"}).stdout == printed


def test_ci_runs_the_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", README, re.M)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_python_example_runs(capsys):
    page = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert capsys.readouterr().out.endswith("no-guess\n")
