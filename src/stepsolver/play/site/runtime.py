"""Pyodide and the wheels that the solver needs in a browser: pinned, fetched once, and checked."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from stepsolver.errors import StepsolverError


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str

    def path(self, cache: Path) -> Path:
        return cache / f"{self.name}-{self.version}.{'tgz' if self == PYODIDE else 'whl'}"


def _pins(table: str) -> list[Pin]:
    return [Pin(*line.split()) for line in table.strip().splitlines()]


PYODIDE, *WHEELS = _pins("""
pyodide           314.0.8 9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb
pydantic_core     2.50.5  b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1
pydantic          2.14.4  653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc
annotated_types   0.8.0   f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0
typing_extensions 4.16.0  481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8
typing_inspection 0.4.5   bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39
jinja2            3.1.6   85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67
markupsafe        3.0.4   a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300
pyyaml            6.0.5   33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041
""")

# PyYAML and MarkupSafe have no WebAssembly wheels, and run without their compiled parts.
_PIP_TARGET = (
    "--no-deps --only-binary :all: --python-version 3.14 "
    "--platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64"
)


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "stepsolver")


def missing(cache: Path) -> list[Pin]:
    """A file that is damaged is as good as missing."""
    return [pin for pin in (PYODIDE, *WHEELS) if _digest(pin.path(cache)) != pin.sha256]


def fetch(cache: Path, report: Callable[[str], None]) -> None:
    """Brings what the cache lacks."""
    for pin in missing(cache):
        report(f"Fetching {pin.name} {pin.version}")
        with TemporaryDirectory() as folder:
            done = subprocess.run(_command(pin), cwd=folder, capture_output=True, text=True)
            fetched = next(Path(folder).iterdir(), None)
            if done.returncode or fetched is None:
                cause = "\n".join(done.stderr.strip().splitlines()[-5:])
                raise StepsolverError(f"{pin.name} {pin.version} could not be fetched:\n{cause}")
            if (digest := _digest(fetched)) != pin.sha256:
                raise StepsolverError(
                    f"{fetched.name} is not the file that was pinned, and is not used: "
                    f"its SHA-256 is {digest}, not {pin.sha256}"
                )
            cache.mkdir(parents=True, exist_ok=True)
            shutil.move(fetched, pin.path(cache))


def _command(pin: Pin) -> list[str]:
    if pin == PYODIDE:
        return [_program("npm"), "pack", "--ignore-scripts", f"{pin.name}@{pin.version}"]
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [_program("pip")]
    return [*pip, "download", *_PIP_TARGET.split(), f"{pin.name}=={pin.version}"]


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise StepsolverError(f"{name} is not on PATH, and is needed once, to fetch the site's Python")


def _digest(path: Path) -> str | None:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else None
