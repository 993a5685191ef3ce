"""The names of the first-click rules and of the strategies."""

from .cells import Cell, neighbours

# Kernels know each name by its place in its list.
RULES = ("safe", "opening", "relocate", "unprotected")

# A run's record states its strategy's version. To change how a strategy guesses, raise its own, and no other's.
STRATEGY_VERSIONS = {
    "random": 1,
    "local": 1,
    "safest": 1,
    "safest-sheltered": 1,
    "interior-first": 1,
    "edges-first": 1,
    "informative": 1,
    "lookahead": 1,
    "deep": 1,
}
STRATEGIES = tuple(STRATEGY_VERSIONS)


def protected_cells(cell: Cell, shape: tuple[int, ...], rule: str) -> int:
    """How many cells the rule keeps clear of mines before they are dealt."""
    if rule == "opening":
        return 1 + len(neighbours(cell, shape))
    return 1 if rule == "safe" else 0
