"""What a file calls its puzzle, its setter or its clues is never obeyed as markup."""

import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import stepsolver
from stepsolver.explain.english.words import printable
from stepsolver.explain.pictures import Picture
from tests.explain.pictures.reading import parsed

NAMES = [
    "</title></script><script>alert(1)</script><img src=x onerror=alert(1)>",
    "\"'><!-- &amp; ]]> {{ 7*7 }} {% raw %}",
    "**bold** _it_ `code` [link](page) ![picture](file) ~~gone~~ \\* #",
    "[bold red]rich[/] :smile:",
    "a\x1b[2J\x1b]0;title\x07b\x00c\x9b31m\u202ed\ufffe",
    "one\n\n# two\r```",
]


class Outline(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.words.append(data)


def named(name):
    puzzle = stepsolver.load("example/thermo")
    declarations = tuple(
        each.model_copy(update={"label": f"{name}{n}"})
        for n, each in enumerate(puzzle.declarations)
    )
    return puzzle.model_copy(update={"title": name, "setter": name, "declarations": declarations})


def rendered(name, layout):
    return stepsolver.walkthrough(named(name)).render(layout)


def heading(name):
    return printable(f"{name}, by {name}")


@pytest.mark.parametrize("name", NAMES)
def test_html(name):
    page = Outline(rendered(name, "html"))
    assert page.tags == Outline(rendered("plain", "html")).tags
    assert page.words.count(heading(name)) == 2


@pytest.mark.parametrize("name", NAMES)
def test_svg(name):
    root = parsed(Picture(named(name)).svg(legend=True, caption=name))
    assert root.find("svg/title").text == printable(name)
    assert {node.tag for node in root.iter()} <= {
        *("root", "svg", "title", "desc", "g", "rect", "path", "circle", "text")
    }


@pytest.mark.parametrize("name", NAMES)
def test_markdown(name):
    reader = MarkdownIt().enable("strikethrough")
    post = Outline(reader.render(rendered(name, "markdown")))
    assert post.tags == Outline(reader.render(rendered("plain", "markdown"))).tags
    assert post.words[0] == heading(name).strip()


@pytest.mark.parametrize("name", NAMES)
def test_terminal(name):
    text = rendered(name, "text")
    assert text.replace("\n", "").isprintable()
    assert re.sub(r"\s", "", text).startswith(heading(name).replace(" ", ""))
