"""Any logic with any guess."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import safeprobe as sp
from oracles import board
from safeprobe import player

SMALL = board(6, 5, 6)
GAMES = {"first_click": "corner", "trials": 150, "seed": 7}
EVERY_LOGIC = ("none", *sp.LOGICS)


def first_covered(position):
    return position.covered[0]


def every_proof(position):
    odds = sp.analyse(position)
    return odds.proved_safe, odds.proved_mines


def deductions(view, logic):
    if logic != "none":
        return player.single(view.constraints()) or player.DEDUCE[logic](view.constraints(), view.total())
    zeros = {view.constraint(cell) for cell, number in view.numbers.items() if number == 0}
    return player.single(zeros)


def by_the_readable_player(layout, logic):
    """Whether `first_covered` wins, and its guesses."""
    numbers = sp.numbers_of(layout)
    view = player.View({(0, 0): numbers[0, 0]}, frozenset(), layout.shape, int(layout.sum()))
    guesses = 0
    while not view.won():
        move = deductions(view, logic)
        if not move:
            guess = first_covered(view.position())
            guesses += 1
            if layout[guess]:
                return False, guesses
            move = {guess: False}
        opened = {cell: numbers[cell] for cell, mine in move.items() if not mine}
        view = view._replace(numbers=view.numbers | opened, flags=view.flags | (move.keys() - opened.keys()))
    return True, guesses


@pytest.mark.parametrize("logic", EVERY_LOGIC)
def test_a_strategy_is_asked_just_when_the_logic_is_spent(logic):
    games = sp.deal(SMALL, **GAMES)
    expected = [by_the_readable_player(game.layout, logic) for game in games]
    how = {"logic": logic, "strategy": first_covered}
    table = sp.game_table(SMALL, **how, **GAMES)
    assert list(zip(table.won, table.guesses, strict=True)) == expected
    assert sp.outcomes(SMALL, **how, **GAMES).tolist() == table.won.tolist()
    traces = [sp.trace(game, **how) for game in games]
    assert [(t.won, sum(stall.guess is not None for stall in t.stalls)) for t in traces] == expected


@pytest.mark.parametrize("logic", sp.LOGICS)
def test_random_guesses_begin_where_the_logic_stops(logic):
    table = sp.game_table(SMALL, logic=logic, strategy="random", trials=3000)
    assert (table.guesses == 0).tolist() == sp.outcomes(SMALL, logic=logic, trials=3000).tolist()
    assert 0 < table.won[table.guesses > 0].mean() < 1


@pytest.mark.parametrize("strategy", ["random", first_covered])
def test_a_logic_of_ones_own_goes_with_a_strategy(strategy):
    ours = sp.game_table(SMALL, logic=every_proof, strategy=strategy, **GAMES)
    assert ours.equals(sp.game_table(SMALL, logic="complete+count", strategy=strategy, **GAMES))


@pytest.mark.parametrize("logic", sp.LOGICS)
def test_a_trace_stops_where_its_logic_does(logic):
    games = sp.deal(SMALL, **GAMES)
    table = sp.game_table(games, logic=logic)
    traces = [sp.trace(game, logic=logic) for game in games]
    assert [t.won for t in traces] == table.won.tolist()
    assert [(t.position.cells >= 0).sum() for t in traces] == table.opened.tolist()


@pytest.mark.parametrize(("strategy", "logic"), [("random", "none"), ("local", "single"), ("deep", "complete+count")])
def test_naming_a_strategys_own_logic_changes_nothing(strategy, logic, tmp_path):
    how = {"strategy": strategy, "record": tmp_path / "run.json"} | GAMES
    implied = sp.estimate(SMALL, **how)
    named = sp.estimate(SMALL, logic=logic, **how)
    assert named == implied == sp.estimate(SMALL, logic=logic, strategy=strategy, **GAMES)
    assert (implied.logic, named.logic) == (None, logic)
    assert f"logic {logic}, strategy {strategy}" in repr(named)
    [game] = sp.deal(SMALL, trials=1)
    assert sp.trace(game, strategy=strategy) == sp.trace(game, strategy=strategy, logic=logic)


def test_a_record_keeps_both_and_refuses_another_logic(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "samples" / "run-v1-logic-and-strategy.json", tmp_path)
    how = {"logic": "subset", "strategy": "random", "seed": 1}
    assert sp.read_record(path) == sp.estimate(SMALL, **how, trials=500)
    assert sp.estimate(SMALL, **how, trials=900, record=path) == sp.estimate(SMALL, **how, trials=900)
    assert json.loads(Path(path).read_text())["rows"][-1][0] == 900
    with pytest.raises(ValueError, match="is for logic subset, not single.*name another file"):
        sp.estimate(SMALL, **how | {"logic": "single"}, record=path)


@pytest.mark.parametrize(
    "call",
    [
        lambda **how: sp.estimate(SMALL, **how),
        lambda **how: sp.outcomes(SMALL, **how),
        lambda **how: sp.game_table(SMALL, **how),
        lambda **how: sp.replay(SMALL, game=0, **how),
        lambda **how: sp.trace(np.eye(3), **how),
    ],
)
@pytest.mark.parametrize(
    ("how", "named"),
    [
        ({"logic": "none"}, "needs a strategy"),
        ({"logic": "single", "strategy": "safest"}, "'safest' plays with the logic 'complete\\+count', not 'single'"),
        ({"logic": "none", "strategy": "local"}, "'single', not 'none'"),
        ({"logic": every_proof, "strategy": "deep"}, "not 'every_proof'"),
    ],
)
def test_a_pairing_that_cannot_play_says_why(call, how, named):
    with pytest.raises(ValueError, match=named):
        call(**how)
