"""The files in which programs for classic Sudoku save a game."""
