"""Text to puzzle and back. The only layer that reads files."""

from stepsolver.formats.library import load_shipped, shipped_names
from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.formats.reading import loads
from stepsolver.formats.sources import load

__all__ = ["load", "load_shipped", "loads", "parse_declarations", "shipped_names"]
