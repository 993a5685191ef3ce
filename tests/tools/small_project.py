"""Write the notebooks of the `project` fixture, and run its tools as make would."""

import os
import re
import subprocess
import sys

import nbformat

from study.settings import ROOT

SAY = """import pandas as pd
print(f"There are {mines} mines.")
pd.DataFrame({"mines": [mines]})"""
FIRST, SECOND = "00-the-answer.ipynb", "01-more.ipynb"


def write(project, name, parameters="mines = 10", more="", text="# A title", table=None):
    cells = [nbformat.v4.new_markdown_cell(text)]
    cells += [nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})]
    cells += [nbformat.v4.new_code_cell(SAY, metadata={"table": table or name[:2], "tags": ["answer"]})]
    cells += [nbformat.v4.new_code_cell(more)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), project / "notebooks" / name)


def as_from_make(variables):
    """The environment that make would give a tool."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STUDY_")}
    environment |= {f"STUDY_{name}": str(value) for name, value in variables.items()}
    environment["STUDY_GIVEN"] = " ".join(variables)
    environment["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), "notebooks", "tools"])
    return environment


def run_python(project, *arguments, **variables):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=project, env=as_from_make(variables), capture_output=True, text=True)


def start(project, first="", **variables):
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{first}\n"
    script += "from publish.build import main, run_command; run_command(main)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
    return subprocess.Popen([sys.executable, "-c", script], cwd=project, env=as_from_make(variables), **pipes)


def report(project, **how):
    return start(project, **how).communicate(timeout=300)[0]


def executed_in(output):
    assert "Open " in output, output
    return sorted(re.findall(r"(?m)^  \[\d+/\d+\] (.+?\.ipynb)", output))
