"""Find a layout in code among some text: a game ID, a link, or MBF in hex."""

from urllib.parse import unquote

from ..game.layout import Game
from .game_ids import from_game_id, game_ids_in
from .inputs import decoded
from .links import from_link, links_in
from .mbf import from_mbf, mbf_in_hex


def holds_a_code(content: str | bytes) -> bool:
    """Is there a game ID or a link?"""
    text = unquote(decoded(content)).lower()
    return bool(game_ids_in(text) or links_in(text))


def from_code(text: str) -> Game | None:
    text = unquote(text).lower()
    game_ids = game_ids_in(text)
    links = links_in(text)
    found = len(game_ids) + len(links)
    if found > 1:
        raise ValueError(f"The input holds {found} game IDs or links; give one at a time.")
    if game_ids:
        return from_game_id(game_ids[0])
    if links:
        return from_link(links[0])
    content = mbf_in_hex(text)
    if content is not None:
        return Game(layout=from_mbf(content))
    return None
