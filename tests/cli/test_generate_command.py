import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from stepsolver.generate.charts import likeness
from stepsolver.puzzle import Cell
from tests.generate.shapes import is_connected


def generate(options):
    return CliRunner().invoke(main, ["generate", "bosanowa", *options.split()])


def charts_of(result):
    assert result.exit_code == 0, result.stderr
    return [stepsolver.loads(text) for text in result.stdout.split("\n\n")]


@pytest.mark.parametrize("level", ["basic", "medium", "hard"])
def test_a_chart_has_the_size_and_needs_exactly_the_level(level):
    (chart,) = charts_of(generate(f"--size 4x5 --level {level}"))
    assert (chart.board.rows, chart.board.cols) == (4, 5)
    assert is_connected(chart.board)
    result = stepsolver.verify(chart)
    assert (result.verdict, result.level, result.splits) == ("no-guess", level, 0)


def test_the_seed_decides_the_charts():
    first, again, other = (
        [chart.givens for chart in charts_of(generate(f"--size 4x4 --count 2 --seed {seed}"))]
        for seed in (7, 7, 8)
    )
    assert first == again != other


def test_charts_go_to_files(tmp_path):
    result = generate(f"--size 3x4 --level basic --seed 5 --count 2 --out {tmp_path}")
    assert (result.exit_code, result.stdout) == (0, "")
    titles = [stepsolver.load(str(path)).title for path in sorted(tmp_path.iterdir())]
    assert titles == ["3x4-basic-5-1", "3x4-basic-5-2"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 1x1", "no way to fill a 1x1 chart"),
        ("--size 1x2", "no way to fill a 1x2 chart"),
        ("--size 1x3 --level hard", "no 1x3 chart that needs hard steps"),
        ("--size 1x3 --level basic --count 9", "no further 1x3 chart"),
        ("--size 0x5", "sides are from 1 to"),
        ("--size 99x99", "sides are from 1 to"),
        ("--size five", "rows x columns"),
        ("--level expert", "'basic', 'medium', 'hard'"),
        ("--count 0", "--count"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(options, cause):
    result = generate(options)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_likeness_sees_through_turns_and_mirrors_only():
    def numbers(*rows):
        return {Cell(r, c): n for r, row in enumerate(rows) for c, n in enumerate(row) if n}

    ell = likeness(numbers([1, 2, 3], [4, 0, 0]))
    assert ell == likeness(numbers([3, 2, 1], [0, 0, 4]))
    assert ell == likeness(numbers([0, 4, 1], [0, 0, 2], [0, 0, 3]))
    assert ell != likeness(numbers([1, 2, 3], [0, 0, 4]))
