"""Whether a puzzle is sound, and what to tell its setter."""

from stepsolver.api.verify.deciding import VERDICTS, Verdict
from stepsolver.api.verify.result import Verification
from stepsolver.api.verify.verifying import ADVICE, refusal, verify

__all__ = ["ADVICE", "VERDICTS", "Verdict", "Verification", "refusal", "verify"]
