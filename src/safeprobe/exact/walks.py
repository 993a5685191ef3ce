"""The two walks over positions, and the boards that each can count."""

from math import comb
from typing import NamedTuple

from ..game.board import Board
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.masks import MASK_BITS
from ..kernels.count.six_counts import PACKED_BITS
from ..kernels.ways.memo import COUNT_BITS

MAX_POSITIONS = 10**12


class WalkKind(NamedTuple):
    logics: tuple[str, ...]  # Those that it counts for.
    count_bits: int
    memo_bytes: int  # Unless the caller says otherwise.
    step_cost: int  # In steps of the quicker walk.
    # The constants of its law:
    scale: float
    exponent: float

    def expected_positions(self, board: Board) -> float:
        """A law fitted to the walks of 9×9. Wide boards take a few times more; narrow or crowded ones far fewer."""
        return float((self.scale * comb(max(board.cells - 6, 0), board.mines)) ** self.exponent)


FULL_WALK = WalkKind(
    logics=("complete+count",), count_bits=COUNT_BITS, memo_bytes=1 << 30, step_cost=1, scale=4, exponent=0.735
)
# As its kernel orders them, and its records. A logic that is added to LOGICS is not walked.
_SIX_LOGICS = ("single", "single+count", "subset", "subset+count", "complete", "complete+count")
SIX_WALK = WalkKind(
    logics=_SIX_LOGICS, count_bits=PACKED_BITS, memo_bytes=3 << 30, step_cost=4, scale=0.33, exponent=0.84
)


def fits_a_mask(board: Board) -> bool:
    return board.cells + min(board.shape) <= MASK_BITS


def obstacle(board: Board, kind: WalkKind) -> ValueError | None:
    """Why this walk can't count the board, if it can't."""
    if not fits_a_mask(board):
        return ValueError(
            f"{board} is too large to be counted by positions, which needs (width + 1) × height to be at most "
            f"{MASK_BITS}, one way round or the other; use census with method='layouts', or estimate."
        )
    if comb(board.cells - 1, board.mines) >= 1 << kind.count_bits:
        return WorkLimitError(
            f"The counts for {board} could overflow their {kind.count_bits} bits; use estimate instead."
        )
    if kind.expected_positions(board) > MAX_POSITIONS:
        return WorkLimitError(
            f"{board} has about {kind.expected_positions(board):.0e} positions, too many for a census ever to finish "
            f"(the limit is {MAX_POSITIONS:.0e}); use estimate instead."
        )
    return None
