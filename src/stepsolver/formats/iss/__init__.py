"""The strings of the Interactive Sudoku Solver (ISS), as far as they hold kinds that we know."""
