"""The ways that a clue can go, with the houses that it lies in."""

from collections.abc import Iterable

from stepsolver.constraints import FACT, Cases, Constraint
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.words import a_digit, listing
from stepsolver.explain.scene import Scene
from stepsolver.explain.sentences.cases import in_short, supposing
from stepsolver.explain.sight import named
from stepsolver.explain.telling import Told, sentence
from stepsolver.techniques.families.choices.combinations import (
    NoCombination,
    Option,
    SetsOfEveryWay,
    WaysClash,
    way_name,
)
from stepsolver.techniques.families.choices.demands import CommonDemand, FailsInHouses
from stepsolver.techniques.fillings import Knowledge, Way


def _houses(scene: Scene) -> list[Constraint]:
    cited = scene.evidence.constraints
    return [c for c in cited if not isinstance(c, Cases) and c.clue.kind != FACT]


def _no_repeat(scene: Scene) -> str:
    return f" (no repeat in {scene.clues(houses)})" if (houses := _houses(scene)) else ""


@sentence(CommonDemand)
def _common(reason: CommonDemand, scene: Scene) -> Told:
    selector = reason.cases.variables[0]
    argument = f"{scene.name(selector)} is {scene.codes(selector, scene.known(selector))}."
    if scene.name(selector) != reason.cases.clue.name:
        argument = f"For {scene.clue(reason.cases)}, {argument}"
    return Told(argument, f"In each case {in_short(scene, scene.step.facts)}.")


@sentence(FailsInHouses)
def _fails_in_houses(reason: FailsInHouses, scene: Scene) -> str:
    demands = listing(map(scene.demand, reason.demands))
    faults = [scene.premises()] if scene.evidence.absent else []
    faults += [f"no digit repeats in {scene.clues(houses)}"] if (houses := _houses(scene)) else []
    fault = f"But {', and '.join(faults)}." if faults else "No digits do that."
    return f"{supposing(scene, reason.cases, reason.code)}, then {demands}. {fault}"


def _ways(ways: Iterable[Way]) -> str:
    spelt = (" with ".join("-".join(map(str, role)) for role in way.codes) for way in ways)
    return listing(spelt, "or")


@sentence(NoCombination)
def _no_combination(reason: NoCombination, scene: Scene) -> str:
    option, piece = reason.option, reason.piece
    ways = reason.listed(Knowledge.of(scene.evidence, scene.model))
    facts = [scene.demand(fact) for fact in piece.facts if fact in scene.evidence.constraints]
    given = [scene.premises(v for v in piece.variables if v != reason.cell)]
    given = [claim for claim in (*given, *(facts if reason.cell is not None else ())) if claim]
    fault = listing(facts) if reason.cell is None and facts else scene.premises([reason.cell or 0])
    hold = f"hold {_ways(ways)}" if ways else "cannot be filled"
    text = f"{supposing(scene, option.cases, option.code)}, then {named(scene, piece.cells)} {hold}"
    text += _no_repeat(scene) + (f", as {listing(given)}" if given else "")
    return f"{text}. But {fault}, which suits no order of that." if ways and fault else f"{text}."


@sentence(SetsOfEveryWay)
def _sets_of_every_way(reason: SetsOfEveryWay, scene: Scene) -> Told:
    first = reason.options[0]
    ways = listing((way_name(scene.model, option) for option in reason.options), "or")
    subject = f"{scene.name(first.selector)} is {ways}"
    if not first.cases.private:
        subject = f"in either case, {ways} holds"
    cells = named(scene, first.piece.cells)
    return Told(f"{subject}, and {cells} see each other.", "So they hold a set that suits one.")


def _needing(scene: Scene, option: Option, sight: Knowledge) -> str:
    view = sight.shown(option.piece)
    cells = scene.names(bits(option.piece.cells))
    return (
        f"{supposing(scene, option.cases, option.code)}, {cells} hold {_ways(view.options or ())}."
    )


@sentence(WaysClash)
def _clash(reason: WaysClash, scene: Scene) -> Told:
    sight = Knowledge.of(scene.evidence, scene.model)
    parts = [f"{scene.premises()}."] if scene.evidence.absent else []
    parts += [_needing(scene, option, sight) for option in reason.options]
    parts.append(f"Both need {a_digit(reason.digit)}{_no_repeat(scene)}.")
    return Told(" ".join(parts), "So they cannot both go that way.")
