"""How the tests share the machine's cores."""

import gc
import os
import sys
from contextlib import suppress


def pytest_xdist_auto_num_workers():
    return os.cpu_count() * 3 // 2  # A browser test spends much of its time waiting.


def pytest_configure():
    gc.set_threshold(50_000)  # At the usual 700, looking for garbage is a large part of a short test.
    if sys.platform == "linux":
        # Browsers and servers inherit this. A process that wakes then waits its turn, and there are fewer switches.
        with suppress(OSError):  # Some sandboxes refuse it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_collection_finish():
    gc.freeze()  # Each full collection would otherwise search every module and test again.
