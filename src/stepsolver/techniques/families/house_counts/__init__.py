"""Counts a set of digits in a house or a few: clues that each need some can use them all up."""
