"""Solves Bosanowa and variant Sudoku as a person does, and explains every step."""
