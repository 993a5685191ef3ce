import functools
import itertools
from math import log2

import numpy as np
import pytest

import safeprobe as sp
from ideas import DEEP_IDEAS, score_deep
from oracles import CHAIN, board, fitting_layouts, game_positions
from oracles import compiled_guess as guess
from safeprobe.game.cells import neighbours
from safeprobe.game.layout import numbers_of
from safeprobe.kernels.guess.knowledge import ALL_IDEAS, CHAINS, REGIONS
from safeprobe.kernels.play.one_by_one import GameMemory
from safeprobe.player import View
from safeprobe.simulation.players import own_logic
from study.records import RECORD_GAMES, strategy_record


@functools.cache
def layouts_and_numbers(position):
    layouts = np.array(fitting_layouts(position))
    return layouts, np.array(list(map(numbers_of, layouts)))


def score_by_definition(position, strategy):
    layouts, numbers = layouts_and_numbers(position)
    shape = position.cells.shape
    chance = layouts.mean(axis=0)
    constraints = View.of(position).constraints()

    def rough(cell):
        mines_left = position.mines - (position.cells == sp.FLAGGED).sum()
        density = mines_left / len(position.covered)
        return max((mines / len(cells) for cells, mines in constraints if cell in cells), default=density)

    def information(cell):
        is_safe = ~layouts[:, *cell]
        _, counts = np.unique(numbers[is_safe, *cell], return_counts=True)
        entropy = -sum(share * log2(share) for share in counts / counts.sum())
        return (1 - chance[cell]) * entropy

    least = min(chance[cell] for cell in position.covered)
    return {
        "random": lambda cell: (0,),
        "local": lambda cell: (rough(cell),),
        "safest": lambda cell: (chance[cell],),
        "safest-sheltered": lambda cell: (chance[cell], len(set(neighbours(cell, shape)) & set(position.covered))),
        "interior-first": lambda cell: (any(cell in cells for cells, _ in constraints), chance[cell]),
        "edges-first": lambda cell: (len(neighbours(cell, shape)), chance[cell]),
        "informative": lambda cell: (chance[cell] > least + 0.05 + 1e-9, -information(cell)),
    }[strategy]


@pytest.fixture(scope="module")
def stuck():
    return [stall.position for _, stall in game_positions(board(5, 4, 4), 60, "safe") if stall.logic is None][:30]


@pytest.mark.parametrize("strategy", [name for name in sp.STRATEGIES if name not in ("lookahead", "deep")])
def test_guesses_are_as_defined_with_ties_at_random(strategy, stuck):
    for position in stuck:
        score = score_by_definition(position, strategy)
        scores = {cell: tuple(np.round(score(cell), 9)) for cell in position.covered}
        best = {cell for cell in scores if scores[cell] == min(scores.values())}
        assert {guess(position, strategy, stream) for stream in range(300)} == best


@pytest.mark.parametrize("strategy", [name for name in sp.STRATEGIES if own_logic(name) == "complete+count"])
def test_layouts_with_the_same_position_get_the_same_guess(strategy):
    guesses = {}
    for layout in sp.deal(board(7, 7, 8), first_click="corner", trials=600).layouts:
        stalls = sp.trace(layout, first_click="corner", strategy=strategy).stalls
        first = next((stall for stall in stalls if stall.guess), None)
        if first is not None:
            guesses.setdefault(first.position, []).append(first.guess)
    assert max(map(len, guesses.values())) > 100
    assert all(len(set(made)) == 1 for made in guesses.values())


@pytest.mark.parametrize("strategy", ["lookahead", "deep"])
def test_the_compiled_loop_plays_the_guesses_made_from_positions_alone(strategy):
    games = {"first_click": "corner", "trials": 1500}
    blind = sp.outcomes(sp.BEGINNER, strategy=lambda position: guess(position, strategy, tie_stream=0), **games)
    assert np.array_equal(blind, sp.outcomes(sp.BEGINNER, strategy=strategy, **games))


def test_a_strategy_wins_every_game_that_its_logic_does():
    for strategy in set(sp.STRATEGIES) - {"random"}:
        by_logic = sp.outcomes(sp.BEGINNER, logic=own_logic(strategy), trials=1000)
        guessing = sp.outcomes(sp.BEGINNER, strategy=strategy, trials=1000)
        assert not (by_logic & ~guessing).any()
        assert guessing.sum() > by_logic.sum()


def test_random_clicking_on_a_board_without_zeros():
    # From the middle of 3×3/6 no cell is a zero, so the two other safe cells must come first among the eight.
    e = sp.estimate(board(3, 3, 6), strategy="random", first_click="centre", trials=200_000)
    assert e.p == pytest.approx(1 / 28, abs=0.002)


@pytest.mark.parametrize("answer", [(0, 0), (99, 0), None])
def test_a_python_strategy_must_name_a_covered_cell(answer):
    with pytest.raises(ValueError, match="open or flagged|off the board|not a cell"):
        sp.estimate(sp.BEGINNER, strategy=lambda _: answer, first_click="corner", trials=50)


def test_lookahead_plays_endgames_perfectly(stuck):
    small = [position for position in stuck if sp.analyse(position).layout_count <= 300]
    assert len(small) > 10
    assert all(guess(position, "lookahead", tie_stream=0) in sp.optimal(position).cells for position in small)


@pytest.mark.parametrize("strategy", RECORD_GAMES)
def test_a_strategy_still_plays_the_first_games_of_its_records(strategy):
    for of in RECORD_GAMES[strategy]:
        run = strategy_record(strategy, of)
        again = sp.estimate(of, strategy=strategy, first_click="corner", trials=500, seed=run.seed)
        assert again.wins == run.history.set_index("trials").wins[500]


def test_the_book_changes_no_game(monkeypatch):
    def table(of, strategy):
        return sp.game_table(of, strategy=strategy, first_click="corner", trials=150, workers=1)

    players = list(itertools.product([board(12, 10, 24), board(10, 12, 24), board(12, 10, 20)], ["lookahead", "deep"]))
    fresh = []
    for player in players:
        monkeypatch.setattr(GameMemory, "_idle", [])
        fresh.append(table(*player))
    for player, expected in zip(players * 2, fresh * 2, strict=True):
        assert table(*player).equals(expected)


@pytest.mark.parametrize(("of", "lost"), [(board(7, 7, 3), 157), (board(9, 9, 2), 3)])
def test_deep_is_perfect_where_mines_are_very_few(of, lost):
    places = np.array(list(itertools.combinations(range(1, of.cells), of.mines)))
    layouts = np.zeros((len(places), of.cells), bool)
    np.put_along_axis(layouts, places, True, axis=1)
    won = sp.game_table(layouts.reshape(-1, *of.shape), strategy="deep", first_click="corner").won
    assert (~won).sum() == lost == (1 - sp.optimal(of, first_click="corner").fraction) * len(won)


def test_deep_guesses_a_chain_at_once():
    [(first, second)] = sp.analyse(CHAIN).chains
    assert guess(CHAIN, "deep", tie_stream=0) in first + second
    assert guess(CHAIN, "deep", tie_stream=0, left_out=CHAINS) not in first + second


def test_deep_plays_a_walled_off_region_perfectly():
    """The two numbers fix the region's mines. Beyond a wall of flags lies far too much to search."""
    mistakes_without = 0
    for first, second in (1, 1), (1, 2), (3, 1), (6, 2), (7, 5):
        rows = ["HHHHHH", f"H{first}HH{second}H", "HHHHHH"]
        best = sp.optimal(sp.parse_position(rows, mines=first + second)).cells
        whole = sp.parse_position([row + "F" + "H" * 20 for row in rows], mines=first + second + 3 + 15)
        assert guess(whole, "deep", tie_stream=0) in best
        mistakes_without += guess(whole, "deep", tie_stream=0, left_out=REGIONS) not in best
    assert mistakes_without


def test_deep_without_its_ideas_is_lookahead():
    stuck = [stall.position for _, stall in game_positions(sp.EXPERT, 40, "safe") if stall.guess]
    theirs = [guess(position, "lookahead", tie_stream=0) for position in stuck]
    assert [guess(position, "deep", tie_stream=0, left_out=ALL_IDEAS) for position in stuck] == theirs
    assert [guess(position, "deep", tie_stream=0) for position in stuck] != theirs


@pytest.mark.slow
def test_quiet_scores_have_the_mean_of_the_outcomes_and_less_noise():
    of = board(12, 10, 24)
    [found] = score_deep(of, [DEEP_IDEAS], trials=8000, seed=0)
    won = sp.outcomes(of, strategy="deep", first_click="corner", trials=8000)
    gaps = found - won
    standard_error = gaps.std() / len(gaps) ** 0.5
    assert abs(gaps.mean()) < 4 * standard_error
    assert found.std() < 0.6 * won.std()
