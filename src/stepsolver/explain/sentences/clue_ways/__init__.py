"""How a clue meets houses, cells and other clues."""
