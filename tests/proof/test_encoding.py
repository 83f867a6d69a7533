"""CP-SAT accepts exactly the fillings that a primitive's own `accepts` does."""

from itertools import product
from random import Random

import pytest

from stepsolver.constraints import Clue
from stepsolver.constraints import primitives as p
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.proof import encoding, formula
from stepsolver.proof.negation import ways_to_fail
from stepsolver.proof.search import Search

CLUE = Clue("clue", "test", "the clue")
CODES = range(4)
VARIABLES = range(4)
DOMAINS = (0b1111,) * 4


def some(rng, count):
    return tuple(rng.sample(VARIABLES, count))


def mask(rng):
    return rng.randrange(1, 16)


def bounds(rng, least, most):
    low = rng.randint(least, most)
    return rng.choice([(low, low), (low, None), (None, low), (low, low + 2)])


def relation(rng):
    forward = tuple(rng.randrange(16) for _ in CODES)
    backward = tuple(mask_of(x for x in CODES if forward[x] >> y & 1) for y in CODES)
    return p.Relation(CLUE, some(rng, 2), forward, backward)


def automaton(rng):
    moves = tuple({c: rng.randrange(3) for c in CODES if rng.random() < 0.8} for _ in range(3))
    return p.Automaton(CLUE, tuple(rng.choices(VARIABLES, k=4)), moves, frozenset({0, 2}))


def predicate(rng):
    remainder = rng.randrange(3)
    variables = tuple(rng.choices(VARIABLES, k=3))
    return p.Predicate(CLUE, variables, lambda c: (c[0] * c[1] + c[2]) % 3 == remainder)


def cases(rng):
    branches = {code: (rng.choice(list(MAKERS.values()))(rng),) for code in rng.sample(CODES, 2)}
    return p.Cases(CLUE, some(rng, 4), branches)


MAKERS = {
    p.Allowed: lambda rng: p.Allowed(CLUE, some(rng, 2), mask(rng)),
    p.Impossible: lambda rng: p.Impossible(CLUE, ()),
    p.AllDifferent: lambda rng: p.AllDifferent(CLUE, some(rng, rng.randint(2, 4))),
    p.Relation: relation,
    p.Distance: lambda rng: p.Distance(CLUE, some(rng, 3)),
    p.Sum: lambda rng: p.Sum(CLUE, some(rng, 3), (1, -2, 3), *bounds(rng, -2, 6)),
    p.WeightedSum: lambda rng: p.WeightedSum(
        CLUE, some(rng, 2), ((5, -1, 0, 2), (1, 1, 4, -3)), *bounds(rng, -1, 5)
    ),
    p.Count: lambda rng: p.Count(
        CLUE, tuple(rng.choices(VARIABLES, k=3)), (mask(rng), mask(rng), 2), rng.randint(0, 2), 2
    ),
    p.Combinations: lambda rng: p.Combinations(CLUE, some(rng, 2), (3, 10, mask(rng))),
    p.Pointer: lambda rng: p.Pointer(
        CLUE, some(rng, 4), {c: (rng.choice(VARIABLES), mask(rng)) for c in rng.sample(CODES, 3)}
    ),
    p.Table: lambda rng: p.Table(
        CLUE, some(rng, 3), tuple(rng.sample(list(product(CODES, repeat=3)), 20))
    ),
    p.Automaton: automaton,
    p.Cases: cases,
    p.Connected: lambda rng: p.Connected(CLUE, some(rng, 4), 5, ((1,), (0, 2), (1, 3), (2,))),
    p.Predicate: predicate,
    p.AnyOf: lambda rng: p.any_of(CLUE, [[relation(rng), predicate(rng)], [automaton(rng)]]),
}
every_primitive = pytest.mark.parametrize("kind", MAKERS, ids=lambda kind: kind.__name__)


def all_found(search):
    found = set()
    while (codes := search.find()) is not None:
        found.add(tuple(codes[v] for v in VARIABLES))
        search.exclude(VARIABLES, codes)
    return found


def assert_exact(constraint, rng):
    masks = {v: mask_of(rng.sample(CODES, rng.choice([1, 2, 2, 3]))) for v in VARIABLES}
    expected = set(filter(constraint.accepts, product(*map(bits, masks.values()))))
    assert all_found(Search([constraint], masks)) == expected


def test_every_primitive_is_sampled():
    assert {kind.__name__ for kind in MAKERS} == {k.__name__ for k in p.Constraint.__subclasses__()}


@every_primitive
def test_encoding_is_exact(kind):
    rng = Random(1)
    for _ in range(8):
        assert_exact(MAKERS[kind](rng), rng)


@every_primitive
def test_encoding_binds_only_in_its_case(kind):
    rng = Random(2)
    for _ in range(5):
        branch = (MAKERS[kind](rng),)
        assert_exact(p.Cases(CLUE, some(rng, 4), {0: branch, 3: branch}), rng)


@every_primitive
def test_encoding_is_exact_on_wide_variables_and_large_predicates(kind, monkeypatch):
    monkeypatch.setattr(formula, "NARROW", 1)
    monkeypatch.setattr(encoding, "LARGEST_TABLE", 0)
    rng = Random(3)
    for _ in range(3):
        assert_exact(p.Cases(CLUE, some(rng, 4), {1: (MAKERS[kind](rng),)}), rng)
        assert_exact(MAKERS[kind](rng), rng)


@every_primitive
def test_a_constraint_fails_in_exactly_its_ways_to_fail(kind):
    rng = Random(4)
    for _ in range(10):
        constraint = MAKERS[kind](rng)
        ways = ways_to_fail(constraint, DOMAINS)
        for codes in product(CODES, repeat=4):
            assert any(way.accepts(codes) for way in ways) != constraint.accepts(codes)
