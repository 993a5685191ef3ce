from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import safeprobe as sp
from oracles import board, every_layout


def dealt_by_definition(of, cell, rule):
    for layout in every_layout(of):
        around = layout[max(cell[0] - 1, 0) : cell[0] + 2, max(cell[1] - 1, 0) : cell[1] + 2]
        if rule == "relocate" and layout[cell]:
            layout.flat[np.argmin(layout)], layout[cell] = True, False
        if not {"safe": layout[cell], "opening": around.any()}.get(rule):
            yield layout.tobytes()


@pytest.mark.parametrize("rule", sp.RULES)
@pytest.mark.parametrize("first_click", [(0, 0), (1, 2), (2, 3), "random"])
def test_layouts_are_as_the_rule_says(rule, first_click):
    of, expected = board(4, 3, 3), Counter()
    cells = list(np.ndindex(of.shape)) if first_click == "random" else [first_click]
    for cell in cells:
        layouts = list(dealt_by_definition(of, cell, rule))
        for layout in layouts:
            expected[cell, layout] += 1 / len(layouts) / len(cells)
    games = sp.deal(of, first_click=first_click, rule=rule, trials=100_000)
    seen = Counter(zip(map(tuple, games.first_clicks.tolist()), (x.tobytes() for x in games.layouts), strict=True))
    assert seen.keys() == expected.keys()
    assert (
        len(seen) == 1
        or chisquare([seen[key] for key in expected], [100_000 * p for p in expected.values()]).pvalue > 1e-5
    )


def test_a_large_board_has_no_stripes():
    layouts = sp.deal(board(128, 100, 2000), rule="unprotected", trials=500).layouts
    assert (layouts.sum(axis=(1, 2)) == 2000).all()
    assert chisquare(layouts.sum(axis=0).ravel()).pvalue > 1e-5


def test_a_game_depends_on_its_number_and_not_on_the_run():
    short, long = sp.deal(sp.BEGINNER, trials=37, workers=1), sp.deal(sp.BEGINNER, trials=3001, workers=3)
    assert np.array_equal(short.layouts, long.layouts[:37])
    assert np.array_equal(short.first_clicks, long.first_clicks[:37])
    assert not np.array_equal(short.layouts, sp.deal(sp.BEGINNER, trials=37, seed=1).layouts)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("corner", (0, 0)), ("edge", (0, 15)), ("Centre", (8, 15)), ("center", (8, 15)), ("3, 4", (3, 4))],
)
def test_a_named_click_is_its_cell(name, cell):
    named, given = (sp.deal(sp.EXPERT, first_click=click, trials=5) for click in (name, cell))
    assert named.first_clicks.tolist() == [list(cell)] * 5
    assert np.array_equal(named.layouts, given.layouts)
