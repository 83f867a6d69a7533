"""Deductions on a Bosanowa chart. Each narrows one tile or one gap."""
