"""Lines that hold a rule of their own on all their cells."""
