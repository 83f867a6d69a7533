"""Open Rules files: YAML front matter, then Markdown with `rules` fences."""
