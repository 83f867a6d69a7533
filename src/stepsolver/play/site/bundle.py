"""The files that the web worker loads: Pyodide, and one archive of all the Python."""

import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from stepsolver.formats.library import shipped_file, shipped_names
from stepsolver.play.site.runtime import PYODIDE, WHEELS

_PACKAGE = Path(__file__).parents[2]
_NOT_NEEDED = ("_shipped", "batch", "catalogue", "cli", "generate", "play/site", "play/static")

# Some hosts do not know `.mjs` for a script, and browsers refuse such modules.
_FROM_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}


def solver_files(cache: Path) -> dict[str, bytes]:
    files = {}
    with tarfile.open(PYODIDE.path(cache)) as package:
        for name, member in _FROM_PYODIDE.items():
            if content := package.extractfile(f"package/{member}"):
                files[name] = content.read()
    archive = BytesIO()
    with ZipFile(archive, "w") as packages:
        for name, data in (*_libraries(cache), *own_files()):
            # With no dates in it, the same code makes the same site.
            packages.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return files | {"packages.zip": archive.getvalue()}


def _libraries(cache: Path) -> Iterator[tuple[str, bytes]]:
    for pin in WHEELS:
        with ZipFile(pin.path(cache)) as wheel:
            for name in wheel.namelist():
                if not name.endswith(("/", "-linux-gnu.so")):
                    yield name, wheel.read(name)


def own_files() -> Iterator[tuple[str, bytes]]:
    """The package as a wheel lays it out, with its puzzles and without the worked positions."""
    for path in sorted(_PACKAGE.rglob("*")):
        inside = path.relative_to(_PACKAGE)
        unwanted = "__pycache__" in inside.parts or any(map(inside.is_relative_to, _NOT_NEEDED))
        if path.is_file() and not unwanted:
            yield f"stepsolver/{inside.as_posix()}", path.read_bytes()
    for name in shipped_names():
        path = Path(shipped_file(name) or name)
        yield f"stepsolver/_shipped/puzzles/{path.parent.name}/{path.name}", path.read_bytes()
