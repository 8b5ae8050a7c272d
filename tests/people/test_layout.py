from itertools import combinations, product
from random import Random

import pytest

from people.web.geometry import Box, text_width, wrapped
from people.web.graph import MAX_BETWEEN_TWO, MAX_FACES, MAX_FACTIONS, MAX_LINES
from people.web.layout import Link, layout


def any_web(seed):
    luck = Random(seed)
    faces = luck.randint(2, MAX_FACES + MAX_FACTIONS)
    cuts = sorted(luck.sample(range(1, faces), luck.randint(0, min(6, faces - 1))))
    groups = tuple(tuple(range(*each)) for each in zip([0, *cuts], [*cuts, faces], strict=True))
    pairs = list(combinations(range(faces), 2)) * MAX_BETWEEN_TWO
    chosen = luck.sample(pairs, min(len(pairs), MAX_LINES, luck.randint(1, 2 * faces)))
    return {
        "groups": groups,
        "titles": tuple((luck.randint(40, 170), 18) for _ in groups),
        "names": tuple((luck.randint(30, 164), luck.choice([20, 20, 40])) for _ in range(faces)),
        "links": tuple(
            Link(*luck.sample(pair, 2), (luck.randint(50, 143), luck.choice([28, 28, 46])))
            for pair in chosen
        ),
    }


@pytest.mark.parametrize("seed", range(20))
def test_nothing_covers_anything_and_every_line_is_drawn(seed):
    web = any_web(seed)
    placing, covered, headings, routes = layout(**web)
    labels = [route.label for route in routes if route]
    assert len(labels) == len(web["links"])
    assert not any(a.overlaps(b) for a, b in combinations([*labels, *covered], 2))
    assert not any(a.overlaps(b) for a, b in combinations(placing.regions, 2))
    assert all(map(Box(-1, -1, placing.width, placing.height).encloses, [*labels, *covered]))
    assert all(map(Box.encloses, placing.regions, headings))
    for region, group in zip(placing.regions, web["groups"], strict=True):
        assert all(region.holds(placing.spots[face]) for face in group)
    for route, link in zip(routes, web["links"], strict=True):
        assert any(map(route.label.holds, route.curve.points(apart=5)))
        for tip, face in ((route.curve.start, link.source), (route.curve.end, link.target)):
            nearest = min(placing.spots, key=lambda each: abs(placing.spots[each] + 15j - tip))
            assert nearest == face


def test_the_same_web_is_laid_out_the_same():
    assert layout.__wrapped__(**any_web(3)) == layout.__wrapped__(**any_web(3))


@pytest.mark.parametrize(
    ("text", "width"),
    list(product(["x" * 80, "a b " * 20, "塩" * 30, "Wm. of the West Wall"], [60, 160])),
)
def test_wrapped_text_keeps_to_its_width(text, width):
    lines = wrapped(text, 14, width)
    assert 1 <= len(lines) <= 2
    assert all(text_width(line, 14) <= width for line in lines)
