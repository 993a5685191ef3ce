import ast
from importlib.util import resolve_name
from pathlib import Path

import safeprobe
from study.settings import ROOT

PACKAGE = Path(safeprobe.__file__).parent
CONSTANTS = {"kernels.base.codes", "kernels.base.grid.MAX_SIDE", "kernels.base.limits"}
# In an order in which a room needs only those before it.
MAY_IMPORT = {
    "kernels.base": set(),
    "kernels.ways": {"kernels.base"},
    "kernels.solver": {"kernels.base"},
    "kernels.guess": {"kernels.base", "kernels.solver"},
    "kernels.play": {"kernels.base", "kernels.ways", "kernels.solver", "kernels.guess"},
    "kernels.count": {"kernels.base", "kernels.ways", "kernels.play"},
    "kernels.perfect": {"kernels.base", "kernels.ways"},
    "game": CONSTANTS,
    "player": {"game"},
    "running": {"game", "kernels.base"},
    "odds": {"game", "player", "kernels.base", "kernels.solver"},
    "simulation": {"game", "running", "odds", "kernels.base", "kernels.solver", "kernels.guess", "kernels.play"},
    "exact": {"game", "running", "simulation", "kernels.base", "kernels.ways", "kernels.count"},
    "perfect": {
        "game",
        "running",
        "simulation",
        "odds",
        "kernels.base",
        "kernels.ways",
        "kernels.solver",
        "kernels.perfect",
    },
    "advice": {"game", "running", "odds", "perfect", "kernels.base", "kernels.solver", "kernels.guess"},
    "formats": {"game", "odds.solver", "odds.contradictions"},
    "plot": {"game", "simulation"},
    "stored": {"game", "running", "simulation", "exact", "perfect"},
}
TOOLS = [path.stem for path in (ROOT / "tools").iterdir()]
MODULES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py", PACKAGE / "kernels" / "__init__.py"})


def imported_by(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def inside(name, room):
    return f"{name}.".startswith(f"safeprobe.{room}.")


def test_the_rooms_form_no_circle():
    rooms = list(MAY_IMPORT)
    for place, room in enumerate(rooms):
        for allowed in MAY_IMPORT[room]:
            assert any(inside(f"safeprobe.{allowed}", earlier) for earlier in rooms[:place]), (room, allowed)


def test_every_room_imports_only_what_it_may():
    trespasses = []
    for path in MODULES:
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        [room] = [room for room in MAY_IMPORT if inside(name, room)]
        for imported in imported_by(path):
            ours = imported.split(".")[0] in ("safeprobe", "study", *TOOLS)
            if ours and not any(inside(imported, allowed) for allowed in {room, *MAY_IMPORT[room]}):
                trespasses.append((name, imported))
    assert trespasses == []
