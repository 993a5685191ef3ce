"""The notebooks' cells use the package as a reader would: by its public names alone."""

import ast
import sys

import nbformat
import pytest

import safeprobe as sp
from safeprobe import player
from study.settings import ROOT

FOLDER = ROOT / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("[0-9][0-9]-*.ipynb"))
TOOLS = {path.stem for path in (ROOT / "tools").iterdir()}

PUBLIC = {"safeprobe", "safeprobe.__version__", "safeprobe.player"}
PUBLIC |= {f"safeprobe.{name}" for name in sp.__all__}
PUBLIC |= {f"safeprobe.player.{name}" for name in player.__all__}
MODULES = {"sp": "safeprobe", "safeprobe": "safeprobe", "player": "safeprobe.player"}
PUBLIC_IN_PYTHON = {"_asdict", "_replace"}


def code_in(path):
    if path.suffix == ".py":
        return path.read_text("utf-8")
    cells = nbformat.read(path, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


def names_used(source):
    """In full: all that is imported, and all that is taken from the package's two modules after a dot."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in MODULES:
            yield f"{MODULES[ast.unparse(node.value)]}.{node.attr}"


def private_attributes(source):
    """Those of any object but `self`, since the source doesn't say which objects are the package's."""
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Attribute) or ast.unparse(node.value) == "self":
            continue
        is_private = node.attr.startswith("_") and not node.attr.endswith("__")
        if is_private and node.attr not in PUBLIC_IN_PYTHON:
            yield ast.unparse(node)


def inner_uses(source):
    of_the_package = {name for name in names_used(source) if name.startswith("safeprobe")}
    return sorted(of_the_package - PUBLIC) + list(private_attributes(source))


@pytest.mark.parametrize(
    "source",
    [
        "import safeprobe.game.board",
        "from safeprobe import kernels",
        "from safeprobe.game.board import Board",
        "from safeprobe.player import total_for",
        "sp.game.board.Board",
        "player._around",
        "sp.analyse(position)._chances",
    ],
)
def test_an_inner_name_is_noticed(source):
    assert inner_uses(source)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_cells_use_no_inner_names(path):
    assert inner_uses(code_in(path)) == []


def test_neither_the_notebooks_nor_study_import_the_tools():
    for path in [*NOTEBOOKS, *FOLDER.glob("study/**/*.py")]:
        assert not TOOLS & {name.split(".")[0] for name in names_used(code_in(path))}, path.name


@pytest.mark.parametrize("path", sorted(FOLDER.glob("0[0-5]-*.ipynb")), ids=lambda path: path.name)
def test_the_study_itself_imports_only_what_the_wheel_and_jupyter_bring(path):
    allowed = {"safeprobe", "numpy", "pandas", "matplotlib", "IPython", *sys.stdlib_module_names}
    assert {name.split(".")[0] for name in names_used(code_in(path))} <= allowed
    assert ".style" not in code_in(path)  # pandas needs Jinja for that.
