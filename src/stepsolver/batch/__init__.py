"""Verifies many puzzles: in order, on several processes or a cluster, and resumably."""
