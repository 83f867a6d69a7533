"""Every technique has an entry, every position replays and is proved, and the pages are current."""

import re
from functools import cache

import pytest

from bench.catalogue_pages import catalogue_files, walkthrough_files
from bench.make_catalogue import ROOT, made_files
from stepsolver.catalogue.contents import registered, written_pages
from stepsolver.catalogue.positions import StoredPosition, stored_positions
from stepsolver.catalogue.replay import NoStepError, opened, replay
from stepsolver.catalogue.source import check_version
from stepsolver.errors import InvalidInputError
from stepsolver.proof import answers, check_trace

POSITIONS = stored_positions()
NO_DEDUCTIONS = {"givens", "supposition", "reveal", "peek"}
REMAKE = "run `python -m bench.make_catalogue`"


@cache
def worked(id):
    return replay(id, POSITIONS[id])


def test_each_technique_is_written_up_once():
    written = [id for page in written_pages().values() for id in page["techniques"]]
    assert sorted(written) == sorted(registered())


def test_each_deduction_has_a_position():
    assert POSITIONS.keys() == registered().keys() - NO_DEDUCTIONS


@pytest.mark.parametrize("id", POSITIONS)
def test_a_position_shows_its_technique(id):
    position, shown = POSITIONS[id], worked(id)
    assert shown.steps[-1].technique == id
    assert shown.concludes == position.concludes
    assert check_trace(shown.trace) == []
    state = opened(shown.puzzle, position).state
    assert bool(answers(state.model, state.masks, limit=1)) == (id != "broken-rule")


def stale(folder, files):
    kept = {p.relative_to(ROOT).as_posix(): p.read_text("utf-8") for p in made_files(folder)}
    return sorted(name for name in kept | files if kept.get(name) != files.get(name))


def test_the_pages_are_current():
    assert stale("techniques", catalogue_files({id: worked(id) for id in POSITIONS})) == [], REMAKE


def test_the_walkthroughs_are_current():
    assert stale("explain", walkthrough_files()) == [], REMAKE


def test_every_link_leads_somewhere():
    links = 0
    for page in (*ROOT.glob("techniques/*.md"), *ROOT.glob("explain/*.md")):
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = (page.parent / name if name else page).read_text("utf-8")
            assert not anchor or f'id="{anchor}"' in target, link
            links += 1
    assert links > 3 * len(POSITIONS)


def test_a_technique_is_shown_although_an_easier_step_is_there():
    position = StoredPosition(size=4, digits="r4c1=1 r4c2=2 r4c3=3", marks="r1c1=2,4 r1c3=2,4")
    assert replay("naked-single", position).concludes == ("r4c4 = 4",)
    assert [step.technique for step in replay("naked-pair", position).steps] == ["naked-pair"]


def test_only_the_earlier_steps_that_are_needed_are_shown():
    rules = ("cage r1c1-r1c2 total 5", "cage r1c5-r1c6 total 5", 'parity-cells r9c9 parity "odd"')
    position = StoredPosition(rules=rules, after=("allowed-digits", "clue-needs"))
    steps = replay("house-count", position).steps
    assert [step.technique for step in steps] == ["clue-needs", "clue-needs", "house-count"]


def test_a_position_without_the_step_says_so():
    with pytest.raises(NoStepError, match="x-wing finds nothing"):
        replay("x-wing", StoredPosition())


def test_a_source_of_another_version_is_refused():
    with pytest.raises(InvalidInputError, match="reads version 1, not 2"):
        check_version({"version": 2}, "positions.yaml")
