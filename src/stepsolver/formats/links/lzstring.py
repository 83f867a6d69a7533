"""lz-string, the LZW packing in Sudoku links.

The ports on PyPI cannot cap their output, and a short link can unpack to gigabytes.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from stepsolver.formats import limits

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
# SudokuMaker writes "-" for "/".
_BITS = {mark: f"{_ALPHABET.index(mark.replace('-', '/')):06b}" for mark in f"{_ALPHABET}-"}
_BYTE, _WIDE, _END = 0, 1, 2
_FIRST_ENTRY = 3


class DamagedError(Exception):
    """The stream has no end code, or has a code that stands for nothing."""


class _Stream:
    def __init__(self, packed: str) -> None:
        self._bits = "".join([_BITS[mark] for mark in packed.rstrip("=")])
        self._at = 0

    def take(self, width: int) -> int:
        bits = self._bits[self._at : self._at + width]
        if len(bits) < width:
            raise DamagedError
        self._at += width
        return int(bits[::-1], 2)


def unpack(packed: str) -> str:
    stream = _Stream(packed)
    table = [""] * _FIRST_ENTRY
    items: list[str] = []
    length = 0
    while (code := stream.take(len(table).bit_length())) != _END:
        if code in (_BYTE, _WIDE):
            item = chr(stream.take(8 if code == _BYTE else 16))
            table.append(item)
        elif code < len(table):
            item = table[code]
        elif code == len(table) and items:
            item = items[-1] + items[-1][0]
        else:
            raise DamagedError
        if items:
            table.append(items[-1] + item[0])
        items.append(item)
        length += len(item)
        limits.check_limit(length, limits.UNPACKED_CHARACTERS, "the unpacked size of the link")
    return "".join(items).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def pack(text: str) -> str:
    raw = text.encode("utf-16-le", "surrogatepass")
    units = "".join(chr(raw[at] | raw[at + 1] << 8) for at in range(0, len(raw), 2))
    codes: dict[str, int] = {}
    fields: list[tuple[int, int]] = []
    previous, at = "", 0
    free = _FIRST_ENTRY
    while at < len(units):
        width, unit = free.bit_length(), units[at]
        is_new = unit not in codes
        if is_new:
            codes[unit], free = free, free + 1
        if previous:
            codes[previous + unit], free = free, free + 1
        end = at + 1
        while end < len(units) and units[at : end + 1] in codes and not is_new:
            end += 1
        previous, at = units[at:end], end
        if not is_new:
            fields.append((codes[previous], width))
        elif ord(unit) < 256:
            fields += [(_BYTE, width), (ord(unit), 8)]
        else:
            fields += [(_WIDE, width), (ord(unit), 16)]
    return _characters([*fields, (_END, free.bit_length())])


def _characters(fields: list[tuple[int, int]]) -> str:
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in fields)
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)
