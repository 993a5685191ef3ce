import os

from hypothesis import HealthCheck, settings

os.environ["SAFEPROBE_PROGRESS"] = "0"
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
