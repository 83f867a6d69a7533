"""How a clue meets the houses that it lies in, the cells that see it, and other clues."""
