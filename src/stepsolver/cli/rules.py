"""`stepsolver rules`: the rule kinds, and what each means."""

import inspect
import json
import textwrap
from collections.abc import Iterator

import click

from stepsolver.errors import InvalidInputError
from stepsolver.formats import shipped_names
from stepsolver.formats.openrules.spellings import other_names
from stepsolver.formats.text import quoted
from stepsolver.rules import Rule, kinds
from stepsolver.rules.registry import did_you_mean

_WIDTH = 96


@click.command()
@click.argument("kind", required=False)
def rules(kind: str | None) -> None:
    """List the rule kinds, or explain KIND with its syntax."""
    for line in _catalogue() if kind is None else _page(_rule_named(kind)):
        click.echo(line)


def _rule_named(name: str) -> type[Rule]:
    known = {alias: kind for kind in kinds() for alias in (kind, *other_names(kind))}
    if name.lower() not in known:
        guess = did_you_mean(name[:60].lower(), list(known))
        raise InvalidInputError(
            f"there is no rule kind {quoted(name)}{guess}; `stepsolver rules` lists them"
        )
    return kinds()[known[name.lower()]]


def _paragraphs(rule: type[Rule]) -> list[str]:
    return [" ".join(each.split()) for each in inspect.cleandoc(rule.__doc__ or "").split("\n\n")]


def _catalogue() -> Iterator[str]:
    margin = max(map(len, kinds())) + 2
    for kind, rule in kinds().items():
        summary = textwrap.shorten(_paragraphs(rule)[0], _WIDTH - margin, placeholder=" ...")
        yield f"{kind:<{margin}}{summary}"
    yield ""
    yield "`stepsolver rules KIND` explains one in full."


def _page(rule: type[Rule]) -> Iterator[str]:
    aliases = other_names(rule.kind)
    yield f"{rule.kind} (also written {', '.join(aliases)})" if aliases else rule.kind
    for paragraph in _paragraphs(rule):
        yield ""
        yield textwrap.fill(paragraph, _WIDTH, break_long_words=False, break_on_hyphens=False)
    yield from ("", "Syntax:", f"  {rule.syntax}")
    if parameters := list(_parameters(rule)):
        yield from ("", "Parameters:")
        margin = max(len(name) for name, _ in parameters) + 2
        yield from (f"  {name:<{margin}}{note}" for name, note in parameters)
    if rule.reads_values:
        yield from ("", "It reads values, so a value modifier changes it.")
    if (example := f"example/{rule.kind}") in shipped_names():
        yield from ("", "Example:", f"  stepsolver walkthrough {example}")


def _parameters(rule: type[Rule]) -> Iterator[tuple[str, str]]:
    for name, field in rule.model_fields.items():
        if field.is_required():
            note = "required"
        else:
            note = "optional" if field.default is None else f"default {json.dumps(field.default)}"
        choices = getattr(field.annotation, "__args__", ())
        if choices and all(isinstance(choice, str) for choice in choices):
            note += f"; one of {', '.join(choices)}"
        if name == "cells":
            note += "; the path that follows the kind"
        yield field.alias or name, note
