"""Run a notebook through papermill, and cut from it whatever would differ between two runs."""

import ast
import json
import logging
import os
import re
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import nbformat
import papermill
import psutil
from nbclient.exceptions import DeadKernelError

from study.settings import CONDITIONS, DEFAULTS, refuse_unknown

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_NAMES = [*DEFAULTS, *CONDITIONS]
logging.getLogger("papermill").setLevel(logging.CRITICAL)  # It warns of the parameters that every notebook accepts.


def _literal(source: str) -> object:
    try:
        return ast.literal_eval(source)
    except (ValueError, SyntaxError):
        return source


def tweaks(source: Path, parameters: dict[str, Any]) -> dict[str, object]:
    """What the notebook's own parameters cell says, where that differs from these values."""
    try:
        declared = papermill.inspect_notebook(source)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{source.name} can't be read as a notebook ({error}); restore it.") from None
    try:
        refuse_unknown(declared, _NAMES)
    except ValueError as error:
        raise ValueError(f"In {source.name}: {error}") from None
    said = {name: _literal(about["default"]) for name, about in declared.items()}
    return {name: value for name, value in said.items() if value != parameters.get(name, value)}


def _stating(source: str, parameters: dict[str, Any]) -> str:
    """The parameters cell, with the values that the run used."""

    def stated(line: re.Match[str]) -> str:
        value = parameters.get(line[1], _literal(line[2]))
        return line[0] if value == _literal(line[2]) else f"{line[1]} = {repr(value).replace(chr(39), chr(34))}"

    return re.sub(r"(?m)^(\w+) *= *([^#\n]*[^#\s])", stated, source)


def _tidy(notebook: Any, parameters: dict[str, Any]) -> None:
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    # Left in, papermill's cell would override whatever a reader types into ours.
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in cell.metadata.get("tags", [])]
    count = 0
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        folded = {"jupyter": {"source_hidden": True}} if "hide-input" in tags else {}
        cell.metadata = nbformat.from_dict({"tags": tags, **folded} if tags else {})
        if "parameters" in tags:
            cell.source = _stating(cell.source, parameters)
        if cell.cell_type == "code":
            # Warnings name paths on the machine that ran them, so they go to the terminal instead.
            warnings = [output for output in cell.outputs if output.get("name") == "stderr"]
            sys.stderr.writelines(output.text for output in warnings)
            cell.outputs = [output for output in cell.outputs if output not in warnings and output.get("data", True)]
            count += 1
            for counted in cell, *(output for output in cell.outputs if "execution_count" in output):
                counted.execution_count = count


def execute(source: Path, target: Path, parameters: dict[str, Any]) -> None:
    refuse_unknown(parameters, _NAMES)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        # Our own kernel, first on the path: a "python3" installed elsewhere could be any interpreter.
        spec = Path(folder, "kernels", "safeprobe", "kernel.json")
        spec.parent.mkdir(parents=True)
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
        spec.write_text(json.dumps(KERNEL | {"argv": command}))
        os.environ |= {"JUPYTER_PATH": folder, "IPYTHONDIR": folder, "MATPLOTLIBRC": folder}
        given = {name: "{}, {}".format(*v) if isinstance(v, tuple) else v for name, v in parameters.items()}
        try:
            notebook = papermill.execute_notebook(
                source, None, given, kernel_name="safeprobe", cwd=Path(__file__).parents[1], progress_bar=False
            )
        except papermill.PapermillExecutionError as error:
            cell = error.source.strip().splitlines()[0]
            raise ValueError(
                f"{source.name} failed in the cell that starts {cell!r}: {error.ename}: {error.evalue}"
            ) from None
        except DeadKernelError:
            raise ValueError(f"The kernel of {source.name} died, perhaps for want of memory.") from None
    _tidy(notebook, parameters)
    nbformat.write(notebook, target)


def _end_with_the_build() -> None:
    """The build holds our input open, so it closes however the build ends."""
    os.read(0, 1)
    for kernel in psutil.Process().children(recursive=True):
        kernel.kill()
    os._exit(1)


def main() -> None:
    """A failure is left as a sentence in a file, for the build to tell."""
    threading.Thread(target=_end_with_the_build, daemon=True).start()
    source, target = map(Path, sys.argv[1:3])
    try:
        execute(source, target, ast.literal_eval(sys.argv[3]))
    except ValueError as error:
        target.with_suffix(".error").write_text(str(error), "utf-8")
        sys.exit(1)


if __name__ == "__main__":
    main()
