"""Counts answers and checks steps with CP-SAT, sharing no code with the techniques."""
