"""Holds the prose against the rules that a file declares in fields of its own."""

from collections.abc import Sequence

from stepsolver.formats.drawings.colours import colour_of
from stepsolver.formats.drawings.marks import centre_of
from stepsolver.formats.drawings.meanings import MEANINGS
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.prose.phrases import Statement
from stepsolver.puzzle import Declaration, parse_cell

_KROPKI = {"white": ("difference", 1), "black": ("ratio", 2)}


def declared_for(said: Statement, declarations: Sequence[Declaration]) -> list[int]:
    """The places of those that demand what the statement says."""
    kinds = MEANINGS[said.meaning].kinds.split()
    return [at for at, each in enumerate(declarations) if each.kind in kinds and _fits(said, each)]


def _fits(said: Statement, declaration: Declaration) -> bool:
    params = declaration.params
    if declaration.kind in ("kropki", "pair"):
        relation = params.get("relation", {})
        op, value = _KROPKI.get(
            params.get("colour", ""), (relation.get("op"), relation.get("value"))
        )
        usual = None if "numbered" in said.values else {"difference": 1, "ratio": 2}.get(op)
        stated = said.number("value", "larger", "of", "to", "total") or usual
        ops = {"xv": "sum", "letter-sum": "sum", "inequality": "less", "kropki": op}
        return ops.get(said.meaning, said.meaning) == op and (
            stated in (None, value) or said.only_named
        )
    if said.meaning == "distinct":
        kinds = {"cage": ("cage",), "line": ("renban", "nabner")}
        return declaration.kind in kinds.get(said.subject.form, ("unique",))
    stated_params = {
        "gap": said.number("gap"),
        "parity": said.values.get("parity"),
        "type": {"maximum": "max", "minimum": "min"}.get(said.meaning),
    }
    return all(value in (None, params.get(name, value)) for name, value in stated_params.items())


def borrowed(declaration: Declaration, statements: Sequence[Statement]) -> Shape | None:
    """The shape of a clue whose tool was only borrowed: the prose has another rule for it."""
    meanings, params = {said.meaning for said in statements}, declaration.params
    if declaration.kind in meanings or declaration.kind not in ("sandwich", "palindrome"):
        return None
    cells = tuple(map(parse_cell, params["cells"]))
    if declaration.kind == "sandwich":
        is_other = not meanings.isdisjoint(("x-sum", "skyscraper", "numbered-room"))
        return Shape("outside clue", cells, text=str(params["sum"])) if is_other else None
    if any(
        said.subject.form == "line" and said.subject.colours == ("grey",) for said in statements
    ):
        ends = (centre_of(cells[0]), centre_of(cells[-1]))
        return Shape("line", cells, colour_of("grey"), size=0.25, points=ends)
    return None


def amended(declaration: Declaration, statements: Sequence[Statement]) -> Declaration:
    """Setters draw with the nearest tool that their program has, and say the rest in words."""
    meanings = {said.meaning for said in statements}
    kind, params = declaration.kind, dict(declaration.params)
    if kind == "thermo" and "slow-thermo" in meanings:
        kind = (
            kind
            if any(s.meaning == "thermo" and not s.only_named for s in statements)
            else "slow-thermo"
        )
    elif kind == "cage":
        on_cages = [said for said in statements if said.subject.form == "cage"]
        totals = {said.number("total") for said in on_cages} - {None}
        if len(totals) == 1:
            params.setdefault("total", totals.pop())
        if any(said.meaning == "repeats" for said in on_cages):
            params["repeats"] = True
    return declaration.model_copy(update={"kind": kind, "params": params})
