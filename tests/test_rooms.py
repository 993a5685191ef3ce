import ast
from importlib.util import resolve_name
from pathlib import Path

import safeprobe

PACKAGE = Path(safeprobe.__file__).parent
KERNELS = {"kernels.base", "kernels.solver", "kernels.guess", "kernels.play", "kernels.count", "kernels.perfect"}
CONSTANTS = {"kernels.base.codes", "kernels.base.grid.MAX_SIDE", "kernels.base.limits"}
MAY_IMPORT = {
    "player": {"game"},
    "plot": {"game", "simulation"},
    "game": CONSTANTS,
    "running": {"game", *CONSTANTS},
    "simulation": {"game", "running", *KERNELS - {"kernels.count", "kernels.perfect"}},
    "exact": {"game", "running", "simulation", *KERNELS - {"kernels.perfect"}},
    "odds": {"game", "player", "kernels.count.memo", *KERNELS - {"kernels.play", "kernels.count"}},
    "perfect": {"game", "running", "odds", "simulation.series", "kernels.base", "kernels.solver", "kernels.perfect"},
    "formats": {"game", "running", "odds", "simulation", "exact", "perfect", *CONSTANTS},
    "kernels.base": set(),
    "kernels.solver": {"kernels.base"},
    "kernels.guess": {"kernels.base", "kernels.solver"},
    "kernels.play": {"kernels.base", "kernels.solver", "kernels.guess", "kernels.count.ways"},
    "kernels.count": {"kernels.base", "kernels.play"},
    "kernels.perfect": {"kernels.base", "kernels.count.ways", "kernels.count.memo"},
}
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


def test_every_room_imports_only_what_it_may():
    trespasses = []
    for path in MODULES:
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        [room] = [room for room in MAY_IMPORT if inside(name, room)]
        for imported in imported_by(path):
            ours = imported.split(".")[0] in ("safeprobe", "study", "publish")
            if ours and not any(inside(imported, allowed) for allowed in {room, *MAY_IMPORT[room]}):
                trespasses.append((name, imported))
    assert trespasses == []
