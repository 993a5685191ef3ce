import pytest

from publish import build
from study.settings import Settings


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    """The whole study, with few trials and another seed."""
    folder = tmp_path_factory.mktemp("a stage")
    build.build(Settings.read({"quick": "true", "seed": 1}), folder, folder / "elsewhere", build.NOTEBOOKS)
    return folder
