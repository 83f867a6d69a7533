"""The rule kinds, a module a family."""
