"""Chains: every link in order, each with its house, cell or clue."""

from stepsolver.constraints import HOUSE_KINDS, Constraint
from stepsolver.constraints.bits import bits
from stepsolver.explain.scene import Scene
from stepsolver.explain.sight import named
from stepsolver.explain.telling import Told, sentence
from stepsolver.explain.words import a_digit, listing, numbers
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked
from stepsolver.techniques.families.chains.graph import Strong
from stepsolver.techniques.families.chains.reasons import Chain


@sentence(Chain)
def _chain(chain: Chain, scene: Scene) -> Told:
    words = _Words(chain, scene)
    first, last = chain.strong[0], chain.strong[-1]
    verdicts = list(chain.verdicts(scene.step))
    if len(chain.strong) == 1 and not isinstance(first.source, AlmostLocked):
        told = [f"{words.either(first)}."]
    else:
        told = [f"If {words.denied(first.off)}, {words.forced(first)}."]
        for (true, false), link in zip(chain.joints(), chain.strong[1:], strict=False):
            denial = words.denied(false) + words.why(true, false)
            told.append(f"Then {denial}, so {words.forced(link)}.")
        if not chain.loop:
            told.append(f"So {words.stated(verdicts[0][0])}.")
    if not chain.loop:
        return Told(" ".join(told), f"Either way, {words.ruling(*verdicts[0])}.")
    told.append(
        f"Then {words.denied(first.off)}{words.why(last.on, first.off)}, which closes the loop: "
        "it can only be filled this way round, or the opposite way."
    )
    rulings = (f"{words.stated(pair[0])}, so {words.ruling(*pair)}" for pair in verdicts)
    return Told(" ".join(told), f"Either way, {'; and '.join(rulings)}.")


class _Words:
    def __init__(self, chain: Chain, scene: Scene) -> None:
        self.chain, self.scene = chain, scene

    def stated(self, statement: int) -> str:
        """ "r1c1 or r1c2 is 5, or r2c2 is 3 or 4"."""
        parts = [
            f"{self.scene.names(variables, 'or')} is {what}"
            for what, variables in self._grouped(statement).items()
        ]
        return (", or " if any(" or " in part for part in parts) else " or ").join(parts)

    def denied(self, statement: int, verb: str = "") -> str:
        return listing(
            f"{self.scene.names(vs)} {verb or ('are not' if vs[1:] else 'is not')} {what}"
            for what, vs in self._grouped(statement).items()
        )

    def _grouped(self, statement: int) -> dict[str, list[int]]:
        alike: dict[str, list[int]] = {}
        for v, mask in self.chain.layout.masks(statement).items():
            alike.setdefault(self.scene.codes(v, mask), []).append(v)
        return alike

    def forced(self, link: Strong) -> str:
        """What is true once the link's other side is false, and why."""
        scene, source = self.scene, link.source
        masks = self.chain.layout.masks(link.on)
        v, mask = next(iter(masks.items()))
        if isinstance(source, AlmostLocked):
            lost = self.chain.layout.pairs(link.off)[0][1]
            return (
                f"{named(scene, source.cells)} in {scene.clue(source.group)} are left with just "
                f"{numbers(bits(source.digits ^ 1 << lost), 'and')}, and {self.stated(link.on)}"
            )
        if source.source is None:
            return f"it is {scene.codes(v, mask)}"
        return f"{self._needing(source.source, mask)} in {scene.names(masks, 'or')}"

    def either(self, link: Strong) -> str:
        both, source = link.off | link.on, link.source
        if isinstance(source, AlmostLocked) or source.source is None:
            return self.stated(both)
        masks = self.chain.layout.masks(both)
        needing = self._needing(source.source, next(iter(masks.values())))
        return f"{needing} in {self.scene.names(masks, 'or')}"

    def _needing(self, source: Constraint, mask: int) -> str:
        digit = bits(mask)[0]
        if source.clue.kind in HOUSE_KINDS:
            return f"{self.scene.clue(source)} has its {digit}"
        return f"{self.scene.clue(source)} needs {a_digit(digit)}"

    def why(self, true: int, false: int) -> str:
        """In brackets, what makes one statement bar another. Nothing within one cell."""
        sight, clues = self.chain.causes(true, false)
        parts = [self._rule(clue, true, false) for clue in clues]
        if sight:
            parts.append(self.scene.clues(sight))
        return f" ({'; '.join(parts)})" if parts else ""

    def _rule(self, clue: Constraint, true: int, false: int) -> str:
        scene = self.scene
        backing = self.chain.backing(clue, (true, false), scene.step)
        known = [scene.being(v, mask) for v, mask in backing.items()]
        return f"{scene.rule(clue)}, and {listing(known)}" if known else scene.rule(clue)

    def ruling(self, statement: int, barred: int) -> str:
        return f"{self.denied(barred, 'cannot be')}{self.why(statement, barred)}"
