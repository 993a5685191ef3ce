"""Controls for a reader without Python. Every frame is made here; `static/explore.js` only shows one at a time."""

import html
import json
import math
from typing import Any

import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_hex

import safeprobe as sp
from safeprobe.plot import as_a_map, basis_of


def _select(name: str, options: list[str], chosen: str) -> str:
    items = ""
    for option in options:
        selected = " selected" if option == chosen else ""
        items += f"<option{selected}>{html.escape(option)}</option>"
    return f'<label>{name.capitalize()} <select name="{name}" autocomplete="off">{items}</select></label>'


def _frame(keys: dict[str, str], content: str, *, shown: bool) -> str:
    attributes = "".join(f' data-{name}="{html.escape(value)}"' for name, value in keys.items())
    if not shown:
        attributes += " hidden"
    return f'<div class="frame"{attributes}>{content}</div>'


def _explorer(kind: str, controls: str, frames: list[str]) -> str:
    return (
        f'<div class="explorer {kind}">'
        f'<div class="controls">{controls}</div>'
        f'<div aria-live="polite">{"".join(frames)}</div>'
        "</div>"
    )


def _map(percents: list[list[float | None]]) -> str:
    """The percents come rounded to the one decimal place that is shown; to round again would change some."""
    values = [value for row in percents for value in row]
    known = [value for value in values if value is not None]
    low, high = min(known), max(known)

    def cell(value: float | None) -> str:
        if value is None:
            return "<span></span>"
        level = (value - low) / (high - low) if low < high else 0.0
        background = to_hex(colormaps["cividis"](level))
        lettering = "#fff" if level < 0.5 else "#000"
        return f'<span style="background:{background};color:{lettering}">{value:.1f}</span>'

    cells = "".join(cell(value) for value in values)
    return f'<div class="scrolls"><div class="map" style="--columns:{len(percents[0])}">{cells}</div></div>'


def maps_in(rates: pd.DataFrame) -> list[dict[str, Any]]:
    """From a table of `sp.rates`, a map for each logic under each rule."""
    maps = []
    for (logic, rule), rows in rates.groupby(["logic", "rule"], sort=False):
        first = rows.iloc[0]
        board = sp.Board(width=first.width, height=first.height, mines=first.mines)
        rounded = as_a_map(rows).round(1).tolist()
        percents = [[None if math.isnan(percent) else percent for percent in row] for row in rounded]
        basis = basis_of(rows, "a cell")
        caption = f"Games of {board} won without a guess, in percent: logic {logic}, rule {rule}; {basis}."
        maps.append({"logic": logic, "rule": rule, "caption": caption, "percents": percents})
    return maps


def map_switcher(maps: list[dict[str, Any]]) -> str:
    """It opens on the last logic, under the first rule."""
    names = "logic", "rule"
    chosen = {"logic": maps[-1]["logic"], "rule": maps[0]["rule"]}
    controls = ""
    for name in names:
        options = list(dict.fromkeys(each[name] for each in maps))
        controls += _select(name, options, chosen[name])
    frames = []
    for each in maps:
        keys = {name: each[name] for name in names}
        content = f"{_map(each['percents'])}<p>{html.escape(each['caption'])}</p>"
        frames.append(_frame(keys, content, shown=keys == chosen))
    return _explorer("switcher", controls, frames)


def game_stepper(games: list[dict[str, Any]], logic: str) -> str:
    names = [game["name"] for game in games]
    controls = _select("game", names, chosen=names[0])
    controls += _select("logic", list(sp.LOGICS), chosen=logic)
    controls += '<button type="button" name="back">Back</button>'
    controls += '<button type="button" name="next">Next step</button>'
    frames: list[str] = []
    for game in games:
        for step in game["steps"]:
            content = f'{step["picture"]}<p><b class="count">Step 1.</b> {html.escape(step["sentence"])}</p>'
            keys = {"game": game["name"], "ending": step["ending"], "next": json.dumps(step["next"])}
            is_first = not frames
            frames.append(_frame(keys, content, shown=is_first))
    return _explorer("stepper", controls, frames)
