import shutil

import pytest
from small_project import FIRST, SECOND, write

from study.settings import ROOT


@pytest.fixture
def project(tmp_path):
    """Two short notebooks, with the real machinery."""
    for folder in "notebooks/study", "tools", "docs", "verify":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "CHANGELOG.md", "Makefile":
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / "src").symlink_to(ROOT / "src")
    for name in FIRST, SECOND:
        write(tmp_path, name)
    return tmp_path
