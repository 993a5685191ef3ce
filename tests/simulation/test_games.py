import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp

GUESSING = {"logic": "single", "strategy": "random"}


@pytest.fixture(scope="module")
def games():
    return sp.deal(sp.BEGINNER, trials=300, seed=2)


def test_games_have_a_length_and_an_index(games):
    assert len(games) == len(list(games)) == 300
    for index in 7, np.int64(7), -293:
        assert np.array_equal(games[index].layout, games.layouts[7])
        assert games[index].first_click == tuple(games.first_clicks[7])
    with pytest.raises(IndexError, match="no game 300 among 300 games"):
        games[300]
    for index in "7", 7.0, (1, 2), None:
        with pytest.raises(ValueError, match="as an index"):
            games[index]


@pytest.mark.parametrize("index", [slice(100, 200), slice(None, None, -3), [250, 3, 40], np.arange(300) % 7 == 0])
def test_some_of_the_games_are_played_as_among_all(games, index):
    whole = sp.game_table(games, **GUESSING)
    assert sp.game_table(games[index], **GUESSING).equals(whole.iloc[index])
    assert sp.game_table(games[index][1:], **GUESSING).equals(whole.iloc[index].iloc[1:])


def test_the_key_for_ties_is_a_field_and_the_seed_stands_in_for_it(games):
    dealt = sp.game_table(sp.BEGINNER, **GUESSING, trials=300, seed=2)
    rebuilt = sp.Games(games.layouts, games.first_clicks, tie_key=games.tie_key)
    assert sp.game_table(rebuilt, **GUESSING, seed=99).equals(dealt)
    keyless = sp.Games(games.layouts, games.first_clicks)
    assert not sp.game_table(keyless, **GUESSING, seed=0).equals(sp.game_table(keyless, **GUESSING, seed=1))
    for field, value in ("tie_key", -1), ("numbers", np.arange(5)):
        with pytest.raises(ValueError, match=field):
            sp.game_table(sp.Games(games.layouts, games.first_clicks, **{field: value}), **GUESSING)


def as_a_row(played):
    guesses = sum(stall.guess is not None for stall in played.stalls)
    return [*played.first_click, played.won, guesses, (played.position.cells >= 0).sum()]


def rows_of(table):
    return table[["row", "column", "won", "guesses", "opened"]].to_numpy().tolist()


@pytest.mark.parametrize("player", [GUESSING, *({"strategy": name} for name in sp.STRATEGIES)], ids=str)
def test_a_game_is_traced_as_a_table_plays_it(games, player):
    some = games[100:130]
    keyless = sp.Games(some.layouts, some.first_clicks)
    for these in some, keyless:
        traces = [sp.trace(game, **player, seed=5) for game in these]
        assert list(map(as_a_row, traces)) == rows_of(sp.game_table(these, **player, seed=5))
    for layout in some.layouts:
        assert [as_a_row(sp.trace(layout, **player, seed=5))] == rows_of(sp.game_table([layout], **player, seed=5))


def test_a_dealt_game_plays_the_same_wherever_it_goes(games):
    others = sp.deal(sp.BEGINNER, trials=300, seed=3)
    expected = rows_of(sp.game_table(games, **GUESSING))[::-1] + rows_of(sp.game_table(others, **GUESSING))
    mixed = [*map(sp.parse_layout, list(games)[::-1]), *pickle.loads(pickle.dumps(list(others)))]
    table = sp.game_table(mixed, **GUESSING, seed=99)
    assert rows_of(table) == expected
    assert table.index.tolist() == list(range(600))
    assert sp.trace(games[-1], **GUESSING) == sp.replay(sp.BEGINNER, game=299, **GUESSING, seed=2)


@pytest.mark.parametrize("holder", [list, tuple, pd.Series, lambda games: np.array(games, object)])
def test_any_collection_of_games_keeps_their_first_clicks(games, holder):
    table = sp.game_table(holder(list(games)), logic="single")
    assert np.array_equal(table[["row", "column"]], games.first_clicks)


def test_an_executor_is_sent_each_layout_once():
    class Weighing(ThreadPoolExecutor):
        sent = 0

        def submit(self, *task):
            self.sent += len(pickle.dumps(task))
            return super().submit(*task)

    many = sp.deal(sp.EXPERT, trials=3000)
    with Weighing(2) as pool:
        table = sp.game_table(many, **GUESSING, executor=pool)
    assert many.layouts.nbytes < pool.sent < 2 * many.layouts.nbytes
    assert table.equals(sp.game_table(many, **GUESSING, workers=1))
