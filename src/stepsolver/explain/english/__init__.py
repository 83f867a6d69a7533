"""Statements to English. Nothing else knows grammar, and nothing reads the English back."""
