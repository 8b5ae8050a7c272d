import platform
import subprocess
import sys

import pytest

from tests.server import ROOT

# Each small text is kept, and lies above a large one that is freed.
KEPT_MEGABYTES = """
import sys
from campaigns import allocator

def held():
    return int(open("/proc/self/status").read().split("VmRSS:")[1].split()[0]) // 1024

if sys.argv[1:]:
    allocator.keep_little()
bytearray(8_000_000)  # once it has freed one so large, glibc puts smaller ones in its heap
before = held()
large, small = zip(*(("x" * (4_000_000 + n), "x" * (100_000 + n)) for n in range(20)))
del large
print(held() - before)
"""


def kept(*arguments):
    command = [sys.executable, "-c", KEPT_MEGABYTES, *arguments]
    return int(subprocess.check_output(command, cwd=ROOT))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
def test_large_blocks_go_back_to_the_system_when_they_are_freed():
    assert kept() > 50
    assert kept("little") < 10
