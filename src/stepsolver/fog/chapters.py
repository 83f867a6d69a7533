"""A solve through the fog: one trace for each sight of the puzzle."""

from dataclasses import dataclass, replace

from stepsolver.engine import Level, Solver, Trace
from stepsolver.engine.trace import MOST_SPLITS
from stepsolver.fog.knowing import Progress
from stepsolver.fog.light import Cells, lit_by
from stepsolver.fog.peeking import peek
from stepsolver.fog.searching import VisibleSolve
from stepsolver.fog.sight import seen
from stepsolver.proof import Searcher
from stepsolver.puzzle import Cell, Declaration, Puzzle
from stepsolver.solving.policy import Solve
from stepsolver.story.next_digit import to_a_digit
from stepsolver.story.shortening import shortened
from stepsolver.story.telling import told
from stepsolver.techniques.families.singles import every_single
from stepsolver.watching import check_in


@dataclass(frozen=True)
class Chapter:
    sight: Puzzle
    trace: Trace
    """As it is told. Its opening step writes in what the chapters before it have found."""
    peeked: tuple[Declaration, ...] = ()
    retyped: tuple[Cell, ...] = ()
    """The givens that were typed over to bring this sight about."""


class Journey:
    """Goes on until the grid is full or broken, or nothing leads on."""

    def __init__(
        self, puzzle: Puzzle, progress: Progress, level: Level, search: Searcher, full: bool = False
    ) -> None:
        self.puzzle, self.progress, self.search = puzzle, progress, search
        self.max_level, self.full = level, full
        self.chapters: list[Chapter] = []
        self.last: Solve
        """The search of the last chapter."""

    @property
    def level(self) -> Level:
        traces = [chapter.trace for chapter in self.chapters]
        is_search = sum(trace.splits for trace in traces) > MOST_SPLITS
        return Level.TRIAL if is_search else max(trace.level for trace in traces)

    @property
    def is_over(self) -> bool:
        state = self.chapters[-1].trace.state
        return state.broken or not state.open

    def go_by_sight(self) -> None:
        """As far as what is visible leads."""
        retyped: tuple[Cell, ...] = ()
        while True:
            check_in()
            lit = lit_by(self.puzzle, self.progress.digits)
            chapter = self._chapter(lit)
            self._add(replace(chapter, retyped=retyped))
            if chapter.trace.state.broken:
                return
            retyped = ()
            if lit_by(self.puzzle, self.progress.digits) != lit:
                continue
            retyped = () if self.is_over else worth_retyping(self.puzzle, self.progress)
            if not retyped:
                return
            typed = {cell: self.puzzle.givens[cell] for cell in retyped}
            self.progress = replace(self.progress, digits=self.progress.digits | typed)

    def peek(self) -> bool:
        """Places one digit with the help of covered clues, if that can be done."""
        lit = lit_by(self.puzzle, self.progress.digits)
        found = peek(self.puzzle, lit, self.progress, _next_digit, self.max_level, self.search)
        if found:
            self._add(Chapter(found.sight, found.trace, found.clues))
        return found is not None

    def _add(self, chapter: Chapter) -> None:
        self.chapters.append(chapter)
        self.progress = self.progress.after(chapter.trace)

    def _chapter(self, lit: Cells) -> Chapter:
        """It ends once a digit brings light, and the singles that follow are in."""
        puzzle, sight = self.puzzle, seen(self.puzzle, lit)
        solver = self.progress.solver(sight)
        solve = (
            VisibleSolve(solver, self.search) if sight.fogged else Solve(solver, search=self.search)
        )
        self.last = solve

        while solver.state.open and _place(solve, self.max_level):
            if lit_by(puzzle, self.progress.after(solver.trace()).digits) != lit:
                _take_singles(solver)
                break
        trace = solve.deduce(Level.MEDIUM) if not solver.state.open else solver.trace()
        return Chapter(sight, told(trace) if self.full else shortened(trace, to_digits=True))


def worth_retyping(puzzle: Puzzle, progress: Progress) -> tuple[Cell, ...]:
    """Givens in sight that bring light when they are typed over, as a trigger may ask."""
    filled, lit = set(progress.digits), lit_by(puzzle, progress.digits)
    needed = sorted(lit.intersection(puzzle.givens) - filled)
    most = lit_by(puzzle, filled.union(needed))
    for cell in needed[:]:
        if lit_by(puzzle, filled.union(needed) - {cell}) == most:
            needed.remove(cell)
    return tuple(needed)


def _place(solve: Solve, level: Level) -> bool:
    """Takes steps until one writes a digit in."""
    state = solve.solver.state
    before = state.open
    solve.deduce(level, lambda: state.open != before)
    return state.open != before and not state.broken


def _take_singles(solver: Solver) -> None:
    while not solver.state.broken and (single := next(every_single(solver.state), None)):
        solver.take(single)


def _next_digit(solve: Solve, level: Level) -> Trace | None:
    return to_a_digit(solve.solver) if _place(solve, level) else None
