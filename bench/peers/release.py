"""The released code, to race against."""

import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click

RELEASE = "5266b53"


@contextmanager
def checked_out(commit_or_folder: str) -> Iterator[Path]:
    if (Path(commit_or_folder) / "src" / "stepsolver").is_dir():
        yield Path(commit_or_folder).resolve()
        return
    command = ["git", "-C", str(Path(__file__).parents[2]), "archive", commit_or_folder]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        raise click.UsageError(f"{commit_or_folder} is no checkout, and no commit of this one")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder).resolve()
