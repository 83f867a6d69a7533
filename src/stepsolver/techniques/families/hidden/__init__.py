"""Hidden structure: doublers and electrons, shading, and regions and cages to be drawn."""
