"""The game in a browser: its page, and the JSON API that gives it hints."""
