"""The tricks that solvers know for lines, dots and marked cells."""
