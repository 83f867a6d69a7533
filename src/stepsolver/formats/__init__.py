"""Text to puzzle and back. The only layer that reads files."""

from stepsolver.formats.added import Rules, with_rules
from stepsolver.formats.batch import Loading, Skipped, Source, each_source, load
from stepsolver.formats.library import load_shipped, shipped_names
from stepsolver.formats.position import Entries, Marks, read_position
from stepsolver.formats.reading import loads
from stepsolver.formats.writing import FORMATS, dumps

__all__ = [
    "FORMATS",
    "Entries",
    "Loading",
    "Marks",
    "Rules",
    "Skipped",
    "Source",
    "dumps",
    "each_source",
    "load",
    "load_shipped",
    "loads",
    "read_position",
    "shipped_names",
    "with_rules",
]
