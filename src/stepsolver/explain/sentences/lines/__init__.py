"""Words for the tricks of lines, dots and marked cells."""
