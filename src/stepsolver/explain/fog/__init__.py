"""A solve through the fog, told a sight at a time."""
