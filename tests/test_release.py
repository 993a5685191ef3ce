import dataclasses
import inspect
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import safeprobe as sp
from publish.parameters import defaults_of
from publish.sources import read_source
from study.settings import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def bare_signature(function):
    signature = inspect.signature(function)
    parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    return signature.replace(parameters=parameters, return_annotation=signature.empty)


def public_surface():
    for name in sorted(sp.__all__):
        thing = getattr(sp, name)
        if inspect.isfunction(thing) or thing in (sp.Board, sp.Position):
            yield f"{name}{bare_signature(thing)}"
        elif isinstance(thing, tuple):  # More may be added at its end.
            yield from (f"{name}[{place}] = {item!r}" for place, item in enumerate(thing))
        else:
            yield name if inspect.isclass(thing) or thing is sp.plot else f"{name} = {thing!r}"
        if inspect.isclass(thing):
            fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            for member in sorted(member for member in {*fields, *vars(thing)} if not member.startswith("_")):
                method = getattr(thing, member, None)
                yield f"{name}.{member}{bare_signature(method) if inspect.isfunction(method) else ''}"
    for name in sp.plot.__all__:
        thing = getattr(sp.plot, name)
        yield f"plot.{name}{bare_signature(thing) if inspect.isfunction(thing) else ''}"
    yield f"notebook parameters = {defaults_of(read_source(ROOT / 'notebooks' / '00-the-answer.ipynb')).values}"


def test_public_names_and_signatures_are_as_promised():
    promised = set((Path(__file__).parent / "samples" / "public-names.txt").read_text().splitlines())
    surface = set(public_surface())
    assert promised - surface == set()
    assert [line for line in surface - promised if not re.match(r"(LOGICS|STRATEGIES)\[", line)] == []


def test_the_changelog_has_this_release():
    assert f"\n## {sp.__version__}\n" in (ROOT / "CHANGELOG.md").read_text()


def test_the_manual_covers_every_public_name():
    manual = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in sp.__all__ if not re.search(rf"\b{name}\b", manual)] == []


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path):
    text = page.read_text()
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()] == []
    if examples := re.findall(r"(?s)```python\n(.*?)```", text):
        (tmp_path / "example.py").write_text("\n".join(examples))
        assert subprocess.run([sys.executable, "example.py"], cwd=tmp_path).returncode == 0


@pytest.mark.slow
def test_the_wheel_is_typed_and_answers_knuth_with_nothing_compiled(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    assert (tmp_path / "site" / "safeprobe" / "py.typed").exists()
    script = "import sys, safeprobe as sp; answer = sp.rates(sp.BEGINNER, logic='complete+count').p.item()\n"
    script += "print(answer, sp.__file__, *sys.modules, sep='\\n')"
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": "site", "NUMBA_CACHE_DIR": "cache"},
    )
    answer, origin, *modules = output.decode().splitlines()
    assert float(answer) == 2412991107953 / 6668293045986 and not list(tmp_path.rglob("*.nbc"))
    assert Path(origin).is_relative_to(tmp_path)
    assert not {"IPython", "ipywidgets", "matplotlib", "study"} & set(modules)
