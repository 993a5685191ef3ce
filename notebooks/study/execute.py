"""Run a notebook through papermill, and cut from it whatever would differ between two runs."""

import json
import logging
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill

from .command import run_command

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def _tidy(notebook: Any) -> None:
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if tags == ["injected-parameters"]:
            cell.id = "injected-parameters"
        if cell.cell_type == "code":
            # Warnings name paths on the machine that ran them, so they go to the terminal instead.
            warnings = [output for output in cell.outputs if output.get("name") == "stderr"]
            sys.stderr.writelines(output.text for output in warnings)
            cell.outputs = [output for output in cell.outputs if output not in warnings and output.get("data", True)]


def execute(source: Path, target: Path, parameters: dict[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Our own kernel, first on the path: a "python3" installed elsewhere could be any interpreter.
        spec = Path(folder, "kernels", "safeprobe", "kernel.json")
        spec.parent.mkdir(parents=True)
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
        spec.write_text(json.dumps(KERNEL | {"argv": command}))
        os.environ |= {"JUPYTER_PATH": folder, "IPYTHONDIR": folder, "MATPLOTLIBRC": folder}
        logging.getLogger("papermill").setLevel(logging.ERROR)
        try:
            notebook = papermill.execute_notebook(
                source, None, parameters, kernel_name="safeprobe", cwd=source.parent, progress_bar=False
            )
        except papermill.PapermillExecutionError as error:
            raise ValueError(f"{error}\n{source.name} failed, so the last good report is kept.") from None
    _tidy(notebook)
    nbformat.write(notebook, target)


if __name__ == "__main__":
    run_command(lambda: execute(Path(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])))
