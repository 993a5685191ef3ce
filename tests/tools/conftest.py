import shutil

import pytest

from study.settings import ROOT


@pytest.fixture
def project(tmp_path):
    """The real machinery, with no notebook and no record. The manual's pages are empty, as they are slow to render."""
    for folder in "notebooks/study", "tools", "verify":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "Makefile", tmp_path)
    for folder in "docs", "results":
        (tmp_path / folder).mkdir()
    for page in ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"):
        (tmp_path / page.relative_to(ROOT)).write_text("# A page")
    return tmp_path
