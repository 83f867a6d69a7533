"""Named deductions. They find steps and change nothing."""

from stepsolver.techniques.registry import (
    all_techniques,
    catalogue,
    technique,
    techniques_of,
    variant,
)

__all__ = ["all_techniques", "catalogue", "technique", "techniques_of", "variant"]
