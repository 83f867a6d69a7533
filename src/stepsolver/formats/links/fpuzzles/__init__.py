"""The JSON of f-puzzles, with the keys that browser scripts add to it."""
