"""Makes Bosanowa charts, and the atlas."""
