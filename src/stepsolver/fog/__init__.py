"""Fog: what the player can see is a puzzle of its own, and only that one is solved and told."""
