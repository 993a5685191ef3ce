import numpy as np
import pytest
from hypothesis import given

import safeprobe as sp
from oracles import board, boards
from safeprobe.game.board import symmetries


@given(boards(most_cells=30, most_density=1))
def test_cells_alike_are_the_images_of_the_symmetries(of):
    for index, cell in enumerate(np.ndindex(of.shape)):
        assert of.cells_like(cell) == sorted({divmod(image, of.width) for image in symmetries(of)[:, index]})


def test_named_clicks_and_room_for_an_opening():
    crowded = board(5, 4, 15)
    assert [crowded.cell_of(name) for name in ("corner", "edge", "Center", "3, 1")] == [(0, 0), (0, 2), (2, 2), (3, 1)]
    assert [crowded.has_room(click, rule="opening") for click in ("corner", "edge", "random")] == [True, False, False]
    assert crowded.has_room("random", rule="safe")
    with pytest.raises(ValueError, match="can't be 'random'"):
        crowded.cell_of("random")


def test_a_mine_is_not_its_own_neighbour():
    assert sp.numbers_of([[1, 1, 0], [0, 0, 0]]).tolist() == [[1, 1, 1], [2, 2, 1]]
