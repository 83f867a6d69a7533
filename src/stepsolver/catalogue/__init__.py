"""The catalogue of techniques for solvers: its prose, and a position that shows each at work."""
