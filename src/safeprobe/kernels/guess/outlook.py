"""How good a position is at a glance, and how good a probe is by the positions that it may lead to."""

from typing import NamedTuple

from ..base.jit import compiled, inlined, wide
from ..solver.frontier import CAN_BE_SAFE, UNDECIDED, Frontier, box_of, interior_size
from ..solver.view import UNSETTLED, SolverView
from ..solver.weights import chance_of, options_of
from .knowledge import (
    COSTS_BY_DENSITY,
    DEAD_CELLS,
    DIRECTIONS,
    TIE,
    Knowledge,
    chance_of_supposition,
    suppose_showing,
    take_back,
    unsettled_neighbours,
)

_LONE_PROBE_COST = 0.04  # One safe probe may lead nowhere;
_PROBE_DECAY = 0.8  # each further one shrinks that worry.
_STUCK_COST = 0.04
_NEXT_RISK_WEIGHT = 0.8
_SECOND_CHOICE_WEIGHT = 0.2
_TUNED_DENSITY = 0.2  # The two costs are right at this share of mines among the unsettled cells.
_LARGEST_SCALE = 1.5

NEGLIGIBLE = 0.002  # Numbers this unlikely are not solved,
TYPICAL_LOSS = 0.2  # but given a middling outlook, as are those past the solver's work limit.


class Moves(NamedTuple):
    """What a position offers."""

    safe_probes: int
    least_risk: float
    second_risk: float


@inlined
def is_dead(frontier: Frontier, cell: int) -> bool:
    """Can it show only one number? Then it and its neighbours nearly always hold a fixed number of mines.

    So we test whether the mines expected among them are whole, which is quick, and seldom so by coincidence.
    """
    view = frontier.position
    expected = chance_of(frontier, cell)
    for direction in range(DIRECTIONS):
        near = cell + view.offsets[direction]
        if view.state[near] != UNSETTLED:
            continue
        if box_of(frontier, near) < 0 and frontier.interior_options == UNDECIDED:
            return False
        expected += chance_of(frontier, near)
    return abs(expected - round(expected)) < TIE


@inlined
def _with_cells(moves: Moves, count: int, risk: float, options: int) -> Moves:
    """The moves, and so many more cells that are all alike."""
    safe_probes = moves.safe_probes
    if options == CAN_BE_SAFE:
        safe_probes += count
    runner_up = risk if count > 1 else max(moves.least_risk, risk)
    return Moves(safe_probes, min(moves.least_risk, risk), min(moves.second_risk, runner_up))


@inlined
def _interior_moves(frontier: Frontier) -> Moves:
    no_moves = Moves(safe_probes=0, least_risk=1.0, second_risk=1.0)
    count = interior_size(frontier)
    if count == 0:
        return no_moves
    return _with_cells(no_moves, count, frontier.interior_chance, frontier.interior_options)


@inlined
def _all_moves(frontier: Frontier) -> Moves:
    moves = _interior_moves(frontier)
    for box in range(frontier.box_count):
        moves = _with_cells(moves, frontier.box_size[box], frontier.box_chance[box], frontier.box_options[box])
    return moves


@inlined
def _living_moves(frontier: Frontier) -> Moves:
    """Without the dead cells: opening one leads nowhere."""
    moves = _interior_moves(frontier)
    for index in range(frontier.cell_count):
        cell = wide(frontier.cells[index])
        risk = chance_of(frontier, cell)
        options = options_of(frontier, cell)
        would_count = options == CAN_BE_SAFE or risk < moves.second_risk
        if would_count and not is_dead(frontier, cell):
            moves = _with_cells(moves, count=1, risk=risk, options=options)
    if moves.second_risk < 1 - TIE:
        return moves
    return Moves(moves.safe_probes, moves.least_risk, second_risk=moves.least_risk)  # There is no second choice.


@compiled
def moves_in(known: Knowledge, frontier: Frontier) -> Moves:
    """Of a solved position."""
    if known.ideas & DEAD_CELLS:
        return _living_moves(frontier)
    return _all_moves(frontier)


@inlined
def scale_costs(known: Knowledge, view: SolverView) -> None:
    """Being stuck costs the less, the sparser the mines."""
    known.cost_scale = 1.0
    if known.ideas & COSTS_BY_DENSITY:
        density = view.mines_left / view.unsettled
        known.cost_scale = min(_LARGEST_SCALE, (density / _TUNED_DENSITY) ** 2)


@inlined
def outlook(known: Knowledge, moves: Moves) -> float:
    """How good a position is, up to 1: by its safe probes, or else by its two safest guesses."""
    if moves.safe_probes:
        return 1 - known.cost_scale * _LONE_PROBE_COST * _PROBE_DECAY ** (moves.safe_probes - 1)
    if moves.least_risk > 1 - TIE:  # No risk is left that a choice could avoid.
        return 1.0
    next_risk = moves.least_risk + _SECOND_CHOICE_WEIGHT * (moves.second_risk - moves.least_risk)
    return (1 - known.cost_scale * _STUCK_COST) * (1 - _NEXT_RISK_WEIGHT * next_risk)


@compiled
def promise(known: Knowledge, frontier: Frontier, cell: int, safety: float, bar: float) -> float:
    """The outlook after probing a cell, summed over its numbers by their chances, which add up to `safety`.

    It is 0 once it can't pass the bar, or if the number is known already.
    """
    view = frontier.position
    hope = safety  # The promise, if every number not yet tried should have a perfect outlook.
    unseen = safety  # The chance of those numbers.
    for new_mines in range(unsettled_neighbours(view, cell) + 1):
        number = suppose_showing(view, cell, new_mines)
        chance = chance_of_supposition(known, frontier, with_odds=True)
        if chance > 0:
            hope -= chance * (1 - outlook(known, moves_in(known, frontier)))
            unseen -= chance
        take_back(view, cell, number)
        is_only_number = chance > safety * (1 - TIE)
        if is_only_number or hope <= bar:
            return 0.0
        if unseen < NEGLIGIBLE:
            break
    return hope - unseen * TYPICAL_LOSS


@inlined
def credit_for(known: Knowledge, cell: int) -> float:
    """The factor that makes a cell's promise into its merit."""
    return known.credited_safety[cell] / (1 - known.chance[cell])
