"""A clue that can go several ways, each taken with the houses that it lies in."""
