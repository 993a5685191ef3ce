import shutil

import pytest
from small_project import FIRST, SECOND, write

from publish import build
from publish.memory import Memory
from publish.sources import sources_in
from study.settings import ROOT


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    """The whole study, with few trials and another seed."""
    folder = tmp_path_factory.mktemp("a stage")
    tasks = build.tasks_for(sources_in(ROOT / "notebooks"), {"quick": "true", "seed": "1"})
    pages = build.bring_up_to_date(tasks, Memory(folder / "memory"), only=[task.name for task in tasks])
    build.fill_stage(folder, folder / "elsewhere", tasks, pages)
    return folder


@pytest.fixture
def project(tmp_path):
    """Two short notebooks, with the real machinery."""
    for folder in "notebooks/study", "notebooks/publish", "docs", "verify":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "CHANGELOG.md", "Makefile":
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / "src").symlink_to(ROOT / "src")
    for name in FIRST, SECOND:
        write(tmp_path, name)
    return tmp_path
