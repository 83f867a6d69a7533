"""The words for each reason, a module for each family of techniques."""
