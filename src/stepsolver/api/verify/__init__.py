"""Whether a puzzle is sound, and what to tell its setter."""
