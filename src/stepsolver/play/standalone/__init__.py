"""The solver inside a browser's web worker: the same routes, with no server and no OR-Tools."""

import json

from stepsolver.errors import StepsolverError
from stepsolver.play.answers import ROUTES
from stepsolver.play.standalone import search


def answer(route: str, body: str) -> str:
    """The JSON that the server would send."""
    kind, job = ROUTES[route]
    try:
        return json.dumps(job(kind.read(body.encode()), search.Search))
    except StepsolverError as error:
        return json.dumps({"error": str(error)})
    except ModuleNotFoundError as error:
        return json.dumps({"error": f"this needs {error.name}, so {search.INSTALL}"})
