"""The notebooks, `study` and `publish` use the package as a reader would: by its public names alone."""

import ast
import sys

import nbformat
import pytest

import safeprobe as sp
from safeprobe import player
from study.settings import ROOT

FOLDER = ROOT / "notebooks"
INSIDERS = [FOLDER / "study" / "insides.py", FOLDER / "study" / "records.py", FOLDER / "publish" / "warm_up.py"]
FILES = sorted([*FOLDER.glob("*.ipynb"), *FOLDER.glob("study/**/*.py"), *FOLDER.glob("publish/**/*.py")])

PUBLIC = {"safeprobe", "safeprobe.__version__", "safeprobe.player"}
PUBLIC |= {f"safeprobe.{name}" for name in sp.__all__}
PUBLIC |= {f"safeprobe.player.{name}" for name in player.__all__}
MODULES = {"sp": "safeprobe", "safeprobe": "safeprobe", "player": "safeprobe.player"}
PUBLIC_IN_PYTHON = {"_asdict", "_replace", "_getframe"}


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


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_only_three_modules_use_inner_names(path):
    found = inner_uses(code_in(path))
    if path in INSIDERS:
        assert found
    else:
        assert found == []


def test_no_inner_name_is_passed_on_through_the_checks_of_the_insides():
    inner = {name.split(".")[-1] for name in inner_uses(code_in(INSIDERS[0]))}
    for path in FILES:
        taken = {name.split(".")[-1] for name in names_used(code_in(path)) if "insides." in name}
        assert not taken & inner, path.name


def test_no_notebook_imports_the_publisher():
    for path in FOLDER.glob("*.ipynb"):
        assert not any(name.startswith("publish") for name in names_used(code_in(path))), path.name


@pytest.mark.parametrize("path", sorted(FOLDER.glob("0[0-5]-*.ipynb")), ids=lambda path: path.name)
def test_the_study_itself_imports_only_what_the_wheel_and_jupyter_bring(path):
    allowed = {"safeprobe", "numpy", "pandas", "matplotlib", "IPython", *sys.stdlib_module_names}
    assert {name.split(".")[0] for name in names_used(code_in(path))} <= allowed
    assert ".style" not in code_in(path)  # pandas needs Jinja for that.
