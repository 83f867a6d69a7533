"""The bodies of the API's requests. An unknown field is an error."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from stepsolver.errors import InvalidInputError
from stepsolver.formats.text import quoted

_SHAPES = {
    "entries": 'text such as "r1c1=5 r2c3=7", an object such as {"r1c1": 5}, or a grid',
    "marks": 'text such as "r1c2=1,3,4", or an object such as {"r1c2": [1, 3, 4]}',
    "corner": 'text such as "r1c2=1,3", or an object such as {"r1c2": [1, 3]}',
    "assume_unique": "true or false",
    "draw": "true or false",
}


class PuzzleQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    puzzle: str

    @classmethod
    def read(cls, body: bytes) -> Self:
        try:
            return cls.model_validate_json(body)
        except ValidationError as errors:
            error = errors.errors()[0]
        if error["type"] == "json_invalid":
            raise InvalidInputError(f"the body is not JSON: {error['ctx']['error']}")
        if not error["loc"]:
            raise InvalidInputError('the body must be an object, such as {"puzzle": "atlas/1-1"}')
        field = str(error["loc"][0])
        if error["type"] == "missing":
            raise InvalidInputError(f"the field {quoted(field)} is missing")
        if error["type"] == "extra_forbidden":
            known = ", ".join(cls.model_fields)
            raise InvalidInputError(f"{quoted(field)} is not a field: this route takes {known}")
        raise InvalidInputError(f"the field {quoted(field)} must be {_SHAPES.get(field, 'text')}")


class GridQuestion(PuzzleQuestion):
    entries: str | dict[str, int] | list[list[int | None]] | None = None


class HintQuestion(GridQuestion):
    marks: str | dict[str, list[int]] | None = None
    corner: str | dict[str, list[int]] | None = None
    known: str | None = None
    detail: str | None = None
    max_level: str = "trial"
    assume_unique: bool = False
    draw: bool = False


class WalkthroughQuestion(GridQuestion):
    draw: bool = False
