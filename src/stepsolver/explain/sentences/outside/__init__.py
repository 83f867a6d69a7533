"""Clues that look along a line from outside the grid."""
