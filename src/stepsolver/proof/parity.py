"""Charts whose shape allows no answer, which a search through wide ranges would never show.

A gap is odd just when the sum of its tiles is, so each equation is linear in the tiles' parities.
If those must all be even, then halving an answer gives another, and so on for ever.
"""

from stepsolver.constraints import Distance, Model, Sum
from stepsolver.constraints.bits import bits, highest, mask_of


def forced_to_zero(model: Model) -> tuple[int, ...]:
    """Every tile, or none."""
    ends = {c.variables[2]: c.variables[:2] for c in model.constraints if isinstance(c, Distance)}
    tiles = mask_of(v for pair in ends.values() for v in pair)
    if not ends or tiles & mask_of(ends):
        return ()
    independent: dict[int, int] = {}
    for c in (c for c in model.constraints if isinstance(c, Sum) and c.low == c.high == 0):
        if all(v in ends or tiles >> v & 1 for v in c.variables):
            row = 0  # the tiles whose sum it makes even
            for v, coefficient in zip(c.variables, c.coefficients, strict=True):
                for tile in ends.get(v, (v,)) if coefficient % 2 else ():
                    row ^= 1 << tile
            while row and highest(row) in independent:
                row ^= independent[highest(row)]
            if row:
                independent[highest(row)] = row
    return bits(tiles) if len(independent) == tiles.bit_count() else ()
