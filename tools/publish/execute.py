"""Run a notebook through papermill, and cut from its outputs whatever would differ between two runs."""

import copy
import json
import logging
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import papermill
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from papermill.engines import NBClientEngine
from traitlets.config import Config

from study.settings import REPORT_VARIABLE, ROOT

from .harvest import Files, harvest
from .kernel import LOG_VARIABLE
from .sources import code_cells, tags_of

ENVIRONMENT = {
    "PYTHONPATH": os.pathsep.join(str(ROOT / folder) for folder in ("src", "notebooks", "tools")),
    "MATPLOTLIBRC": str(Path(__file__).with_name("matplotlibrc")),
    "OPENBLAS_NUM_THREADS": "1",
    "SAFEPROBE_PROGRESS": "0",
    REPORT_VARIABLE: "1",
}
_SYSTEM_FOLDERS = ("/proc", "/sys", "/dev")
_CACHES = ("*.nbi", "*.nbc", "__pycache__", "fontlist-*.json")  # Those of numba, Python and matplotlib.
logging.getLogger("papermill").setLevel(logging.CRITICAL)  # We tell of a failure ourselves.


class Executed(NamedTuple):
    notebook: Any
    files: Files
    reads: set[Path]  # The files and folders on which the outputs depend, whether they were found or not.


def with_outputs(notebook: Any, executed: Any) -> Any:
    """A copy that takes its outputs, and nothing else, from a notebook with the same code."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    pairs = zip(code_cells(notebook), code_cells(executed), strict=True)
    for count, (cell, done) in enumerate(pairs, start=1):
        cell.outputs = done.outputs
        cell.execution_count = count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
    return notebook


def _tidy_outputs(cell: Any) -> None:
    kept: list[Any] = []
    for output in cell.outputs:
        if output.get("name") == "stderr":
            sys.stderr.write(output.text)  # Warnings name paths on the machine that ran them.
        elif output.get("name") == "stdout" and kept and kept[-1].get("name") == "stdout":
            kept[-1].text += output.text  # Where printed text is cut depends on the clock.
        elif output.get("data") != {}:  # A progress bar leaves an empty output behind.
            kept.append(output)
    cell.outputs = kept


def _own_kernel(scratch: Path) -> type[AsyncKernelManager]:
    """With none of the user's settings: a "python3" that is installed elsewhere could be any interpreter."""
    command = [sys.executable, "-m", "publish.kernel", "-f", "{connection_file}", "--log-level=CRITICAL"]
    command.append("--ext=publish.capture")
    environment = ENVIRONMENT | {"IPYTHONDIR": str(scratch), LOG_VARIABLE: str(scratch / "opened")}

    class OwnKernel(AsyncKernelManager):
        kernel_spec = KernelSpec(argv=command, env=environment, language="python")

    return OwnKernel


def _reads_in(log: Path) -> set[Path]:
    """A file that the notebook makes for itself, before it reads it, is none."""
    is_its_own: dict[str, bool] = {}
    for line in log.read_text("ascii").splitlines():
        name, is_written = json.loads(line)
        is_its_own.setdefault(name, is_written)
    reads = set()
    for name in [name for name, own in is_its_own.items() if not own]:
        path = Path(name)
        if path.suffix == ".pyc" and path.parent.name == "__pycache__":
            reads.add(path.parents[1] / f"{path.name.partition('.')[0]}.py")
        elif not any(map(path.is_relative_to, _SYSTEM_FOLDERS)) and not any(map(path.match, _CACHES)):
            reads.add(path)
    return reads


def _run(notebook: Any, name: str, scratch: Path) -> Any:
    # Two kernels that start together can pick the same TCP port, so each has socket files of its own.
    sockets = Config(KernelManager={"transport": "ipc", "ip": str(scratch / "kernel")})
    # In its two steps, since `execute_notebook` takes an allowed error for a failure, and `sys.exit` for a success.
    prepared = papermill.execute_notebook(notebook, output_path=None, prepare_only=True)
    try:
        return NBClientEngine.execute_notebook(
            prepared,
            kernel_name="safeprobe",
            kernel_manager_class=_own_kernel(scratch),
            resources={"metadata": {"path": str(ROOT / "notebooks")}},
            progress_bar=False,
            config=sockets,
        )
    except DeadKernelError:
        raise ValueError(f"The kernel of {name} died, perhaps for want of memory.") from None


def _refuse_errors(notebook: Any, name: str) -> None:
    for cell in code_cells(notebook):
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in tags_of(cell):
            first_line = cell.source.strip().splitlines()[0]
            cause = f"{errors[0].ename}: {errors[0].evalue}"
            raise ValueError(f"{name} failed in the cell that starts {first_line!r}: {cause}")


def execute(notebook: Any, name: str) -> Executed:
    with tempfile.TemporaryDirectory() as scratch:
        done = _run(notebook, name, Path(scratch))
        reads = _reads_in(Path(scratch, "opened"))
    _refuse_errors(done, name)
    files: Files = {}
    try:
        for cell in code_cells(done):
            _tidy_outputs(cell)
            harvest(cell, files)
    except ValueError as error:
        raise ValueError(f"In {name}, {error}") from None
    return Executed(with_outputs(notebook, done), files, reads)
