"""A chart's data, read back from what is drawn, so that its file can't say anything else."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.figure import Figure

Point = dict[str, Any]  # Under some of the keys series, x, y, value, low and high.


def _series(artist: Any) -> str:
    """matplotlib makes up a label for an artist that has none; one that merely stays out of the legend is kept."""
    label = str(artist.get_label() or "")
    if label.startswith(("_child", "_container", "_nolegend")):
        return ""
    return label.removeprefix("_")


def _ends(errors: ErrorbarContainer | None, count: int) -> list[Point]:
    """Of each error bar, whichever way it runs."""
    if errors is None or not errors.lines[2]:
        return [{}] * count
    direction = 1 if errors.has_yerr else 0
    ends: list[Point] = []
    for segment in errors.lines[2][-1].get_segments():
        ends.append({"low": segment[0][direction], "high": segment[1][direction]} if len(segment) else {})
    return ends


def _bars(bars: BarContainer) -> Iterator[Point]:
    series = _series(bars) or (_series(bars[0]) if bars else "")  # A histogram labels its first bar.
    for bar, ends in zip(bars, _ends(bars.errorbar, len(bars)), strict=True):
        across, up = np.round(bar.get_center(), 12) + 0.0  # Not -4e-16, nor -0.
        if bars.orientation == "vertical":
            yield {"series": series, "x": across, "y": bar.get_height()} | ends
        else:
            yield {"series": series, "x": bar.get_width(), "y": up} | ends


def _marks_with_errors(errors: Any) -> Iterator[Point]:
    spots = errors.lines[0].get_xydata()
    for (x, y), ends in zip(spots, _ends(errors, len(spots)), strict=True):
        yield {"series": _series(errors), "x": x, "y": y} | ends


def _line(line: Any, axes: Axes) -> Iterator[Point]:
    """A line right across the axes has only the one coordinate."""
    spots = line.get_xydata()
    if line.get_transform() == axes.get_yaxis_transform(which="grid"):
        yield {"series": _series(line), "y": spots[0][1]}
    elif line.get_transform() == axes.get_xaxis_transform(which="grid"):
        yield {"series": _series(line), "x": spots[0][0]}
    else:
        yield from ({"series": _series(line), "x": x, "y": y} for x, y in spots)


def _band(band: PolyCollection) -> Iterator[Point]:
    for path in band.get_paths():
        across, up = np.transpose(np.asarray(path.vertices))
        for x in np.unique(across):
            yield {"series": _series(band), "x": x, "low": up[across == x].min(), "high": up[across == x].max()}


def _points(axes: Axes) -> Iterator[Point]:
    contained = set()
    for container in axes.containers:
        contained.update(container.get_children())
        if isinstance(container, BarContainer):
            yield from _bars(container)
        elif isinstance(container, ErrorbarContainer) and container.lines[0] is not None:
            yield from _marks_with_errors(container)
    for line in axes.lines:
        if line not in contained:
            yield from _line(line, axes)
    for collection in axes.collections:
        if isinstance(collection, PolyCollection):
            yield from _band(collection)
        elif isinstance(collection, PathCollection):
            yield from ({"series": _series(collection), "x": x, "y": y} for x, y in np.array(collection.get_offsets()))
    for image in axes.images:
        for (row, column), value in np.ma.ndenumerate(np.ma.asarray(image.get_array())):
            yield {"x": column, "y": row, "value": value}


def _names_along(axis: Any) -> dict[float, str]:
    """Where the ticks are words, they stand for the places around them."""
    places = axis.get_majorticklocs()
    labels = axis.get_major_formatter().format_ticks(places)
    are_words = any(letter.isalpha() or letter in "(+–" for label in labels if "$" not in label for letter in label)
    return dict(zip(places, labels, strict=True)) if are_words else {}


def _heading(axes: Axes, direction: str) -> str:
    """Panels that share an axis often label it only once."""
    sharing = getattr(axes, f"get_shared_{direction}_axes")().get_siblings(axes)
    labels = [getattr(each, f"get_{direction}label")() for each in [axes, *sharing]]
    return next(filter(None, labels), direction)


def _rows(axes: Axes, panel: str) -> Iterator[dict[str, Any]]:
    headings = {direction: _heading(axes, direction) for direction in "xy"}
    for image in axes.images:
        headings["value"] = image.colorbar.ax.get_ylabel() if image.colorbar else "value"
    names = {"x": _names_along(axes.xaxis), "y": _names_along(axes.yaxis)}
    joined: dict[tuple[str, float], Point] = {}  # A band belongs with the line of its name.
    points = []
    for point in _points(axes):
        key = point.get("series", ""), point.get("x", np.nan)
        if "y" not in point and "low" in point and key in joined:
            joined[key].update(point)
        else:
            joined[key] = point
            points.append(point)
    for point in points:
        for direction, by_place in names.items():
            if by_place and direction in point:
                point[direction] = by_place[min(by_place, key=lambda place: abs(place - point[direction]))]
        yield {"panel": panel, "series": ""} | {headings.get(key, key): value for key, value in point.items()}


def plotted_data(figure: Figure) -> list[dict[str, Any]]:
    """A row for each point, bar or cell of a map, under the axes' own labels."""
    panels = [axes for axes in figure.axes if axes.axison and axes.get_label() != "<colorbar>"]
    rows: list[dict[str, Any]] = []
    for number, axes in enumerate(panels, 1):
        rows += _rows(axes, panel=" ".join(axes.get_title().split()) or str(number))
    return rows
