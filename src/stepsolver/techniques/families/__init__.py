"""The techniques, a module a family."""
