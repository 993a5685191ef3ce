import os
import signal

from hypothesis import HealthCheck, settings

os.environ["SAFEPROBE_PROGRESS"] = "0"
signal.signal(signal.SIGINT, signal.default_int_handler)  # In a background job it starts out ignored.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
