"""Deductions from totals: one sum alone, and sums with the houses that they lie in."""
