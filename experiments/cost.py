"""What a command costs, with the processes that it starts and waits for."""

import os
import subprocess
import sys
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float  # User and system time.
    mebibytes: float  # The peak of the largest process.


def cost_of(command: list[str]) -> Cost:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
