"""The cores and the memory that this process really has. A container or Dask may allow less than the machine."""

import functools
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil

_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_DASK_SHARE = 0.7  # Of its limit. Past this a worker warns, and soon after it pauses.


def _words_in(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []


def _control_groups(resource: str) -> Iterator[Path]:
    """The folders in which Linux limits a resource: that of our own group, and of each group that holds it."""
    for membership in _words_in(_MEMBERSHIPS):
        _, _, rest = membership.partition(":")
        resources, _, name = rest.partition(":")
        if not resources or resource in resources.split(","):  # Version 2 has one tree for all resources.
            own = Path(name.lstrip("/"))
            for group in own, *own.parents:
                yield _GROUPS / resources / group


@functools.cache
def _cpu_quotas() -> list[int]:
    quotas = []
    for group in _control_groups("cpu"):
        version_1 = _words_in(group / "cpu.cfs_quota_us") + _words_in(group / "cpu.cfs_period_us")
        match _words_in(group / "cpu.max") or version_1:
            case [allowed, period] if allowed.isdigit():
                quotas.append(math.ceil(int(allowed) / int(period)))
    return quotas


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min([len(os.sched_getaffinity(0)), *_cpu_quotas()])
    return os.cpu_count() or 1


def _spare_in_control_groups() -> Iterator[int]:
    """Cached files don't count as used, since the system drops them at need."""
    for group in _control_groups("memory"):
        match _words_in(group / "memory.max") or _words_in(group / "memory.limit_in_bytes"):
            case [limit] if limit.isdigit():
                words = _words_in(group / "memory.stat")
                used = dict(zip(words[::2], words[1::2], strict=True))
                yield int(limit) - int(used.get("anon") or used.get("total_rss", "0"))


def _spare_in_this_process() -> Iterator[int]:
    process = psutil.Process()
    if hasattr(process, "rlimit"):
        addresses, _ = process.rlimit(psutil.RLIMIT_AS)
        if addresses != psutil.RLIM_INFINITY:
            yield addresses - process.memory_info().vms
    if "distributed" in sys.modules:
        # `get_worker` would fail in any thread that Dask didn't start, such as ours.
        for worker in sys.modules["distributed"].Worker._instances:
            if worker.memory_manager.memory_limit:
                yield int(_DASK_SHARE * worker.memory_manager.memory_limit) - process.memory_info().rss


def spare_bytes(processes: int = 1) -> int:
    """What this process can still take, if it is one of so many on the machine that each want as much."""
    shared = min([psutil.virtual_memory().available, *_spare_in_control_groups()])
    return min([shared // processes, *_spare_in_this_process()])
