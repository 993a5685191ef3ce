import _thread
import multiprocessing
import sys
import threading
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
from hypothesis import assume, given

import safeprobe as sp
from oracles import CHAIN, board, compiled_guess, ctrl_c_after, fitting_layouts, game_positions, perfect_play, positions
from safeprobe.advice.advise import _risk_sentence
from safeprobe.advice.ask_deep import deep_guess
from safeprobe.advice.reasons import strategy_reason
from safeprobe.game.layout import mines_nearby
from safeprobe.kernels.base.memory import Struct
from safeprobe.kernels.guess.guess_once import GuessMemory
from safeprobe.kernels.guess.knowledge import ALL_IDEAS, BY_COIN_TOSS, THIRD_MOVE

ADVISE = import_module("safeprobe.advice.advise")
ASK_DEEP = import_module("safeprobe.advice.ask_deep")

COIN_TOSS = "10x10x35\n2HHHH101H1\nHHHHH113H3\nHHHH333FFF" + "\nHHHHHHHHHH" * 7
MAYBE_TOSS = "7x7x12\n001FHHH\n1112HHH\nF101HHH\n3422HHH\nFFF2HHH\nHH3HHHH\nHHHHHHH"
FIRST_GUESS = "6x6x9\n1HHHHH" + "\nHHHHHH" * 5


def stuck_lattice(width, height, seed):
    """A number on every other cell of every other row, none of which settles its neighbours by itself."""
    rng = np.random.default_rng(seed)
    is_number = np.zeros((height, width), bool)
    is_number[::2, ::2] = True
    neighbour_counts = mines_nearby(np.ones_like(is_number))
    layout = np.zeros_like(is_number)
    redraw = ~is_number
    while redraw.any():
        layout[redraw] = (rng.random(layout.shape) < 0.45)[redraw]
        numbers = mines_nearby(layout)
        decisive = is_number & ((numbers == 0) | (numbers == neighbour_counts))
        redraw = (mines_nearby(decisive) > 0) & ~is_number
    return sp.Position(cells=np.where(is_number, numbers, sp.COVERED), mines=layout.sum())


def long_chains():
    """Easy to solve once, but `deep` would solve it again for each number that each of its cells could show."""
    cells = np.full((128, 128), sp.COVERED)
    cells[1::16, 1::2] = 2
    return sp.Position(cells=cells, mines=4000)


def sealed_pairs(count):
    """Diagonal pairs with one mine each, so walled in by flags that neither cell can show more than one number."""
    top = "F4HF" * count
    bottom = "FHFF" * count
    return sp.parse_position(f"{4 * count}x2x{6 * count}\n{top}\n{bottom}")


def by_cell(advice, column):
    return advice.candidates.set_index(["row", "column"])[column]


def guess_positions(of, trials):
    return [stall.position for _, stall in game_positions(of, trials) if stall.guess]


@given(positions(most_covered=8))
def test_win_chances_are_plain_minimax(position):
    wins, layouts = perfect_play(position)
    assume(any(wins.values()))
    advice = sp.advise(position)
    safe = sp.analyse(position).proved_safe
    assert advice.exact
    assert wins[advice.cell] == max(wins.values())
    assert (advice.source == "proof") == bool(safe) == (advice.cell in safe)
    chances = by_cell(advice, "win_chance").to_dict()
    assert chances == {cell: count / layouts for cell, count in wins.items() if count}
    assert next(iter(chances)) == advice.cell
    assert str(advice.cell) in advice.reason
    assert ("no probe can teach anything" in advice.reason) == (not safe and max(wins.values()) == 1)
    assert list(advice.candidates) == ["row", "column", "mine_chance", "win_chance", "score"]


def test_beyond_perfect_play_it_is_deep_and_the_scores_bear_out_the_reason():
    seen = set()
    large = [position for position in guess_positions(sp.EXPERT, 20) if len(position.covered) > 100]
    for position in [*large[:20], sp.parse_position(COIN_TOSS), sp.parse_position(FIRST_GUESS)]:
        advice = sp.advise(position)
        assert (advice.source, advice.exact) == ("strategy", False)
        assert advice.cell == compiled_guess(position, "deep", tie_stream=0)
        assert advice.candidates.win_chance.isna().all()
        assert 'stroke-width="3"' in advice._repr_html_()
        scores = by_cell(advice, "score")
        deeper = by_cell(advice, "deeper_score").dropna()
        assert scores.index[0] == advice.cell
        assert deeper.empty or deeper[advice.cell] == pytest.approx(deeper.max())
        favourite = compiled_guess(position, "deep", tie_stream=0, left_out=THIRD_MOVE)
        if "before any other" in advice.reason:
            seen.add("coin toss")
            assert deeper.empty
            continue
        assert scores[favourite] == pytest.approx(scores.max())
        if favourite == advice.cell:
            seen.add("merit")
            assert "finds it the most promising" in advice.reason
        else:
            seen.add("third move")
            assert f"finds {favourite} a little more promising" in advice.reason
    assert seen == {"coin toss", "merit", "third move"}


def test_a_cell_that_wins_by_the_third_move_keeps_its_own_score():
    advice = sp.advise(sp.parse_position(FIRST_GUESS))
    scores = by_cell(advice, "score")
    deeper = by_cell(advice, "deeper_score")
    assert advice.cell == (0, 2)
    assert "finds (0, 5) a little more promising, but prefers this after trying a third move" in advice.reason
    assert scores[0, 2] == pytest.approx(scores[2, 0])  # Its mirror image, which took no part in the third move.
    assert 0 < scores[0, 2] < scores[0, 5]
    assert 0 < deeper[0, 5] < deeper[0, 2]


def test_a_coin_toss_is_named_and_the_safer_cells_have_scores():
    advice = sp.advise(sp.parse_position(COIN_TOSS))
    assert advice.cell == (0, 8)
    assert "just one of (0, 8) and (1, 8) is a mine" in advice.reason
    assert "this coin toss can't be avoided" in advice.reason
    scores = by_cell(advice, "score")
    assert scores[0, 8] == pytest.approx(scores[1, 8])
    assert 0 < scores[by_cell(advice, "mine_chance").idxmin()] < 1


def test_whatever_is_called_unavoidable_is_so():
    """Where no probe can teach anything, `deep` looks for coin tosses even in positions small enough to check."""
    wordings = set()
    for position in guess_positions(board(6, 6, 9), 250):
        odds = sp.analyse(position)
        guess = deep_guess(odds)
        if guess.grounds != BY_COIN_TOSS or len(position.covered) > 8:
            continue
        reason = strategy_reason(position, guess.cell, guess)
        assert "can't be avoided" in reason
        assert ("in every layout" in reason) == (odds.fraction(guess.cell) != Fraction(1, 2))
        wordings.add("of a block" in reason)
        for layout in fitting_layouts(position):
            if layout[guess.cell]:
                twin = layout.copy()
                twin[tuple(np.transpose(guess.toss))] ^= True
                safe_in_both = ~layout & ~twin
                assert twin.sum() == layout.sum()
                assert np.array_equal(mines_nearby(twin)[safe_in_both], mines_nearby(layout)[safe_in_both])
    assert wordings == {True, False}


def test_a_toss_that_is_only_estimated_is_not_called_unavoidable():
    position = sp.parse_position(COIN_TOSS)
    mistaken = deep_guess(sp.analyse(position))._replace(toss=[(8, 8), (8, 9), (9, 8), (9, 9)])
    reason = strategy_reason(position, (9, 9), mistaken)
    assert "only by an estimate" in reason
    assert "can't be avoided" not in reason


def test_a_toss_that_may_never_come_is_told_as_such():
    position = sp.parse_position(MAYBE_TOSS)
    advice = sp.advise(position)
    assert sp.analyse(position).probability[advice.cell] < 0.45
    assert "in every layout with a mine there, just one of" in advice.reason


def test_where_no_number_can_teach_anything_the_score_is_safety():
    advice = sp.advise(sp.parse_position("HF" * 30, mines=40))
    assert (advice.source, advice.exact) == ("strategy", False)
    assert "finds no number that could teach anything" in advice.reason
    assert advice.candidates.score.tolist() == pytest.approx([2 / 3] * 30)


@pytest.mark.slow
def test_perfect_play_is_given_a_few_seconds_and_a_chain_is_named():
    advice = sp.advise(CHAIN)
    assert advice.source == "perfect play"
    assert advice.cell[0] == 1
    assert "593/1360" in advice.reason
    assert "chain of coin tosses" in advice.reason


def test_deep_says_when_it_goes_by_a_chain_or_a_region():
    longer = sp.Position(cells=np.vstack([CHAIN.cells, np.full((20, 8), sp.COVERED)]), mines=40)
    reason = sp.advise(longer).reason
    assert "the mines of a chain are either (1, 0), (1, 3) and (1, 6), or (1, 1), (1, 4) and (1, 7)" in reason
    assert "this coin toss can't be avoided" in reason
    walled = sp.advise(sp.parse_position([row + "F" + "H" * 30 for row in ("HHHHHH", "H1HH2H", "HHHHHH")], mines=26))
    assert "a small game of its own" in walled.reason
    assert by_cell(walled, "score").notna().any()


def test_deeps_own_search_counts_as_perfect_play(monkeypatch):
    teaching = sp.parse_position("4x2x2\n1HHH\nHHHH")
    expected = {position: sp.advise(position) for position in (teaching, sealed_pairs(2))}
    monkeypatch.setattr(ADVISE, "_EFFORT", ADVISE._EFFORT._replace(listing_steps=1, tree_steps=1))
    for position, searched in expected.items():
        advice = sp.advise(position)
        assert (advice.source, advice.exact) == ("perfect play", True)
        assert advice.reason.replace(str(advice.cell), "") == searched.reason.replace(str(searched.cell), "")
        assert advice.candidates.win_chance[0] == float(sp.optimal(position).fraction)


@pytest.mark.slow
def test_when_deep_gives_up_the_safest_cell_is_taken_and_said_to_be():
    advice = sp.advise(stuck_lattice(17, 17, seed=9))
    assert (advice.source, advice.exact) == ("strategy", False)
    assert "gives up" in advice.reason
    assert "promising" not in advice.reason
    table = advice.candidates
    assert table.mine_chance[0] == table.mine_chance.min()
    assert table.score.tolist() == (1 - table.mine_chance).tolist()


def test_suppositions_past_the_work_limit_are_owned_up_to(monkeypatch):
    position = sp.parse_position(FIRST_GUESS)
    assert "work limit" not in sp.advise(position).reason
    with monkeypatch.context() as patch:
        patch.setattr(ASK_DEEP, "PLAY_LIMIT", 2)
        assert "Some positions that it supposed were past the solver's work limit" in sp.advise(position).reason
    assert "work limit" not in sp.advise(position).reason


def test_nothing_is_left_over_from_earlier_calls(monkeypatch):
    def answers(text):
        advice = sp.advise(sp.parse_position(text))
        return advice.reason, advice.candidates.to_csv()

    fresh = {}
    for text in FIRST_GUESS, COIN_TOSS:
        monkeypatch.setattr(GuessMemory, "_idle", [])
        fresh[text] = answers(text)
    for text in FIRST_GUESS, COIN_TOSS, FIRST_GUESS:
        compiled_guess(sp.parse_position(text), "deep", tie_stream=5, left_out=ALL_IDEAS)
        assert answers(text) == fresh[text]


@pytest.mark.slow
def test_ctrl_c_stops_very_long_advice_and_spoils_nothing():
    easy = sp.parse_position(FIRST_GUESS)
    before = sp.advise(easy).candidates
    with pytest.raises(KeyboardInterrupt), ctrl_c_after(seconds=3):
        sp.advise(long_chains())
    with ctrl_c_after(seconds=300):  # Kernels take turns, so this would wait if the interrupted one ran on.
        after = sp.advise(easy).candidates
    assert after.equals(before)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Forking is safe only on Linux.")
def test_advice_is_given_in_a_forked_process():
    position = sp.parse_position(FIRST_GUESS)
    sp.advise(position)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(sp.advise, [position]).get(timeout=300).cell == (0, 2)


@pytest.mark.parametrize("question", ["exact", "reason", "candidates"])
def test_ctrl_c_stops_a_lazy_question_while_its_kernel_runs(question, monkeypatch):
    position = sp.parse_position("4x3x3\n01HH\n02HH\n01HH" if question == "exact" else COIN_TOSS)
    expected = str(getattr(sp.advise(position), question))
    advice = sp.advise(position)
    interrupted = threading.Event()
    finished = threading.Event()
    run = Struct.run.__func__

    def stalled_kernel(memory):
        _thread.interrupt_main()
        interrupted.wait(timeout=30)
        finished.set()

    with monkeypatch.context() as patch:
        patch.setattr(Struct, "run", classmethod(lambda kind, size, *_, **__: run(kind, size, stalled_kernel)))
        with pytest.raises(KeyboardInterrupt):
            getattr(advice, question)
    assert not finished.is_set()
    interrupted.set()
    assert str(getattr(advice, question)) == expected


def test_a_won_game_has_no_advice():
    with pytest.raises(ValueError, match="is won"):
        sp.advise(sp.parse_position("1H", mines=1))


@given(positions(most_covered=8))
def test_without_a_total_proofs_and_odds_are_brute_force(known):
    position = sp.Position(cells=known.cells, mines="unknown")
    density = Fraction(1, 5)
    layouts = [layout for total in range(known.cells.size + 1) for layout in fitting_layouts(known, total)]
    weights = [(density / (1 - density)) ** int(layout.sum()) for layout in layouts]
    odds = sp.analyse(position, density=0.2)
    bare = sp.analyse(position)
    for cell in position.covered:
        chance = sum(weight for weight, layout in zip(weights, layouts, strict=True) if layout[cell]) / sum(weights)
        assert odds.fraction(cell) == chance
        assert np.isclose(odds.probability[cell], float(chance))
        assert (cell in bare.proved_safe, cell in bare.proved_mines) == (chance == 0, chance == 1)
        assert (bare.explain(cell).logic in ("single", "subset", "complete")) == (chance in (0, 1))


def test_whatever_needs_the_total_says_so(tmp_path):
    position = sp.parse_position("1HH\nHHH", mines="unknown")
    odds = sp.analyse(position)
    for call in (
        lambda: odds.probability,
        lambda: odds.layout_count,
        lambda: odds.fraction((1, 1)),
        lambda: position.board,
        lambda: sp.optimal(position),
        lambda: sp.advise(position),
        lambda: sp.write_position(position, path=tmp_path / "a.mine"),
    ):
        with pytest.raises(ValueError, match="total number of mines"):
            call()
    assert "total unknown" in repr(odds)
    assert "<svg" in odds._repr_svg_()
    assert sp.advise(sp.parse_position("121\nHHH", mines="unknown")).candidates.mine_chance.tolist() == [0]
    for total in None, 5:
        with pytest.raises(ValueError, match="Don't guess.*mines='unknown'"):
            sp.analyse(sp.parse_position("1HH\nHHH", mines=total))


def test_risks_that_round_alike_are_not_given_as_two_figures():
    assert _risk_sentence(0.074, least=0.066).endswith("7%; the safest cell's is a little lower.")
    assert _risk_sentence(0.5, least=0.066).endswith("50%; the safest cell's is 7%.")
