"""The game in a browser: its page, and the JSON API that gives it hints."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
