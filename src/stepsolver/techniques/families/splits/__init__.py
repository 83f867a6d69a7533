"""Suppose something and follow it: short case splits, and trials of any length."""
