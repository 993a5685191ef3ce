import pytest

from publish.last_runs import Memory
from publish.sources import sources_in
from publish.stage import fill_stage
from publish.tasks import bring_up_to_date, tasks_for
from study.settings import ROOT


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    """The whole study, with few trials and another seed."""
    folder = tmp_path_factory.mktemp("a stage")
    tasks = tasks_for(sources_in(ROOT / "notebooks"), {"quick": "true", "seed": "1"})
    pages = bring_up_to_date(tasks, Memory(folder / "memory"), only=[task.name for task in tasks])
    fill_stage(folder, folder / "elsewhere", tasks, pages)
    return folder
