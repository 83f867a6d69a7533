"""The ways to sort digits into classes: odd and even, remainders by 3, low, middle and high."""

from typing import Literal

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.puzzle import Board

Classes = Literal["parity", "mod3", "entropy"]

NO_THIRDS = "the board's symbols do not split into three equal groups"


def class_masks(board: Board, classes: Classes) -> tuple[int, ...]:
    """The symbols of each class. No classes at all for `entropy` on symbols that have no thirds."""
    symbols = board.symbols
    if classes != "entropy":
        return residue_masks(board, 2 if classes == "parity" else 3)
    third, spare = divmod(len(symbols), 3)
    return () if spare else tuple(mask_of(symbols[i * third : (i + 1) * third]) for i in range(3))


def residue_masks(board: Board, modulus: int) -> tuple[int, ...]:
    return tuple(mask_of(d for d in board.symbols if d % modulus == r) for r in range(modulus))


def class_of(masks: tuple[int, ...], digit: int) -> int:
    return next(index for index, mask in enumerate(masks) if mask >> digit & 1)


def class_names(board: Board, classes: Classes) -> tuple[str, ...]:
    """In the order of `class_masks`, as words that follow "is": "odd", "low", "one of 1/4/7"."""
    if classes == "parity":
        return ("even", "odd")
    if classes == "entropy" and list(board.symbols) == sorted(board.symbols):
        return ("low", "middle", "high")
    return tuple(f"one of {slashed(mask)}" for mask in class_masks(board, classes))


def classes_in_words(board: Board, classes: Classes) -> str:
    """For a rule's statement: "odd and even", "1/2/3, 4/5/6 and 7/8/9"."""
    if classes == "parity":
        return "odd and even"
    *rest, last = [slashed(mask) for mask in sorted(class_masks(board, classes)) if mask] or [""]
    return f"{', '.join(rest)} and {last}" if rest else last or "low, middle and high"


def slashed(mask: int) -> str:
    return "/".join(map(str, bits(mask)))
