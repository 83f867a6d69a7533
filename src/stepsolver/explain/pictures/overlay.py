"""Steps and hints, drawn over the board. Each kind of mark has its own shape as well as colour."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from stepsolver.constraints.bits import bits
from stepsolver.engine import Trace
from stepsolver.explain.grid_text import ranges
from stepsolver.explain.pictures.geometry import CELL, centre, corner, middle, outline
from stepsolver.explain.pictures.lettering import KEY, colours_drawn, letters_drawn
from stepsolver.explain.pictures.marking import Candidate, Marking, case_marking, marking_of
from stepsolver.explain.pictures.picture import Picture
from stepsolver.explain.pictures.sheet import SWATCH, Entry, badge
from stepsolver.explain.pictures.svg import (
    PAPER,
    arrowhead,
    box,
    circle,
    group,
    pair,
    path,
    text,
    through,
    unit,
)
from stepsolver.puzzle import Cell, parse_cell
from stepsolver.statements.areas import Colour
from stepsolver.techniques.families.singles import HiddenSingle

LOOK, HOUSE, PREMISE, REMOVED = "#ffc933", "#2f7de1", "#1558c0", "#c9251b"
PLACED, SUPPOSED, LINK = "#0d7a3c", "#7b2fb8", "#c25400"
_SET_COLOURS = {Colour.BLUE: "#1f7ae0", Colour.ORANGE: "#f28500"}
MOST_HOUSES = 6
"""More outlines than this are a tangle."""
_WEAK = "7 8"


def step_overlay(
    picture: Picture, trace: Trace, positions: Sequence[int], reasons: bool = True
) -> str:
    """The steps at these positions of the trace, over the board as it was before the first."""
    return _drawn(picture, marking_of(trace, positions, reasons))


def case_overlay(picture: Picture, trace: Trace, at: int, case: int) -> str:
    """What follows in one case of the split at `at`."""
    return _drawn(picture, case_marking(trace, at, case), one_case=True)


def hint_overlay(
    picture: Picture,
    *,
    look: Iterable[str] | None = None,
    wrong: Iterable[str] | None = None,
    trace: Trace | None = None,
    answer: bool = False,
) -> str:
    """Mistakes, or a hint's argument, or else where to look.

    Without `answer`, no digit of any kind is drawn in the cell that the hint fills.
    """
    if wrong:
        return _faults(picture, set(map(parse_cell, wrong)))
    if trace is None:
        return _tint(picture, set(map(parse_cell, look or ())), LOOK, "look")
    marking = marking_of(trace, range(1, len(trace.steps)))
    if answer:
        return _drawn(picture, marking)
    withheld = set(marking.placed)
    marking.placed.clear()
    # The argument for a hidden single names its digit and leaves the cell to be found.
    unnamed = isinstance(trace.steps[-1].reason, HiddenSingle)
    asked = (text(centre(cell), "?") for cell in sorted(marking.cells(withheld)) if not unnamed)
    return _drawn(picture, marking, withheld) + group(
        asked, class_="asked", fill=PLACED, font_size=picture.digit_size, fill_opacity=0.8
    )


def overlay_key(overlays: str) -> list[Entry]:
    """What the marks in some overlays mean."""
    return [entry for name, entry in key().items() if f'class="{name}"' in overlays]


def key() -> dict[str, Entry]:
    """What every mark means, by its class."""
    link = through((SWATCH - 40, SWATCH + 40))
    frame = box(SWATCH, 84, 48, rx=5, fill="none", stroke=HOUSE, stroke_width=5)
    return {
        "look": Entry(box(SWATCH, 56, 56, fill=LOOK, fill_opacity=0.35), "cells to look at"),
        **{
            f"{colour.name.lower()}-set": Entry(
                box(SWATCH, 56, 56, fill=fill, fill_opacity=0.27) + _wedges([SWATCH], 56, colour),
                f"counted in {colour.name.lower()}; tinted if it does not cancel",
            )
            for colour, fill in _SET_COLOURS.items()
        },
        "house": Entry(frame, "house that is used"),
        "premise": Entry(_discs("premise", [(SWATCH, "4")], 36), "candidate that is used"),
        "removed": Entry(_discs("removed", [(SWATCH, "4")], 36), "removed"),
        "witness": Entry(
            circle(SWATCH, 26, fill="none", stroke=PREMISE, stroke_width=3) + text(SWATCH, 4, 40),
            "digit that is used",
        ),
        "fault": Entry(_warning(SWATCH, 22), "cannot be right"),
        "placed": Entry(text(SWATCH, 4, 50, fill=PLACED, font_weight="bold"), "placed"),
        "left": Entry(text(SWATCH, "2,6", 36, fill=PLACED), "candidates that are left"),
        "gap": Entry(badge(SWATCH, "1,3", PLACED, 28), "what a gap can be"),
        "supposed": Entry(_discs("supposed", [(SWATCH, "4")], 36), "supposed"),
        "strong": Entry(path(link, LINK, 5), "if not this, then that"),
        "weak": Entry(path(link, LINK, 4, stroke_dasharray=_WEAK), "if this, then not that"),
        **KEY,
    }


def _drawn(
    picture: Picture, marking: Marking, withheld: Iterable[int] = (), one_case: bool = False
) -> str:
    """The group lists the clues that it cites and the cells that it writes a digit in.

    With `one_case`, what follows is written in; else it is marked among the candidates.
    """
    model, cells = marking.model, marking.model.board.cells
    following = {cell: digit for cell, digit, _ in marking.following} if one_case else {}
    written = {*marking.placed, *following}
    filled = {*written, *withheld}
    linked = {c for link in marking.links for c in (*link.start, *link.end)}
    supposed = marking.supposed | {(cell, digit) for cell, digit, _ in marking.following}

    def spots(candidates: set[Candidate]) -> Iterator[tuple[complex, str]]:
        for v, code in sorted(candidates):
            if v < model.cell_count and v not in filled and picture.spots:
                yield picture.spot(cells[v], code), str(code)

    houses = marking.houses if len(marking.houses) <= MOST_HOUSES else ()
    rings = (circle(centre(cells[v]), picture.side * 0.36) for v in sorted(marking.witnesses))
    size = picture.mark_size
    busy = marking.cells(v for v, _ in marking.premises | marking.removed | linked | supposed)
    letters = {c: x for c, x in marking.letters.items() if model.index[c] not in filled}
    parts = [
        *_counted_sets(picture, marking),
        _tint(
            picture, marking.look - marking.cells(marking.placed) - {*marking.colours}, LOOK, "look"
        ),
        _tint(picture, marking.cells(marking.placed), "#35c46f", "filled"),
        path("".join(outline(house, 3) for house in houses), HOUSE, 5, class_="house"),
        colours_drawn(picture, marking.colours),
        group(rings, class_="witness", fill="none", stroke=PREMISE, stroke_width=3),
        _faults(picture, marking.broken),
        *_links(picture, marking, filled),
        _discs("premise", spots((marking.premises | linked) - marking.removed - supposed), size),
        _discs("supposed", spots(supposed), size),
        _discs("removed", spots(marking.removed), size),
        letters_drawn(picture, letters, marking.followed, busy),
        _gaps(marking),
        _lists(picture, marking, filled),
        _written(picture, {cells[v]: d for v, d in marking.placed.items()}, "placed", PLACED),
        _written(picture, {cells[v]: d for v, d in following.items()}, "supposed", SUPPOSED),
        _order(picture, marking, () if one_case else filled, one_case),
    ]
    cited = {picture.clue_numbers[label] for label in marking.clues & picture.clue_numbers.keys()}
    return group(
        parts,
        data_cites=" ".join(map(str, sorted(cited))),
        data_fills=" ".join(str(cells[v]) for v in sorted(written)) or None,
    )


def _counted_sets(picture: Picture, marking: Marking) -> Iterator[str]:
    cells = marking.model.board.cells
    for colour, fill in _SET_COLOURS.items():
        left = {cells[v] for v, k in marking.uncancelled.items() if k * colour > 0}
        laid = [centre(cells[v]) for v, both in sorted(marking.laid.items()) if colour in both]
        yield _tint(picture, left, fill, "uncancelled")
        yield _wedges(laid, picture.side, colour)


def _wedges(centres: Iterable[complex], side: float, colour: Colour) -> str:
    """Blue has a cell's top right corner and orange its bottom left. Both miss a cage's total."""
    reach = side / 2 * colour
    corners = (at + reach * (1 - 1j) for at in centres)
    data = "".join(
        f"M{pair(c)}L{pair(c - reach * 0.45)}L{pair(c + reach * 0.45j)}Z" for c in corners
    )
    return path(data, None, fill=_SET_COLOURS[colour], class_=f"{colour.name.lower()}-set")


def _order(picture: Picture, marking: Marking, skipped: Collection[int], one_case: bool) -> str:
    """Ties each digit of a case to the numbered inference that gives it."""
    shared: dict[Candidate, list[str]] = {}
    for v, digit, tag in marking.following:
        shared.setdefault((v, digit), []).append(tag)
    cells, tags = marking.model.board.cells, []
    for (v, digit), names in shared.items():
        tag = " ".join(names)
        if one_case:
            tags.append(badge(centre(cells[v]) + picture.side * (0.33 + 0.33j), tag, SUPPOSED))
        elif v not in skipped and picture.spots:
            at = picture.spot(cells[v], digit) + picture.mark_size * (0.6 - 0.85j)
            tags.append(badge(at, tag, PAPER, 15, SUPPOSED))
    return group(tags, class_="order")


def _lists(picture: Picture, marking: Marking, filled: set[int]) -> str:
    """Where candidates are too many to have their own spots, what is left of them is written."""
    cells, lists = marking.model.board.cells, []
    for v, mask in sorted(marking.narrowed.items()):
        if v < len(cells) and v not in filled and mask and not picture.spots:
            plate = box(centre(cells[v]), picture.side - 5, picture.side - 5, rx=14, fill="#e2f6ea")
            lists.append(plate + picture.pencilled(cells[v], bits(mask)))
    return group(lists, class_="left", fill=PLACED, font_weight="bold")


def _gaps(marking: Marking) -> str:
    """On a chart's links, what each gap is known or found to be, if that is short to write."""
    known: dict[int, int] = {}
    for v, code in marking.premises:
        known[v] = known.get(v, 0) | 1 << code
    badges = []
    for v, mask in sorted((known | marking.narrowed).items()):
        gap = marking.model.variables[v]
        if gap.role == "gap" and mask:
            words = ",".join(ranges(bits(mask)))
            colour = PLACED if v in marking.narrowed else PREMISE
            badges.append(badge(middle(gap.cells), words if len(words) < 6 else "…", colour))
    return group(badges, class_="gap")


def _area(picture: Picture, cells: set[Cell], inset: float = 0) -> str:
    """Path data. The tiles of a chart stand apart."""
    if picture.side == CELL:
        return outline(cells, inset)
    return "".join(outline([cell], (CELL - picture.side) / 2 + 2) for cell in sorted(cells))


def _tint(picture: Picture, cells: set[Cell], colour: str, name: str) -> str:
    area = _area(picture, cells)
    if picture.side == CELL:
        return path(area, None, fill=colour, fill_opacity=0.27, class_=name)
    return path(area, colour, 18, fill=colour, opacity=0.3, class_=name)


def _faults(picture: Picture, cells: set[Cell]) -> str:
    area = "".join(_area(picture, {cell}, 5) for cell in sorted(cells))
    signs = (_warning(corner(cell) + 86 + 14j, 13) for cell in sorted(cells))
    return group([path(area, REMOVED, 5, fill=REMOVED, fill_opacity=0.12), *signs], class_="fault")


def _warning(at: complex, radius: float) -> str:
    sign = text(at, "!", radius * 1.7, fill=PAPER, font_weight="bold")
    return circle(at, radius, fill=REMOVED) + sign


def _written(picture: Picture, digits: dict[Cell, int], name: str, colour: str) -> str:
    written = (text(centre(cell), digit) for cell, digit in digits.items())
    return group(
        written, class_=name, fill=colour, font_size=picture.digit_size, font_weight="bold"
    )


def _discs(name: str, spots: Iterable[tuple[complex, str]], size: float) -> str:
    """Candidates picked out: a premise is ringed, a removal struck through, a supposition boxed."""
    spots, radius = list(spots), size * 0.58
    colour, fill = {
        "premise": (PREMISE, "#dcebff"),
        "removed": (REMOVED, "#ffe3e0"),
        "supposed": (SUPPOSED, "#f0e2fc"),
    }[name]
    shapes = (
        box(at, 2 * radius, 2 * radius) if name == "supposed" else circle(at, radius)
        for at, _ in spots
    )
    slash = radius * (0.8 - 0.8j)
    strikes = "".join(through((at - slash, at + slash)) for at, _ in spots if name == "removed")
    return group(
        [
            group(
                shapes, fill=fill, stroke=None if name == "removed" else colour, stroke_width=1.8
            ),
            *(text(at, digit) for at, digit in spots),
            path(strikes, colour, 2),
        ],
        class_=name,
        fill=colour,
        font_size=size,
        font_weight="bold",
    )


def _links(picture: Picture, marking: Marking, filled: set[int]) -> Iterator[str]:
    """Arcs, so that a link is not taken for a grid line or hidden by another in the same row."""
    model = marking.model

    def place(statement: list[Candidate]) -> complex:
        v, code = statement[0]
        cells = model.variables[v].cells or model.board.cells
        return (
            middle(cells) if v >= model.cell_count or v in filled else picture.spot(cells[0], code)
        )

    arcs, heads = {True: "", False: ""}, ""
    for link in marking.links:
        start, end = place(link.start), place(link.end)
        if start == end:
            continue
        bend = (start + end) / 2 + 1j * unit(end - start) * min(22 + abs(end - start) / 10, 60)
        clear = picture.mark_size * 0.62
        start, end = start + clear * unit(bend - start), end + clear * unit(bend - end)
        arcs[link.strong] += f"M{pair(start)}Q{pair(bend)} {pair(end)}"
        heads += arrowhead(end, end - bend, 12) if abs(end - start) > 40 else ""
    yield path(arcs[True], LINK, 4.5, class_="strong")
    yield path(arcs[False], LINK, 3, class_="weak", stroke_dasharray=_WEAK)
    yield path(heads, LINK, 3.5)
