"""A notebook's defaults are those in its parameters cell. What make is given takes their place."""

import ast
import contextlib
import copy
import re
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from study.settings import BOARD_PARAMETERS, CONDITIONS, PARAMETERS, board_in, checked, yes_or_no

from .sources import Source, tags_of

GIVEN_TAG = "injected-parameters"  # papermill's tag for such a cell.
_QUICK_TRIALS = 100_000  # At which the notebooks cap `trials`.
_LONGEST_VALUE = 40  # In a folder's name.


class Defaults(NamedTuple):
    names: list[str]
    values: dict[str, Any]  # Less any that needs another cell, or a function.


def _is_for_parameters(cell: Any) -> bool:
    return cell.cell_type == "code" and not {"parameters", GIVEN_TAG}.isdisjoint(tags_of(cell))


def defaults_of(source: Source) -> Defaults:
    code = "\n".join(cell.source for cell in source.notebook.cells if _is_for_parameters(cell))
    try:
        statements = ast.parse(TransformerManager().transform_cell(code)).body
    except SyntaxError as error:
        raise ValueError(f"The parameters cell of {source.name} has a fault: {error}.") from None
    names = []
    values: dict[str, Any] = {}
    for statement in statements:
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        assigned = [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
        names += assigned
        for name in assigned:
            values.pop(name, None)
        if statement.value:
            assignment = f"{' = '.join(map(ast.unparse, targets))} = {ast.unparse(statement.value)}"
            with contextlib.suppress(Exception):  # With no builtins, it can do sums and nothing else.
                exec(assignment, {"__builtins__": {}}, values)
    return Defaults(names, values)


def _plain(name: str, typed: Mapping[str, str], defaults: Mapping[str, Any]) -> Any:
    if name in PARAMETERS:
        return checked(name, {**defaults, **typed})
    if isinstance(defaults.get(name), str):
        return typed[name]
    try:
        value = ast.literal_eval(typed[name])
    except (ValueError, SyntaxError):
        value = typed[name]
    if isinstance(defaults.get(name), bool):
        return yes_or_no(name, value)
    if isinstance(defaults.get(name), int | float) and not isinstance(value, int | float):
        raise ValueError(f"{name} must be a number, as it is in its notebook, not {typed[name]!r}.")
    return value


def overrides_for(defaults: Defaults, typed: Mapping[str, str]) -> dict[str, Any]:
    """The plain values of those that the notebook takes, and doesn't have already."""
    overrides = {}
    for name in typed:
        if name in defaults.names:
            value = _plain(name, typed, defaults.values)
            if name not in defaults.values or value != defaults.values[name]:
                overrides[name] = value
    return overrides


def parameterized(notebook: Any, overrides: Mapping[str, Any]) -> Any:
    """A copy, with the values in a cell of their own after the parameters."""
    notebook = copy.deepcopy(notebook)
    if overrides:
        lines = ["# Given to make. These take the place of the values above."]
        lines += [f"{name} = {value!r}" for name, value in overrides.items()]
        cell = nbformat.v4.new_code_cell("\n".join(lines), id="given-to-make", metadata={"tags": [GIVEN_TAG]})
        if notebook.nbformat_minor < 5:
            del cell["id"]
        last = max(place for place, each in enumerate(notebook.cells) if _is_for_parameters(each))
        notebook.cells.insert(last + 1, cell)
    return notebook


def values_of_the_run(all_defaults: list[Defaults], typed: Mapping[str, str]) -> dict[str, Any]:
    """What a report is called by: the board, trials and seed of its first notebook, and all else that was given."""
    first: dict[str, Any] = {}
    for defaults in reversed(all_defaults):
        first |= defaults.values
    given = {name: _plain(name, typed, first) for name in typed}
    values = {name: first[name] for name in (*BOARD_PARAMETERS, "trials", "seed") if name in first}
    overridden = {name for defaults in all_defaults for name in overrides_for(defaults, typed)}
    imposed = [name for name in values if name in overridden and given[name] == values[name]]
    values |= given
    if imposed:  # Another notebook has other defaults, so this isn't the report that leaving them out gives.
        values["imposed"] = "+".join(imposed)
    if "trials" in values:
        values["trials"] = checked("trials", values)
        if values.pop("quick", False):
            values["trials"] = min(values["trials"], _QUICK_TRIALS)
    return values


def described(values: Mapping[str, Any]) -> str:
    parts = [str(board_in(values))]
    for name, value in values.items():
        if name == "trials":
            parts.append(f"{value:,} trials")
        elif name not in BOARD_PARAMETERS:
            parts.append(f"{name.replace('_', ' ')} {value}")
    return ", ".join(parts)


def folder_name(values: Mapping[str, Any]) -> str:
    board = board_in(values)
    parts = [f"{board.width}x{board.height}", str(board.mines)]
    for name, value in values.items():
        text = re.sub(r"[^\w.+-]+", "_", str(value)).strip("_")[:_LONGEST_VALUE]
        if name in CONDITIONS:
            parts.append(text)
        elif text != str(value):  # Another value may come to the same text.
            parts.append(f"{name}{text}_{zlib.crc32(str(value).encode()):08x}")
        elif name not in BOARD_PARAMETERS:
            parts.append(f"{name}{text}")
    return "-".join(parts)
