"""Hidden structure."""
