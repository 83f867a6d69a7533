"""Reading a picture back as its viewer sees it."""

from xml.etree import ElementTree

from stepsolver.puzzle import Cell


def parsed(markup):
    """Fails unless the markup is well-formed XML."""
    root = ElementTree.fromstring(f"<root>{markup}</root>")
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def layer(root, name):
    return root.find(f".//g[@data-layer='{name}']")


def cell_at(node):
    return str(Cell(int(float(node.get("y")) // 100) + 1, int(float(node.get("x")) // 100) + 1))


def writing(node):
    """Each piece of text with the cell that it stands in."""
    return [(cell_at(text), text.text) for text in node.iter("text")]


def marked(root, name):
    """The writing of the marks of one class."""
    return {each for node in root.findall(f".//g[@class='{name}']") for each in writing(node)}
