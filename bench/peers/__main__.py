"""Installs the peers and this checkout in an environment of their own, and runs the race there.

python -m bench.peers
python -m bench.peers --python python3.12 --every 10 --only dedoku
"""

import shutil
import subprocess
import sys
from pathlib import Path

import click

ROOT = Path(__file__).parents[2]
PEERS = Path(__file__).with_name("requirements.txt")
OLDEST = (3, 12)
"""rustoku has no wheel for an earlier Python."""


def is_new_enough(python: str) -> bool:
    probe = f"import sys; sys.exit(sys.version_info < {OLDEST})"
    found = shutil.which(python)
    return bool(found) and not subprocess.run([found, "-c", probe], capture_output=True).returncode


def interpreter(asked: str | None) -> str:
    tried = [asked] if asked else [sys.executable, "python3.12", "python3.13", "python3"]
    if python := next(filter(is_new_enough, tried), None):
        return python
    raise click.UsageError(
        f"the peers need Python 3.12 or later, which is none of {', '.join(tried)}; "
        "name one with --python"
    )


def install(folder: Path, asked: str | None) -> Path:
    """The environment's interpreter. It is set up again when what it was made from changes."""
    python, stamp = folder / "bin" / "python", folder / "made-from.txt"
    wanted = "\n".join([str(ROOT), PEERS.read_text(), (ROOT / "pyproject.toml").read_text()])
    made_by, _, made_from = (stamp.read_text() if stamp.exists() else "").partition("\n")
    if made_from != wanted or asked not in (None, made_by):
        base = interpreter(asked or made_by)
        click.echo(f"Installing the peers in {folder}", err=True)
        clear = ["--clear"] if made_by not in ("", base) else []
        for command in (
            [base, "-m", "venv", *clear, folder],
            [python, "-m", "pip", "install", "-q", "-r", PEERS, "-e", ROOT],
        ):
            if subprocess.run(command).returncode:
                raise click.ClickException(f"this failed: {' '.join(map(str, command))}")
        stamp.write_text(f"{base}\n{wanted}")
    return python


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--python", "asked", help="Python 3.12 or later.  [default: the first on PATH]")
@click.option(
    "--env",
    "folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=ROOT / ".venv-peers",
    help="Where to install.  [default: .venv-peers]",
)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def main(asked: str | None, folder: Path, options: tuple[str, ...]) -> None:
    """Time Stepsolver beside its peers, check every answer, and print the ratios.

    \b
    --every N        take every Nth puzzle of each set
    --only WORD      only the rows with this in their name; may be repeated
    --limit SECONDS  CPU time after which a puzzle counts as unfinished (30)
    --release WHERE  the commit, or the folder of a checkout, to race as the release

    Exits 1 if a floor is missed or an answer of Stepsolver's is wrong.
    """
    command = [install(folder, asked), "-m", "bench.peers.race", *options]
    sys.exit(subprocess.run(command, cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
