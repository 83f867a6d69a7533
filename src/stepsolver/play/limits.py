"""How much one request may ask. `docs/play.md` lists these."""

BODY_BYTES = 300_000
CELLS = 1_024
SECONDS = 30.0
"""The default for the work of one request, and for its wait for a worker."""
WORKERS = 4
