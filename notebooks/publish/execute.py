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
from traitlets.config import Config

from study.checks import refuse_unknown
from study.settings import PARAMETERS, REPORT_VARIABLE

from .harvest import NAME_KEYS, harvest

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_ASSIGNMENT = re.compile(r"(?m)^(?P<name>\w+) *= *(?P<value>[^#\n]*[^#\s])")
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
        refuse_unknown(declared, PARAMETERS)
    except ValueError as error:
        raise ValueError(f"In {source.name}: {error}") from None
    said = {name: _literal(about["default"]) for name, about in declared.items()}
    return {name: value for name, value in said.items() if name in parameters and value != parameters[name]}


def _stating(source: str, parameters: dict[str, Any]) -> str:
    """The parameters cell, with the values that the run used."""

    def restated(assignment: re.Match[str]) -> str:
        name = assignment["name"]
        if name not in parameters or parameters[name] == _literal(assignment["value"]):
            return assignment.group()
        value = repr(parameters[name]).replace("'", '"')
        return f"{name} = {value}"

    return _ASSIGNMENT.sub(restated, source)


def _tidy_metadata(cell: Any) -> None:
    tags = cell.metadata.get("tags", [])
    metadata = {key: cell.metadata[key] for key in NAME_KEYS if key in cell.metadata}
    if tags:
        metadata["tags"] = tags
    if "hide-input" in tags:
        metadata["jupyter"] = {"source_hidden": True}
    cell.metadata = nbformat.from_dict(metadata)


def _tidy_outputs(cell: Any, count: int) -> None:
    kept: list[Any] = []
    for output in cell.outputs:
        if "execution_count" in output:
            output.execution_count = count
        if output.get("name") == "stderr":
            sys.stderr.write(output.text)  # Warnings name paths on the machine that ran them.
        elif output.get("name") == "stdout" and kept and kept[-1].get("name") == "stdout":
            kept[-1].text += output.text  # Where printed text is cut depends on the clock.
        elif output.get("data") != {}:  # A progress bar leaves an empty output behind.
            kept.append(output)
    cell.outputs = kept
    cell.execution_count = count


def _tidy(notebook: Any, parameters: dict[str, Any]) -> None:
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    # Left in, papermill's cell would override whatever a reader types into ours.
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in cell.metadata.get("tags", [])]
    for cell in notebook.cells:
        _tidy_metadata(cell)
        if "parameters" in cell.metadata.get("tags", []):
            cell.source = _stating(cell.source, parameters)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells, start=1):
        _tidy_outputs(cell, count)


def _use_our_own_kernel(folder: str) -> None:
    """First on the path, with no user's settings: a "python3" installed elsewhere could be any interpreter."""
    spec = Path(folder, "kernels", "safeprobe", "kernel.json")
    spec.parent.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
    command.append("--ext=publish.capture")
    spec.write_text(json.dumps(KERNEL | {"argv": command}))
    os.environ |= {"JUPYTER_PATH": folder, "IPYTHONDIR": folder, REPORT_VARIABLE: "1"}
    os.environ["MATPLOTLIBRC"] = str(Path(__file__).with_name("matplotlibrc"))


def _for_papermill(value: object) -> object:
    """A cell goes as text, such as "1, 2"."""
    if isinstance(value, tuple):
        row, column = value
        return f"{row}, {column}"
    return value


def execute(source: Path, target: Path, parameters: dict[str, Any]) -> None:
    """`figures/` and `results/` are written beside the folder of the target."""
    refuse_unknown(parameters, PARAMETERS)
    given = {name: _for_papermill(value) for name, value in parameters.items()}
    with tempfile.TemporaryDirectory(dir=target.parent) as folder, tempfile.TemporaryDirectory() as short_path:
        _use_our_own_kernel(folder)
        # Two kernels that start together can pick the same TCP port, so each has socket files of its own.
        # A socket's path may have only about 100 bytes, which one under the stage could pass.
        sockets = Config(KernelManager={"transport": "ipc", "ip": os.path.join(short_path, "kernel")})
        try:
            notebook = papermill.execute_notebook(
                source,
                output_path=None,
                parameters=given,
                kernel_name="safeprobe",
                cwd=Path(__file__).parents[1],
                progress_bar=False,
                config=sockets,
            )
        except papermill.PapermillExecutionError as error:
            first_line = error.source.strip().splitlines()[0]
            cause = f"{error.ename}: {error.evalue}"
            raise ValueError(f"{source.name} failed in the cell that starts {first_line!r}: {cause}") from None
        except DeadKernelError:
            raise ValueError(f"The kernel of {source.name} died, perhaps for want of memory.") from None
    _tidy(notebook, parameters)
    try:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                harvest(cell, target.parents[1])
    except ValueError as error:
        raise ValueError(f"In {source.name}, {error}") from None
    nbformat.write(notebook, target)


def _end_with_the_build() -> None:
    """The build holds our input open, so it closes however the build ends."""
    os.read(sys.stdin.fileno(), 1)
    for kernel in psutil.Process().children(recursive=True):
        kernel.kill()
    os._exit(1)


def main() -> None:
    """A failure is left as a sentence in a file, for the build to tell."""
    threading.Thread(target=_end_with_the_build, daemon=True).start()
    source, target, parameters = sys.argv[1:]
    try:
        execute(Path(source), Path(target), ast.literal_eval(parameters))
    except ValueError as error:
        Path(target).with_suffix(".error").write_text(str(error), "utf-8")
        sys.exit(1)


if __name__ == "__main__":
    main()
