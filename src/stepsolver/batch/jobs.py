"""One puzzle's verification, in a form that can be sent to any worker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from stepsolver.api.verify import Verification, refusal, verify
from stepsolver.api.verify.deciding import UNDECIDED
from stepsolver.errors import StepsolverError
from stepsolver.formats import Loading, Skipped, Source, each_source
from stepsolver.formats.sources import read_text


@dataclass(frozen=True)
class Settings:
    """The options of `verify`."""

    max_level: str = "expert"
    timeout: float | None = None
    check: bool = False
    redundant: bool = False
    advice: str = "quick"
    keep_puzzle: bool = False
    """Send the puzzle back with its result, for boards to be drawn."""
    loading: Loading = field(default_factory=Loading)


@dataclass(frozen=True)
class Job:
    source: Source
    settings: Settings

    @property
    def fingerprint(self) -> str:
        """Changes with the puzzle, and with any option but the time limit."""
        source, s = self.source, self.settings
        parts = (source.source, source.argument, source.text, s.max_level, s.check, s.redundant)
        loading = (*s.loading.rules, *["fetch"] * s.loading.fetch, *["lift"] * s.loading.lift_fog)
        return sha256(ascii((*parts, s.advice, *loading)).encode()).hexdigest()[:16]

    def undecided(self, cause: str) -> Verification:
        return Verification(source=self.source.source, verdict=UNDECIDED, message=cause)


def sources_of(arguments: Iterable[str | Path], skipped: Skipped | None = None) -> Iterator[Source]:
    return map(_with_its_text, each_source(arguments, skipped))


def _with_its_text(source: Source) -> Source:
    """A worker on another machine cannot open this one's files."""
    if not isinstance(source.argument, Path):
        return source
    try:
        return Source(source.source, text=read_text(source.argument))
    except StepsolverError as error:
        return Source(source.source, problem=error.cause)


def perform(job: Job) -> Verification:
    """Whatever goes wrong costs this puzzle its verdict, and not the batch."""
    settings = job.settings
    try:
        result = verify(
            job.source.load(settings.loading),
            max_level=settings.max_level,
            timeout=settings.timeout,
            check=settings.check,
            redundant=settings.redundant,
            advice=settings.advice,
        )
    except StepsolverError as error:
        return refusal(job.source.source, error)
    except Exception as error:
        return job.undecided(f"Stepsolver failed on this puzzle, which is a bug: {error!r}")
    return result if settings.keep_puzzle else replace(result, _puzzle=None)
