"""Look again at one game of a run."""

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import LARGEST, whole_number
from .deal import dealt
from .players import AnyLogic, Player, Strategy
from .series import Series
from .trace import Trace, traced


def replay(
    board: Board,
    *,
    game: int,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick = "random",
    rule: str = "safe",
    seed: int = 0,
) -> Trace:
    """The very game, with the very guesses, that `outcomes` and `game_table` have at this index."""
    series = Series.checked(board, first_click, rule, seed)
    player = Player.checked(logic, strategy)
    number = whole_number("game", game, least=0, most=LARGEST - 1)
    return traced(dealt(series, range(number, number + 1)), player)
