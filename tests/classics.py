"""Classics dug at random from one generated grid, by the level that they need."""

BASIC = "...1..7....87..49..2...5.....6....379.....8...378...1.5....13...4...258...2....4."
MEDIUM = "..2......8...1.....1.95...6.......3....1....4.37...58..6...8..14983..2.....26...."
HARD = "...82....82.9.7.......6...1...68.3....53...4...9.....5.1.....932.8.9....7..4..2.."
EXPERT = "......97.3.......6..1.5..8..6..34........92.87..2..53.6....3..784.1....51...2...."

TWO_ANSWERS = "1..4..1.2...4..."
REPEATED = "1..1............"


def with_rules(*lines, givens=""):
    """An Open Rules file of a 9x9 Sudoku with more rules."""
    rules = "\n".join(["sudoku 9x9", *lines])
    front = f'givens: "{givens}"\n' if givens else ""
    return f"---\nformat: open-rules\n{front}---\n```rules\n{rules}\n```\n"
