"""Writes the page as static files, with the solver in a web worker."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from stepsolver.errors import InvalidInputError
from stepsolver.play import STATIC
from stepsolver.play.atlas import atlas
from stepsolver.play.site import runtime
from stepsolver.play.site.bundle import solver_files

_HERE = Path(__file__).parent
_KEEPER = "offline.js"
_SIGNATURE = "// Written by `stepsolver site`.\n"
_TOP_LEVEL = ("index.html", "atlas.json", _KEEPER, "static", "solver")
_SERVED = '<meta name="solver" content="server">'
# A static host sends no policy of its own. Pyodide runs in the worker, which this does not bind.
_STANDALONE = (
    '<meta name="solver" content="worker">\n  <meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'\">"
)


def write_site(folder: Path, cache: Path, report: Callable[[str], None]) -> int:
    """Returns its size in bytes. It replaces an earlier site, and no other file."""
    try:
        _check_free(folder)
        runtime.fetch(cache, report)
        files = _files(cache)
        # The keeper goes first, so that a site left half written is still known for ours.
        for name, data in ({_KEEPER: _keeper(files)} | files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise InvalidInputError(
            f"{error.filename or folder} cannot be used: {(error.strerror or '').lower()}"
        ) from None
    return sum(map(len, files.values()))


def _check_free(folder: Path) -> None:
    keeper = folder / _KEEPER
    if keeper.is_file() and keeper.read_bytes().startswith(_SIGNATURE.encode()):
        return
    for name in _TOP_LEVEL:
        if (folder / name).exists():
            raise InvalidInputError(
                f"{folder / name} exists and is no part of a Stepsolver site: choose another folder"
            )


def _files(cache: Path) -> dict[str, bytes]:
    files = {
        f"static/{path.relative_to(STATIC).as_posix()}": path.read_bytes()
        for path in sorted(STATIC.rglob("*.*"))
    }
    page = files.pop("static/index.html").decode().replace(_SERVED, _STANDALONE)
    solver = solver_files(cache)
    fetched = sum(len(data) for name, data in solver.items() if not name.endswith(".js"))
    solver["worker.js"] = _script("worker.js", BYTES=fetched)
    files |= {f"solver/{name}": data for name, data in solver.items()}
    return files | {"index.html": page.encode(), "atlas.json": json.dumps(atlas()).encode()}


def _keeper(files: dict[str, bytes]) -> bytes:
    """The service worker. Browsers fetch the site afresh when this script changes."""
    edition = sha256(b"".join(files.values())).hexdigest()[:16]
    return _script(_KEEPER, EDITION=edition, FILES=list(files))


def _script(name: str, **constants: object) -> bytes:
    declared = "".join(f"const {key} = {json.dumps(value)};\n" for key, value in constants.items())
    return f"{_SIGNATURE}{declared}\n".encode() + (_HERE / name).read_bytes()
