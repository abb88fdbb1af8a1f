import gc
import os
import signal
import sys

from hypothesis import HealthCheck, settings

# Whether a progress bar shows depends on the machine's speed, and nbval would compare it.
os.environ["TQDM_DISABLE"] = "1"

# Idle threads of BLAS and OpenMP would spin on the cores that the other tests need.
os.environ |= {"OPENBLAS_THREAD_TIMEOUT": "4", "OMP_WAIT_POLICY": "passive"}

# glibc would hand freed arrays back to Linux, and each new one would be faulted in page by page.
os.environ["GLIBC_TUNABLES"] = ":".join(
    f"glibc.malloc.{name}={value}"
    for name, value in [("hugetlb", 1), ("mmap_threshold", 2**25), ("top_pad", 2**26)]
)

# Without bytecode on disk, each of a hundred kernels and commands would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A worker holds millions of objects to the end. The collector need not visit them so often.
gc.set_threshold(100_000)

# A shell's background job ignores interrupts, and the tests of interrupting would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
