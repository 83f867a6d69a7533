"""Picks among the shortest chains, and names the one that is taken."""

from itertools import pairwise

from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, State, Step, TechniqueInfo
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked
from stepsolver.techniques.families.chains.combinations import Combined
from stepsolver.techniques.families.chains.graph import Graph, Strong, bulk
from stepsolver.techniques.families.chains.links import Choice, Weak, decisive
from stepsolver.techniques.families.chains.reasons import Chain
from stepsolver.techniques.fillings import has_parts
from stepsolver.techniques.registry import technique, variant
from stepsolver.techniques.sizes import MOST_CASES

_PLAIN, _WITH_SETS, _WITH_CLUES = 10, 40, 80
_MOST_COMPARED = 12


def _named(id: str, name: str, cost: int, idea: str) -> TechniqueInfo:
    return variant(id, name, Level.EXPERT, cost, idea, __name__)


X_CHAIN = _named(
    "x-chain",
    "X-chain",
    _PLAIN,
    "Follow one digit from house to house: it is at one end of the chain or the other.",
)
XY_CHAIN = _named(
    "xy-chain",
    "XY-chain",
    _PLAIN,
    "In a chain of cells with two candidates, each forces the next, so one end has a shared digit.",
)
LOOP = _named(
    "continuous-loop",
    "Continuous loop",
    _PLAIN,
    "A chain that closes on itself can be filled in only two ways; what both rule out can go.",
)
CLUE_CHAIN = _named(
    "clue-chain",
    "Chain through clues",
    _PLAIN,
    "Clues pass a digit's consequences from cell to cell, so one end of the chain must be true.",
)
ALS_XZ = _named(
    "als-xz",
    "ALS-XZ",
    _WITH_SETS,
    "Two almost locked sets cannot both have one digit, so one of them has another shared digit.",
)
SUE_DE_COQ = _named(
    "doubly-linked-als",
    "Doubly linked ALS (Sue de Coq)",
    _WITH_SETS,
    "Two almost locked sets that compete for two digits get one each, which locks them both.",
)
ALS_XY_WING = _named(
    "als-xy-wing",
    "ALS-XY-wing",
    _WITH_SETS,
    "An almost locked set must have one of two digits, and each of those locks another set.",
)


@technique(
    "aic",
    "Alternating inference chain",
    Level.EXPERT,
    _PLAIN,
    "If one end of a chain of either-or links is false, the other is true; "
    "what both ends rule out can go.",
)
def plain_chain(state: State, changed: int) -> Step | None:
    return _shortest(Graph(state))


@technique(
    "als-chain",
    "Chain with almost locked sets",
    Level.EXPERT,
    _WITH_SETS,
    "Cells with one digit to spare hold all the rest once they lose one, and so carry a chain.",
    when=lambda model: bool(model.groups),
)
def chain_with_sets(state: State, changed: int) -> Step | None:
    return _shortest(Graph(state, with_sets=True))


@technique(
    "combination-chain",
    "Chain through combinations",
    Level.EXPERT,
    _WITH_CLUES,
    "A clue that loses a digit may be left with few combinations, and what they share carries "
    "a chain on.",
    when=has_parts,
)
def chain_with_clues(state: State, changed: int) -> Step | None:
    """A clue serves as an almost locked set does: without its 1, a 9 cage of three is 2+3+4."""
    return _shortest(Graph(state, with_sets=True, with_clues=True))


def _shortest(graph: Graph) -> Step | None:
    """Of the shortest chains, one that leaves a single if there is one; then the plainest."""
    weak, sharp = graph.weak, decisive(graph.choices)
    for choice in graph.choices:
        if weak[choice.candidates]:
            first = choice.candidates & -choice.candidates
            return _step(weak, [Strong(first, choice.candidates ^ first, choice)])
    leads = [(1 << index, end) for end, hit in graph.refuted().items() for index in bits(hit)]
    leads.sort(key=lambda lead: (not lead[0] & sharp, lead[1].bit_count()))

    def merit(chain: list[Strong]) -> tuple[bool, int]:
        barred = weak[chain[0].off | chain[-1].on]
        return bool(barred & sharp), barred.bit_count() - sum(map(bulk, chain))

    chains = [graph.chain(*lead) for lead in leads[:_MOST_COMPARED]]
    cases = (sum(by.cases for _, _, by in c if isinstance(by, Combined)) for c in chains)
    chains = [chain for chain, count in zip(chains, cases, strict=True) if count <= MOST_CASES]
    return _step(weak, max(chains, key=merit)) if chains else None


def _step(weak: Weak, links: list[Strong]) -> Step:
    around = []
    if len(links) > 1 and not links[0].off & ~weak[links[-1].on]:
        around = [first.on | second.off for first, second in pairwise(links)]
        for off, on, als in links:
            if isinstance(als, AlmostLocked):
                around += (p for p in als.parts if p not in (off, on))
    chain = Chain.of(weak, links, around)
    step = chain.step()
    step.technique = _name(chain, step) or step.technique
    return step


def _name(chain: Chain, step: Step) -> TechniqueInfo | None:
    sources = [link.source for link in chain.strong]
    if any(isinstance(source, Combined) for source in sources):
        return None
    by_clue = chain.needs_a_clue(step)
    in_cells = all(
        isinstance(link.source, AlmostLocked)
        or (link.source == Choice(link.off | link.on) and (link.off | link.on).bit_count() == 2)
        for link in chain.strong
    )
    if any(isinstance(source, AlmostLocked) for source in sources):
        if by_clue or not in_cells:
            return None
        if chain.loop:
            return SUE_DE_COQ if len(sources) == 2 else None
        return {2: ALS_XZ, 3: ALS_XY_WING}.get(len(sources))
    if by_clue:
        return CLUE_CHAIN
    if chain.loop:
        return LOOP
    if in_cells:
        return XY_CHAIN
    codes = {code for link in chain.strong for _, code in chain.layout.pairs(link.off | link.on)}
    return X_CHAIN if len(codes) == 1 else None
