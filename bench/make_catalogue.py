"""Remakes the pages of techniques/ from techniques/source/, and the walkthroughs of explain/.

    python -m bench.make_catalogue [--accept]

A position must conclude what is stored with it. With --accept, what it concludes now is stored
instead, which is also how a position written by hand gets its conclusion.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import yaml

from bench.catalogue_pages import catalogue_files, walkthrough_files
from stepsolver.catalogue.positions import StoredPosition, stored_positions
from stepsolver.catalogue.replay import NoStepError, replay
from stepsolver.catalogue.source import VERSION, source_path
from stepsolver.catalogue.worked import Worked

ROOT = Path(__file__).parent.parent


class _Dumper(yaml.SafeDumper):
    """Keeps a chart's rows on lines of their own."""

    def represent_str(self, data):
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def store(positions: dict[str, StoredPosition]) -> None:
    fields = {
        id: position.model_dump(mode="json", exclude_defaults=True)
        for id, position in sorted(positions.items())
    }
    stored = {"version": VERSION, "positions": fields}
    text = yaml.dump(stored, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=88)
    source_path("positions.yaml").write_text(text, encoding="utf-8")


def made_files(folder: str) -> Iterator[Path]:
    """Those of a top-level folder that this command writes."""
    yield from (ROOT / folder).glob("*.md")
    yield from (ROOT / folder).glob("pictures/*")


def _replayed(positions: dict[str, StoredPosition], accept: bool) -> dict[str, Worked]:
    worked, faults = {}, []
    for id, position in positions.items():
        try:
            worked[id] = replay(id, position)
        except NoStepError as error:
            faults.append(f"{error}: mend it, or run `python -m bench.find_positions {id}`")
            continue
        if not accept and (now := worked[id].concludes) != position.concludes:
            faults.append(f"{id} concludes {now}, not {position.concludes}: --accept if right")
    if faults:
        raise click.ClickException("\n".join(faults))
    return worked


@click.command(help=__doc__)
@click.option("--accept", is_flag=True, help="Store what each position concludes now.")
def main(accept: bool) -> None:
    positions = stored_positions()
    worked = _replayed(positions, accept)
    if accept:
        now = {id: {"concludes": each.concludes} for id, each in worked.items()}
        store({id: position.model_copy(update=now[id]) for id, position in positions.items()})
    files = catalogue_files(worked) | walkthrough_files()
    for old in [*made_files("techniques"), *made_files("explain")]:
        old.unlink()
    for name, text in files.items():
        (ROOT / name).parent.mkdir(exist_ok=True)
        (ROOT / name).write_text(text, encoding="utf-8")
    click.echo(f"Wrote {len(files)} files.")


if __name__ == "__main__":
    main()
