import os
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client, LocalCluster

import safeprobe as sp
from safeprobe.exact import by_positions, memos
from safeprobe.running import machine
from safeprobe.running.runner import Runner

GB = 10**9
VERSION_1 = {
    "cgroup": "4:memory:/jobs/ours\n2:cpu,cpuacct:/jobs/ours\n0::/",
    "cpu,cpuacct/jobs/cpu.cfs_quota_us": "250000",
    "cpu,cpuacct/jobs/cpu.cfs_period_us": "100000",
    "cpu,cpuacct/jobs/ours/cpu.cfs_quota_us": "-1",
    "cpu,cpuacct/jobs/ours/cpu.cfs_period_us": "100000",
    "memory/memory.limit_in_bytes": str(2**63 - 4096),
    "memory/jobs/ours/memory.limit_in_bytes": str(3 * GB),
    "memory/jobs/ours/memory.stat": f"cache {2 * GB}\ntotal_rss {GB}",
}
VERSION_2 = {
    "cgroup": "0::/jobs/ours",
    "cpu.max": "250000 100000",
    "jobs/ours/cpu.max": "max 100000",
    "jobs/ours/memory.max": "max",
    "jobs/memory.max": str(3 * GB),
    "jobs/memory.stat": f"anon {GB}\nfile {2 * GB}",
}


@pytest.fixture
def container(tmp_path, monkeypatch):
    """On a machine with 64 cores and 100 GB to spare."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=100 * GB))
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_cpu_quotas", machine._cpu_quotas.__wrapped__)

    def limit(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return limit


@pytest.mark.parametrize(
    ("files", "cores", "spare"), [({}, 64, 100 * GB), (VERSION_1, 3, 2 * GB), (VERSION_2, 3, 2 * GB)]
)
def test_a_containers_limits_are_seen(container, files, cores, spare):
    container(files)
    assert Runner().workers == cores
    assert machine.spare_bytes() == spare
    assert machine.spare_bytes(processes=4) == spare // 4


def test_a_pool_of_processes_shares_the_machine():
    with ProcessPoolExecutor(3) as pool:
        assert (Runner(3, pool).processes_here, Runner(3).processes_here) == (3, 1)


def bytes_of_the_memo(**how):
    """That a walk of Beginner makes, before it takes a step."""

    def stop(job, *_):
        raise StopIteration(memos.MEMOS.buckets(job.name, job.most_buckets, job.processes).nbytes)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(StopIteration) as stopped:
        patch.setattr(by_positions, "_walk_pieces", stop)
        sp.censuses(sp.BEGINNER, **how)
    return stopped.value.value


def test_the_memo_fits_a_container_and_is_otherwise_whole(container):
    assert bytes_of_the_memo() == 3 << 30
    container(VERSION_2)
    assert GB < bytes_of_the_memo() == bytes_of_the_memo(table_bytes=17e9) < 1.5 * GB
    assert bytes_of_the_memo(table_bytes=1 << 20) == 1 << 20


@pytest.mark.slow
def test_the_memo_fits_a_dask_workers_limit():
    def bytes_on_the_worker():
        return memos.MEMOS.buckets("test", most=(3 << 30) // 128, processes=1).nbytes

    with LocalCluster(n_workers=1, memory_limit="2GB", dashboard_address=None) as cluster, Client(cluster) as client:
        assert 0.2 * GB < client.submit(bytes_on_the_worker).result() < GB
