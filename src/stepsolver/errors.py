"""The errors that users meet. Each message names its cause."""


class StepsolverError(Exception):
    """The base of every error that Stepsolver raises on purpose."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class InvalidInputError(StepsolverError):
    """A puzzle, a position or an option could not be read."""


class UnsupportedError(StepsolverError):
    """The puzzle has a rule that Stepsolver does not know."""


class OutOfTimeError(StepsolverError):
    """The time limit passed before there was a result."""


class CancelledError(StepsolverError):
    """The caller ended the work before there was a result."""


class OutOfEffortError(StepsolverError):
    """A search used up the work that it was allowed."""
