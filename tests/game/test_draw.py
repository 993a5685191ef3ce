from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import safeprobe as sp
from oracles import board

LAYOUT = np.array([[0, 0, 1], [0, 0, 0]], bool)
POSITION = sp.parse_position(["01H", "01H"], mines=1)


def elements(drawing, tag):
    return ElementTree.fromstring(drawing.svg).findall(".//{http://www.w3.org/2000/svg}" + tag)


def cell_at(x, y):
    return tuple(int(float(pixel) - sp.Drawing.margin) // sp.Drawing.cell_size for pixel in (y, x))


def texts(drawing):
    return {cell_at(text.get("x"), text.get("y")): text.text for text in elements(drawing, "text")}


def dots(drawing):
    return [cell_at(dot.get("cx"), dot.get("cy")) for dot in elements(drawing, "circle")]


def marks(drawing, rounded):
    outlines = [square for square in elements(drawing, "rect") if square.get("fill") == "none"]
    return [cell_at(square.get("x"), square.get("y")) for square in outlines if ("rx" in square.attrib) == rounded]


def test_a_layout_shows_its_mines_and_its_numbers():
    drawing = sp.draw(LAYOUT.tolist())
    assert dots(drawing) == [(0, 2)]
    assert [cell for cell, text in texts(drawing).items() if min(cell) >= 0 and text == "1"] == [(0, 1), (1, 1), (1, 2)]
    assert marks(sp.draw(sp.Game(layout=LAYOUT, first_click=(1, 0))), rounded=False) == [(1, 0)]


def test_a_position_takes_mines_odds_and_marks_together():
    chances = sp.analyse(POSITION).probability
    drawing = sp.draw(POSITION, layout=LAYOUT, chances=chances, rings=np.array([[0, 1]]), frames={(1, 2)})
    assert dots(drawing) == [(0, 2)]
    assert texts(drawing)[1, 2] == "50"
    assert (marks(drawing, rounded=True), marks(drawing, rounded=False)) == ([(0, 1)], [(1, 2)])
    assert dots(sp.draw(POSITION)) == []


def test_a_census_shows_each_rate_with_its_conditions():
    census = sp.census(board(4, 3, 2), logic="subset")
    drawing = sp.draw(census)
    for cell in np.ndindex(3, 4):
        assert float(texts(drawing)[cell]) == pytest.approx(100 * census.fraction(cell), abs=0.05)
    assert "4×3/2, logic subset, rule safe" in " ".join(text.text for text in elements(drawing, "text"))


@pytest.mark.parametrize(
    ("how", "ending"),
    [
        ({}, "Stuck."),
        ({"first_click": (0, 2)}, "Lost on the first click."),
        ({"strategy": lambda _: (0, 2)}, "Lost at (0, 2)."),
        ({"strategy": lambda _: (1, 2)}, "Won."),
    ],
)
def test_a_trace_says_how_it_ended(how, ending):
    played = sp.trace(LAYOUT, **{"first_click": "corner"} | how)
    assert ending in sp.draw(played).svg
    assert marks(sp.draw(played), rounded=False) == [stall.guess for stall in played.stalls if stall.guess]


def test_things_show_themselves_in_a_notebook_and_keep_their_text_as_text():
    def logic(position):
        return [(1, 2)], []

    logic.__name__ = "<b>&"
    played = sp.trace(LAYOUT, first_click="corner", logic=logic)
    census = sp.census(board(3, 2, 1), logic="single")
    for thing in sp.Game(layout=LAYOUT), played, played.stalls[0], census, sp.draw(LAYOUT), POSITION:
        shown, _ = DisplayFormatter().format(thing)
        assert shown["image/svg+xml"] == sp.draw(thing).svg
    assert any("<b>&" in text.text for text in elements(sp.draw(played.stalls[0]), "text"))


@pytest.mark.parametrize(
    ("how", "named"),
    [
        ({"layout": np.eye(3)}, r"layout= has the shape \(3, 3\)"),
        ({"chances": np.full((2, 3), 50)}, "from 0 to 1.*50"),
        ({"chances": "high"}, "chances= takes rows of numbers"),
        ({"frames": (0, 1)}, r"frames= takes a list of cells"),
        ({"rings": [(2, 0)]}, "off the board"),
    ],
)
def test_bad_marks_are_named(how, named):
    with pytest.raises(ValueError, match=named):
        sp.draw(POSITION, **how)


@pytest.mark.parametrize("thing", ["01H", sp.BEGINNER, sp.Games(LAYOUT[None], [[0, 0]]), POSITION.cells])
def test_what_cannot_be_drawn_says_what_can(thing):
    with pytest.raises(ValueError, match="draw takes a layout"):
        sp.draw(thing)


def test_a_caption_stays_text():
    picture = ElementTree.fromstring(sp.draw([[0, 1]], caption='<b> & "so"').svg)
    assert '<b> & "so"' in picture.itertext() and '<b> & "so"' in picture.get("aria-label")
