"""How many processes this machine can use."""

import os

MOST_PROCESSES = 61 if os.name == "nt" else 1024


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
