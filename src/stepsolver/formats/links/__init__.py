"""Puzzles that come as links. Nothing is fetched: the puzzle must be in the link itself."""
