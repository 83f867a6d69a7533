"""A draft, its drawing and its prose, to a puzzle that says how it was read."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from stepsolver.errors import StepsolverError
from stepsolver.formats import limits
from stepsolver.formats.drawings.answer import Answer
from stepsolver.formats.drawings.binding import Bound, bind
from stepsolver.formats.drawings.declared import amended, borrowed
from stepsolver.formats.drawings.leftovers import sentences_left, shapes_left
from stepsolver.formats.drawings.marks import Drawing
from stepsolver.formats.drawings.recognition import shapes_of
from stepsolver.formats.drawings.scene import Option
from stepsolver.formats.jsontext import count_values
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.partial import with_reading
from stepsolver.formats.prose.parsing import Parsed, parse
from stepsolver.formats.prose.sentences import sentences_of
from stepsolver.puzzle import Board, Declaration, Puzzle, Reading, ReadRule, Unread
from stepsolver.rules import rule_of


@dataclass
class _Entry:
    declaration: Declaration
    origin: ReadRule = field(default_factory=lambda: ReadRule(label="", basis="declared"))


def understood(
    draft: Draft,
    drawing: Drawing,
    title: str,
    setter: str,
    prose: str,
    sentences: Sequence[Parsed] | None = None,
) -> Puzzle:
    """`sentences` are passed for a format that only draws, where shapes may go by custom."""
    only_draws, board = sentences is not None, draft.board
    puzzle = draft.finish(title, setter, prose)
    if sentences is None:
        sentences = parse(prose, _own_sentences(puzzle)) if prose else ()
    stated = [said for each in sentences if each.understood for said in each.statements]
    is_whole = all(each.understood for each in sentences)
    lent = [(each, borrowed(each, stated) if is_whole else None) for each in draft.declarations]
    draft.declarations = [amended(each, stated) for each, shape in lent if not shape]
    shapes = [*shapes_of(drawing.marks, board), *(shape for _, shape in lent if shape)]
    bound = bind(draft, shapes, sentences, by_custom=only_draws)
    for each in bound:
        each.clues = [clue for clue in each.clues if _fits(clue.options[0], board)]

    answer = _answer(puzzle, draft, is_whole)
    entries, dropped = _declared(draft, bound, sentences), list[Unread]()
    if answer and (only_draws or not is_whole):
        entries = list(_met(entries, answer, dropped))
        draft.givens = _givens_met(draft, answer, dropped)
    entries += _drawn(bound, entries, answer, dropped, board)
    draft.declarations = [entry.declaration for entry in entries]
    values = sum(count_values(each.params) for each in draft.declarations)
    limits.check_limit(values, limits.VALUES, "the number of values in the rules")

    stored = puzzle.stored_solution
    puzzle = draft.finish(title, setter, prose)
    labels = (each.label for each in puzzle.declarations)
    rules = [e.origin.model_copy(update={"label": l}) for e, l in zip(entries, labels, strict=True)]  # noqa: E741
    unread = (
        *sentences_left(sentences, bound, puzzle),
        *shapes_left(shapes, bound, puzzle),
        *dropped,
        *(Unread(why="noted", shapes=(doubt,)) for doubt in draft.doubts),
    )
    puzzle = puzzle.model_copy(update={"fog": drawing.fog, "stored_solution": stored})
    return with_reading(puzzle, Reading(rules=tuple(rules), unread=unread))


def _own_sentences(puzzle: Puzzle) -> set[str]:
    """A link that Stepsolver wrote has its statements for prose."""
    kinds = {each.kind: each for each in puzzle.declarations[::-1]}
    sample = puzzle.declarations if len(puzzle.declarations) < 200 else kinds.values()
    said = {rule_of(each, puzzle.board).statement(puzzle.board) for each in sample}
    return {sentence.text for statement in said for sentence in sentences_of(statement)}


def _fits(option: Option, board: Board) -> bool:
    try:
        for declaration in option:
            rule_of(declaration, board)
    except StepsolverError:
        return False
    return True


def _answer(puzzle: Puzzle, draft: Draft, is_whole: bool) -> Answer | None:
    """With all the prose understood, an answer that is no Sudoku is a mere placeholder."""
    if not puzzle.stored_solution and not draft.has_answer:
        return None
    answer = Answer(puzzle.board, puzzle.stored_solution or {}, is_strict=not is_whole)
    houses = [each for each in puzzle.declarations if each.kind == "sudoku"]
    is_sudoku = answer.allows_all(houses) and all(
        answer.allows_given(*each) for each in puzzle.givens.items()
    )
    return answer if is_sudoku or not is_whole else None


def _declared(draft: Draft, bound: list[Bound], sentences: Sequence[Parsed]) -> list[_Entry]:
    speaking = {at: each.sentence.text for each in bound if each.sentence for at in each.declared}
    sudoku = next(
        (s.text for s in sentences if any(x.meaning == "sudoku" for x in s.statements)), ""
    )
    return [
        _Entry(
            each,
            ReadRule(
                label="",
                basis="declared",
                sentence=speaking.get(at, sudoku * (each.kind == "sudoku")),
            ),
        )
        for at, each in enumerate(draft.declarations)
    ]


def _met(entries: list[_Entry], answer: Answer, dropped: list[Unread]) -> Iterator[_Entry]:
    for entry in entries:
        if answer.allows(entry.declaration):
            yield entry
            continue
        names = _names([entry.declaration], answer.board)
        dropped.append(Unread(why="broken", sentence=entry.origin.sentence, rules=names))
        if entry.declaration.kind == "sudoku":
            yield from (replace(entry, declaration=house) for house in answer.houses_met())


def _givens_met(draft: Draft, answer: Answer, dropped: list[Unread]) -> dict:  # type: ignore[type-arg]
    kept = {c: digit for c, digit in draft.givens.items() if answer.allows_given(c, digit)}
    if names := tuple(f"the given at {cell}" for cell in draft.givens if cell not in kept):
        dropped.append(Unread(why="broken", rules=names))
    return kept


def _drawn(
    bound: list[Bound],
    declared: list[_Entry],
    answer: Answer | None,
    dropped: list[Unread],
    board: Board,
) -> list[_Entry]:
    """A rule that is there already only gains its shapes."""
    by_place = {_place(entry.declaration): entry for entry in declared}
    entries: dict[Hashable, _Entry] = {}
    for each in sorted(bound, key=lambda each: (each.is_guess, each.said.only_named)):
        sentence = each.sentence.text if each.sentence else ""
        chosen = [_chosen(clue.options, answer, board) for clue in each.clues]
        # If most of a sentence's clues fail it was misread, and the others hold by luck.
        is_misread = 2 * chosen.count(None) > len(chosen)
        for clue, option in zip(each.clues, chosen, strict=True):
            shapes = tuple(map(str, clue.shapes))
            if option is None or is_misread:
                names = _names(clue.options[0], board)
                if names and not any(names == other.rules for other in dropped):
                    dropped.append(
                        Unread(why="broken", sentence=sentence, shapes=shapes, rules=names)
                    )
                continue
            for declaration in option:
                origin = ReadRule(
                    label="",
                    basis="guessed" if each.is_guess else "stated",
                    sentence=sentence,
                    shapes=shapes,
                )
                if same := by_place.get(_place(declaration)):
                    same.origin = origin.model_copy(update={"basis": "declared"})
                else:
                    entries.setdefault(
                        repr((declaration.kind, declaration.params)), _Entry(declaration, origin)
                    )
    return list(entries.values())


def _chosen(options: list[Option], answer: Answer | None, board: Board) -> Option | None:
    if answer is None:
        return options[0]
    return next((each for each in options if _fits(each, board) and answer.allows_all(each)), None)


def _place(declaration: Declaration) -> Hashable:
    params = declaration.params
    told = (
        params.get(name)
        for name in ("direction", "relations", "relation", "colour", "axis", "bulb")
    )
    return declaration.kind, frozenset(params.get("cells", ())), repr(list(told))


def _names(option: Option, board: Board) -> tuple[str, ...]:
    return tuple(rule_of(each, board).name(board) for each in option)
