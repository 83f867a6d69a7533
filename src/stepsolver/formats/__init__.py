"""Text to puzzle and back. The only layer that reads files."""
