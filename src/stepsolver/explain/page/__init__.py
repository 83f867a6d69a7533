"""A walkthrough as one HTML file that needs nothing from outside."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import files

from stepsolver.explain.boards import digits_before
from stepsolver.explain.english.words import printable
from stepsolver.explain.page.cases import Case, cases
from stepsolver.explain.page.changes import changes
from stepsolver.explain.pictures import Picture, overlay_key, step_overlay
from stepsolver.explain.pictures.findings import findings, findings_legend
from stepsolver.explain.steps import ExplainedStep
from stepsolver.explain.story import Passage, Story
from stepsolver.explain.structure import structure_lines


@dataclass(frozen=True)
class Frame:
    """A stop on the way through: its words, and the board that goes with them."""

    anchor: str
    number: str
    heading: str
    lines: list[tuple[int, str]]
    """Each with how far it is indented."""
    before: int
    """The board has the digits and candidates that this many steps of the trace leave."""
    after: int
    """It has the shading, gaps and the like that this many leave."""
    overlay: str
    uses: list[int] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    parts: list["Frame"] = field(default_factory=list)
    """The steps of an idea."""
    opens: str = ""
    """The title of the part of the solve that starts here."""
    chapter: int = 0
    """Which board it is drawn on. In fog there is one for each sight."""


def page(story: Story) -> str:
    # The play page's hints use this package's other modules, and no template.
    from jinja2 import Environment, StrictUndefined

    trace, chapters = story.trace, story.chapters
    pictures = [Picture(chapter.puzzle) for chapter in chapters]
    frames = [
        _on_board(_passage(pictures[n], chapter, passage), n)
        for n, chapter in enumerate(chapters)
        for passage in chapter.passages
    ]
    boards = [
        {"svg": each.svg(entries=digits_before(c.trace, 1)), **changes(each, c.trace)}
        for each, c in zip(pictures, chapters, strict=True)
    ]
    found = "".join(findings(trace.model, trace.state.masks).values())
    templates = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["printable"] = printable
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.from_string(_file("page.html")).render(
        story=story,
        frames=frames,
        start=boards[0].pop("svg"),
        end=pictures[-1].svg(entries=digits_before(trace, len(trace.steps)), findings=found),
        legend=[*pictures[0].legend, *findings_legend(trace.model)],
        key=overlay_key("".join(_overlays(frames))),
        structure=structure_lines(trace),
        boards=boards,
        legends=[[*each.legend, *findings_legend(trace.model)] for each in pictures[1:]],
        style=_file("page.css"),
        script=_file("page.js"),
    )


def _on_board(frame: Frame, chapter: int) -> Frame:
    return replace(frame, chapter=chapter, parts=[_on_board(p, chapter) for p in frame.parts])


def _passage(picture: Picture, story: Story, passage: Passage) -> Frame:
    first, last = passage.steps[0], passage.steps[-1]
    if first is last:
        whole = _step(picture, story, first, passage.heading, passage.text)
        return replace(whole, number=passage.number, opens=passage.part)
    return Frame(
        f"steps-{first.id}-{last.id}",
        passage.number,
        passage.heading,
        _lines(passage.text),
        max(first.at, 1),
        last.at + 1,
        step_overlay(picture, story.trace, [step.at for step in passage.steps], reasons=False),
        parts=[_step(picture, story, step, step.name, step.text) for step in passage.steps],
        opens=passage.part,
    )


def _step(picture: Picture, story: Story, step: ExplainedStep, heading: str, text: str) -> Frame:
    trace = story.trace
    return Frame(
        f"step-{step.id}",
        f"Step {step.id}",
        heading,
        _lines(text),
        max(step.at, 1),
        step.at + 1,
        step_overlay(picture, trace, [step.at]),
        step.uses,
        cases(picture, trace, step.at),
    )


def _lines(text: str) -> list[tuple[int, str]]:
    return [((len(line) - len(line.lstrip())) // 2, line.strip()) for line in text.split("\n")]


def _overlays(frames: list[Frame]) -> Iterator[str]:
    for frame in frames:
        yield frame.overlay
        yield from (case.overlay for case in frame.cases)
        yield from _overlays(frame.parts)


def _file(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
