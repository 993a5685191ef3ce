"""Compile the kernels in two halves, one for each core, so that no two notebooks compile the same ones."""

import sys

import safeprobe as sp

_BOARD = sp.Board(width=3, height=3, mines=2)


def _playing() -> None:
    sp.estimate(_BOARD, logic="single", trials=1, workers=1)
    layout = sp.deal(_BOARD, first_click="centre", trials=1, workers=1).layouts[0]
    sp.solvable(layout, logic="single")
    played = sp.trace(layout, first_click="centre", strategy="safest")
    sp.optimal(played.stalls[0].position)


def _counting() -> None:
    sp.census(_BOARD, logic="single", method="layouts", workers=1)
    sp.censuses(_BOARD, workers=1)
    sp.optimal(_BOARD)
    sp.ceiling(_BOARD, trials=1, workers=1)


HALVES = {"playing": _playing, "counting": _counting}

if __name__ == "__main__":
    HALVES[sys.argv[1]]()
