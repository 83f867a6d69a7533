"""Where each technique has to look, and which variables make it look again."""

from stepsolver.constraints import Constraint, Model
from stepsolver.engine.step import Level, Site
from stepsolver.engine.technique import Technique


class Agenda:
    """Sites are constraints, records and facts, by number; sets of them are masks."""

    __slots__ = ("offered", "reach", "served", "sites", "techniques", "watchers")

    def __init__(self, model: Model, techniques: tuple[Technique, ...]) -> None:
        self.offered = techniques
        self.techniques = tuple(t for t in techniques if t.when is None or t.when(model))
        self.reach = [
            tuple((rank, t) for rank, t in enumerate(self.techniques) if t.info.level <= level)
            for level in Level
        ]
        """By level, the techniques up to it, with their ranks."""
        self.sites: list[Site] = []
        self.watchers = [0] * len(model.variables)
        """By variable, the sites that read it."""
        self.served = [0] * len(self.techniques)
        """By technique, the sites that it is for."""
        spoken = (constraint for constraint in model.constraints if not constraint.bookkeeping)
        records = (record for clue in model.clues for record in clue.records)
        self._add([*spoken, *records], model.swept)

    def with_facts(self, facts: tuple[Constraint, ...]) -> "Agenda":
        """A longer copy, since forks and other solves share this one."""
        longer = Agenda.__new__(Agenda)
        longer.offered, longer.techniques, longer.reach = self.offered, self.techniques, self.reach
        longer.sites, longer.watchers, longer.served = (
            self.sites[:],
            self.watchers[:],
            self.served[:],
        )
        longer._add(list(facts), frozenset())
        return longer

    def _add(self, sites: list[Site], swept: frozenset[Constraint]) -> None:
        takers: dict[type, list[int]] = {}
        for rank, technique in enumerate(self.techniques):
            for key in technique.on:
                takers.setdefault(key, []).append(rank)
        for site in sites:
            bit, wanted = 1 << len(self.sites), False
            for rank in takers.get(type(site), ()):
                technique = self.techniques[rank]
                if technique.skips_swept and site in swept:
                    continue
                if technique.where is None or technique.where(site):
                    self.served[rank] |= bit
                    wanted = True
            if wanted:
                self.sites.append(site)
                for v in site.variables:
                    self.watchers[v] |= bit
