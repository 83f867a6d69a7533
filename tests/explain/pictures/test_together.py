import stepsolver
from stepsolver.explain.pictures import Picture
from tests.classics import with_rules
from tests.explain.pictures.reading import layer, parsed

GROUPS = [
    "unique "
    + "-".join(f"r{row + down}c{col + right}" for down in (0, 3, 6) for right in (0, 3, 6))
    for row in (1, 2, 3)
    for col in (1, 2, 3)
]


def labels_and_legend(*rules):
    picture = Picture(stepsolver.loads(with_rules(*rules)))
    labels = [text.text for text in layer(parsed(picture.svg()), "labels").iter("text")]
    return labels, [entry.text.partition(":")[0] for entry in picture.legend]


def test_disjoint_groups_are_named_and_not_drawn_unless_some_are_missing():
    assert labels_and_legend(*GROUPS) == ([], ["disjoint groups"])
    labels, legend = labels_and_legend(*GROUPS[1:])
    assert (len(labels), legend) == (72, ["extra region"])


def test_a_cloned_shape_has_one_letter_on_each_copy():
    shape = ["clone r1c1-r5c5", "clone r5c6-r1c2", "clone r2c2-r6c6"]
    assert labels_and_legend(*shape, "clone r2c1-r9c9") == (["=a", "=a", "=b", "=b"], ["clones"])
