"""Cells that hold the same digit, or digits paired by a rule, share what they see."""
