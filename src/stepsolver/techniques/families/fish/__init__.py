"""Patterns on one digit: fish, two linked houses, and colouring."""
