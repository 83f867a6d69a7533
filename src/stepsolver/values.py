"""Small records that are compared by their fields, and cheap to define and to make.

A frozen dataclass takes a millisecond to define and three times as long to fill in, and a solve
makes claims by the ten thousand. So these are frozen only to the type checker.
"""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def value(cls: type[T]) -> type[T]:
    # Without a docstring, `dataclass` works one out from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(slots=True, eq=False, repr=False)(cls)
    names = [each.name for each in fields(made)]
    parts = attrgetter(*names)
    made.__eq__ = lambda self, other: type(other) is type(self) and parts(self) == parts(other)
    made.__hash__ = lambda self: hash(parts(self))
    made.__repr__ = lambda self: f"{type(self).__name__}{parts(self)}"
    result: type[T] = made
    return result
