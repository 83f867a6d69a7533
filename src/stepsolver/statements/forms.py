"""The plainest way to put a set of candidates to someone who has already seen some ruled out."""

from functools import lru_cache

from stepsolver.constraints.bits import highest, is_single, lowest, span
from stepsolver.statements.claims import Form


def odd_codes(domain: int) -> int:
    return domain & int("10" * (domain.bit_length() // 2 + 1), 2)


@lru_cache(maxsize=1 << 14)
def plainest(
    mask: int, left: int, domain: int, numeric: bool, news: bool, settles: bool, bound: bool = False
) -> tuple[int, Form]:
    """A mask and its form. With the candidates `left`, it says just what `mask` does.

    A list never offers a candidate that is gone. `news` names only what goes now. Unless it
    `settles`, a list does not come down to one code that the mask alone would not give.
    """
    mask &= domain
    kept = mask & left
    if is_single(mask):
        return mask, Form.LISTED
    gone = (left if news else domain) & ~mask
    options = [(domain & ~gone, Form.EXCLUDED, length(gone) + 1.0)] if gone else []
    if kept and (settles or not is_single(kept)):
        is_pair = news and kept.bit_count() == 2
        options.append((kept, Form.LISTED, 1.0 if is_pair else length(kept)))
    if numeric and mask != domain:
        if mask in (domain & span(0, highest(mask)), domain & -1 << lowest(mask)):
            cost = 1.5 if bound else 2.5 if mask.bit_count() > 2 else 3.5
            options.append((mask, Form.BOUND, cost))
        if mask.bit_count() > 2 and mask in (odd_codes(domain), domain ^ odd_codes(domain)):
            options.append((mask, Form.PARITY, 1.5))
    return min(options, key=lambda option: option[2], default=(mask, Form.LISTED))[:2]


def length(mask: int) -> int:
    """About the words that a list takes. A long run, by ones or by twos, is told by its ends."""
    count = mask.bit_count()
    for stride in (1, 2) if count > 5 else (1,):
        inside = mask & mask << stride & mask >> stride
        if long_runs := inside & inside >> stride:
            count = min(count, mask.bit_count() - long_runs.bit_count() + 2 * (stride - 1))
    return count + (count > 1)
