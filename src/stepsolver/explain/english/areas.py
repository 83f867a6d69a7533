"""A count over a blue and an orange set of cells, as clauses."""

from collections.abc import Iterable, Iterator

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import a_digit, listing, number_word, numbers, summation
from stepsolver.statements.areas import Amount, Amounts, Colour, Laid, Lead, Margin, Reach
from stepsolver.statements.forms import odd_codes


def _counted(digits: int, voice: Voice) -> str:
    odd = odd_codes(voice.model.symbols)
    if digits.bit_count() > 2 and digits in (odd, voice.model.symbols ^ odd):
        return f"{'odd' if digits == odd else 'even'} digits"
    if digits.bit_count() > 3:
        return f"digits {numbers(bits(digits), 'and')}"
    return listing(f"{digit}s" for digit in bits(digits))


def _way(amount: Amount) -> str:
    return "" if amount.low == amount.high else "at most " if amount.low is None else "at least "


def _often(times: int) -> str:
    return "twice" if times == 2 else f"{number_word(times)} times"


def _sum(terms: Iterable[tuple[int, int]], voice: Voice, constant: int = 0) -> str:
    names: list[str | int] = [f"{k}×" * (k > 1) + voice.name(v) for v, k in terms]
    return summation([*names, constant] if constant else names)


def _tag(amount: Amount, voice: Voice) -> str:
    """In brackets, what it is by, and how often it counts."""
    own: list[Constraint] = [c for c in amount.by if not c.clue.is_finding]
    own = [c for c in own if not c.clue.is_house] or own
    sources = (voice.source(c) or "found earlier" for c in amount.by if c.clue.is_finding)
    tags = [voice.tags(own, (v for v, _ in amount.terms)), *dict.fromkeys(sources)]
    tags += [f"counted {_often(amount.times)}"] * (amount.times > 1)
    return f" ({', '.join(filter(None, tags))})"


def _quantity(amount: Amount, digits: int, size: int) -> str:
    if not digits:
        return f"{_way(amount)}{size}"
    return f"{_way(amount)}{number_word(size)}" if size else "none"


def _parts(claim: Laid, voice: Voice) -> Iterator[str]:
    """Whole houses and clues go together if the same is said of each."""
    verb = ("have", "has") if claim.digits else ("make", "makes")
    alike: dict[object, list[Amount]] = {}
    for amount in claim.amounts:
        is_house = amount.by[0].clue.is_house
        key = is_house, _way(amount), amount.times, amount.bound * bool(claim.digits)
        alike.setdefault(key if amount.is_named(voice.model) else amount, []).append(amount)
    for sort, amounts in alike.items():
        first, is_one = amounts[0], len(amounts) == 1
        if isinstance(sort, Amount):
            cells = voice.names(v for v, _ in first.terms) if claim.digits else ""
            subject = f"{cells} have" if cells else f"{_sum(first.terms, voice)} is"
            yield f"{subject} {_quantity(first, claim.digits, first.bound)}{_tag(first, voice)}"
            continue
        subject = voice.clues(amount.by[0] for amount in amounts)
        made = [amount.bound * first.times for amount in amounts]
        whole = _quantity(first, claim.digits, sum(made))
        if not is_one and not first.by[0].clue.is_house and any(made):
            worked = f"{_way(first)}{summation(made)} = {sum(made)}"
            whole = f"{_quantity(first, claim.digits, made[0])} each" if claim.digits else worked
        often = f", counted {_often(first.times)}," * (first.times > 1)
        yield f"{subject}{often} {verb[is_one]} {whole}"


def _comparison(amount: Amount, digits: int, voice: Voice) -> str:
    blue, orange = ([(v, k * sign) for v, k in amount.terms if k * sign > 0] for sign in (1, -1))
    if not digits:
        relation = "=" if amount.low == amount.high else "is at least"
        return f"{_sum(blue, voice)} {relation} {_sum(orange, voice, amount.bound)}"
    left, right = (voice.names(v for v, _ in side) for side in (blue, orange))
    return f"{left} {'have' if blue[1:] else 'has'} {_ahead(amount, digits)} {right}"


def _ahead(amount: Amount, digits: int) -> str:
    """ "at least two more than", "as many as"."""
    gap, least = amount.bound, "at least " * (amount.high is None)
    size = number_word(abs(gap)) if digits else abs(gap)
    if gap < 0:
        return f"{least and 'at most '}{size} {'fewer' if digits else 'less'} than"
    return least + (f"{size} more than" if gap else f"as {'many' if digits else 'much'} as")


@clause.register
def _laid(claim: Laid, voice: Voice) -> str:
    what = f"counting {_counted(claim.digits, voice)}" if claim.digits else "adding digits up"
    if claim.colour is Colour.BOTH:
        alike: dict[str, list[str]] = {}
        for each in claim.amounts:
            alike.setdefault(_tag(each, voice), []).append(_comparison(each, claim.digits, voice))
        where = "with blue on the left and orange on the right"
        parts = [listing(said) + tag for tag, said in alike.items()]
    else:
        where, parts = f"in {claim.colour.name.lower()}", list(_parts(claim, voice))
    return f"{what}: " * claim.opens + f"{where}, {'; '.join(parts)}"


@clause.register
def _lead(claim: Lead, voice: Voice) -> str:
    ahead = _ahead(claim.amounts[0], claim.digits)
    verb = "has" if claim.digits else "makes"
    return f"once cells of both colours cancel, blue {verb} {ahead} orange"


def _pieces(claim: Amounts, voice: Voice) -> Iterator[str]:
    """Single cells with the same bound go together."""
    alike: dict[object, list[Amount]] = {}
    for amount in claim.amounts:
        key = amount if amount.terms[1:] else (amount.bound, amount.times)
        alike.setdefault(key, []).append(amount)
    for amounts in alike.values():
        first = amounts[0]
        value = summation(first.working) or str(first.bound)
        often = f" ({_often(first.times)} over)" * (first.times > 1)
        if first.terms[1:]:
            yield f"{value} in {_sum(first.terms, voice)}{often}"
        else:
            cells = voice.names(amount.terms[0][0] for amount in amounts)
            each = " each" * (len(amounts) > 1)
            yield f"{number_word(first.bound) if claim.digits else value}{each} in {cells}{often}"


@clause.register
def _reach(claim: Reach, voice: Voice) -> str:
    left, way = f"what is left of {claim.colour.name.lower()}", ("least", "most")[claim.colour > 0]
    if not claim.amounts:
        return f"nothing is left of {claim.colour.name.lower()}"
    shown = Amounts((), claim.digits, claim.colour, tuple(a for a in claim.amounts if a.bound))
    if claim.digits and not shown.amounts:
        what = a_digit(bits(claim.digits)[0]) if claim.digits.bit_count() == 1 else "any"
        return f"{left} cannot have {what}"
    verb, total = ("has", number_word(claim.total)) if claim.digits else ("makes", claim.total)
    if claim.digits and claim.total == len(claim.variables):
        return f"{left} has at {way} {total}, in {voice.names(claim.variables)}"
    return f"{left} {verb} at {way} {total}: {'; '.join(_pieces(shown, voice))}"


@clause.register
def _margin(claim: Margin, voice: Voice) -> str:
    spare = f"only {claim.spare}" if claim.spare else "nothing"
    weights = {v: k for amount in claim.amounts for v, k in amount.terms}
    alike: dict[int, list[int]] = {}
    for v in claim.variables:
        alike.setdefault(weights[v], []).append(v)
    heavy = (f"{voice.names(cells)} counted {_often(k)}" for k, cells in alike.items())
    return f"there is {spare} to spare" + (f", with {listing(heavy)}" if alike else "")
