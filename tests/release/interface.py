"""What a program can rely on, read from the package that is imported.

`interface.json` is this module's output at the release. It is only ever added to.
"""

import inspect
import json

import click

import stepsolver
from stepsolver.catalogue.contents import registered
from stepsolver.cli import main

_TWO_ANSWERS = "1234341221..43.."
_NO_ANSWER = "12....3....4...."


def flags():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {
        name: sorted(
            f"{flag}={choice}" if choice else flag
            for parameter in command.params
            for flag in (*parameter.opts, *parameter.secondary_opts)
            for choice in getattr(parameter.type, "choices", [""])
        )
        for name, command in commands.items()
    }


def calls():
    """By name, each parameter with its kind and default. Positional ones also have their place."""
    found = {}
    for name in stepsolver.__all__:
        value = getattr(stepsolver, name)
        parameters = inspect.signature(value).parameters if inspect.isfunction(value) else {}
        found[name] = [
            f"{p.name}={p.default!r}" + (f" at {at}" if p.kind is not p.KEYWORD_ONLY else "")
            for at, p in enumerate(parameters.values())
        ]
    return found


def _paths(value, path=""):
    if isinstance(value, list):
        return {each for member in value for each in _paths(member, path)}
    if not isinstance(value, dict) or path.endswith("candidates"):
        return {path}
    return {path} | {each for key in value for each in _paths(value[key], f"{path}.{key}")}


def fields():
    load, classic = stepsolver.load, stepsolver.load("example/classic")
    results = {
        "hint": [stepsolver.hint(classic), stepsolver.hint(load("1" + "." * 15), entries="r1c2=1")],
        "walkthrough": [
            stepsolver.walkthrough(load(name), check=True)
            for name in ("example/arrow", "atlas/1-5")
        ],
        "check": [stepsolver.check(load("1" + "." * 15), entries="r1c2=1")],
        "verify": [
            stepsolver.verify(load(_TWO_ANSWERS)),
            stepsolver.verify(load(_NO_ANSWER)),
            stepsolver.verify(load("example/arrow"), check=True, redundant=True),
            stepsolver.verify(load("example/killer"), max_level="basic"),
        ],
    }
    return {name: sorted(_paths([r.to_json() for r in each])) for name, each in results.items()}


def interface():
    return {"flags": flags(), "calls": calls(), "fields": fields(), "ids": sorted(registered())}


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1))
