"""Alternating inference chains, with groups, almost locked sets and links from clues.

A statement is a set of candidates of which at least one is true. A strong link joins two
statements of which at least one holds; a weak link, two of which at most one does.
"""
