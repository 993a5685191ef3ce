"""Each released seed keeps its games and its guesses. This is also the check that runs on the oldest numba."""

import hashlib
from pathlib import Path

import safeprobe as sp


def results():
    games = {"trials": 2000, "seed": 2}
    for rule in sp.RULES:
        yield f"deal {rule}", sp.deal(sp.EXPERT, rule=rule, **games).layouts.tobytes()
    for logic in sp.LOGICS:
        yield logic, sp.outcomes(sp.INTERMEDIATE, logic=logic, **games).tobytes()
        yield f"census {logic}", sp.census(sp.Board(width=5, height=4, mines=4), logic=logic).wins.tolist()
    for strategy in sp.STRATEGIES:
        yield strategy, sp.outcomes(sp.BEGINNER, strategy=strategy, **games).tobytes()
    layouts = sp.deal(sp.Board(width=6, height=5, mines=6), first_click="corner", trials=40).layouts
    for strategy in sp.STRATEGIES:
        traces = [sp.trace(layout, first_click="corner", strategy=strategy, seed=1) for layout in layouts]
        yield f"trace {strategy}", [(played.stalls, played.won) for played in traces]
    yield "deep on Expert", sp.outcomes(sp.EXPERT, strategy="deep", trials=300).tobytes()
    position = sp.parse_position("0HHHHH\nHHHHHH\nHH3H2H\nHHHHHF", mines=7)
    yield "deal from a position", sp.deal(position, **games).layouts.tobytes()
    yield "safest from a position", sp.outcomes(position, strategy="safest", **games).tobytes()
    yield "optimal", sp.optimal(sp.parse_position("HHHH\nH2HH\nHHHH", mines=3)).fraction


def digests():
    return [f"{hashlib.sha256(repr(result).encode()).hexdigest()[:16]} {name}" for name, result in results()]


def test_released_seeds_keep_their_games_and_guesses():
    released = (Path(__file__).parent / "samples" / "seeds.txt").read_text().splitlines()
    assert set(released) - set(digests()) == set()
