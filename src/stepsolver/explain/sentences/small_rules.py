"""A demand on three cells, or on a few letters."""

from stepsolver.explain.english.words import listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import sentence
from stepsolver.techniques.families.small_rules import NoRowFits, rows_left


@sentence(NoRowFits)
def _no_row_fits(reason: NoRowFits, scene: Scene) -> str:
    table, premises = reason.table, scene.premises()
    argument = f"{scene.rule(table)}{f', and {premises}' if premises else ''}."
    if not reason.listed:
        return argument
    known = [scene.known(v) for v in range(len(scene.model.variables))]
    total, *letters = (scene.model.variables[v] for v in table.variables)
    ways = [
        " ".join(
            f"{letter.name.removeprefix('letter ')}={letter.label(code)}"
            for letter, code in zip(letters, row[1:], strict=True)
        )
        + f" for {total.label(row[0])}"
        for row in rows_left(table, known)
    ]
    return f"{argument} That leaves {listing(ways, 'or') if ways else 'no way to make it'}."
