"""Counts one thing over many houses and clues in two ways: a total, or some digits' copies."""
