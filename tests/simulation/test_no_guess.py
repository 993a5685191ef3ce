from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import safeprobe as sp
from oracles import board

FROM_A_CORNER = {"logic": "complete+count", "first_click": "corner"}


def test_every_solvable_layout_is_equally_likely():
    of = board(4, 4, 3)
    seen = Counter(layout.tobytes() for layout in sp.no_guess(of, count=10_000, **FROM_A_CORNER))
    assert len(seen) == sp.census(of, logic="complete+count").wins[0, 0]
    assert chisquare(list(seen.values())).pvalue > 1e-5


@pytest.mark.parametrize("workers", [1, 3])
def test_the_layouts_are_the_first_winners_dealt(workers):
    won = sp.outcomes(sp.EXPERT, trials=3000, **FROM_A_CORNER)
    dealt = sp.deal(sp.EXPERT, first_click="corner", trials=3000).layouts[won]
    assert np.array_equal(sp.no_guess(sp.EXPERT, count=len(dealt), workers=workers, **FROM_A_CORNER), dealt)


def test_it_gives_up_at_the_first_run_of_max_tries_discards():
    winners = np.flatnonzero(sp.outcomes(sp.EXPERT, trials=20_000, **FROM_A_CORNER))
    found = np.argmax(np.diff(winners, prepend=-1) > 90)
    with pytest.raises(sp.WorkLimitError, match=f"Only {found} of 900 .* {winners[found - 1] + 91:,} tries"):
        sp.no_guess(sp.EXPERT, count=900, max_tries=90, **FROM_A_CORNER)


def test_it_stops_where_nothing_is_solvable():
    with pytest.raises(sp.WorkLimitError, match="Only 0 of 1"):
        sp.no_guess(board(9, 9, 79), count=1, **FROM_A_CORNER)


@pytest.mark.parametrize(
    ("change", "named"),
    [({"first_click": "random"}, "random"), ({"rule": "relocate"}, "relocate"), ({"count": 0}, "count")],
)
def test_what_would_mislead_is_refused(change, named):
    with pytest.raises(ValueError, match=named):
        sp.no_guess(sp.BEGINNER, **{"count": 1} | FROM_A_CORNER | change)
