"""The words for the deductions on a Bosanowa chart."""
