"""Start each of nbval's kernels as a fork of one process that has already imported the libraries.

A lesson still gets a process of its own, into which nothing of knn_edu has been imported.
"""

import gc
import multiprocessing
import os
import sys
import time
from contextlib import nullcontext
from threading import Thread
from unittest.mock import patch

import pytest
lazy from ipykernel.kernelapp import IPKernelApp

LIBRARIES = [
    "anywidget",
    "ipykernel.debugger",
    "ipykernel.kernelapp",
    "joblib",
    "matplotlib.backends.backend_agg",
    "matplotlib.pyplot",
    "numba.np.arraymath",
    "pandas",
    "sklearn.ensemble",
]


class ForkedKernel:
    """As much of `subprocess.Popen` as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, command, cwd, env, **_streams):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES, on_error="fail")
        options = command[command.index("-f") :]
        self._process = context.Process(target=_serve, args=(options, cwd, env), daemon=True)
        with patch.dict(os.environ, MPLBACKEND="module://matplotlib_inline.backend_inline"):
            self._process.start()
        self.pid = self._process.pid
        # Signals go to the kernel's whole group, so wait until it has left ours.
        while os.getpgid(self.pid) != self.pid:
            time.sleep(0.005)

    def poll(self):
        return self._process.exitcode

    wait = poll  # it is called only once `poll` has seen the end

    def send_signal(self, number):
        os.kill(self.pid, number)


def _serve(options, cwd, env):
    os.setsid()
    gc.freeze()  # or the collector would copy every page that the libraries fill
    os.chdir(cwd)
    os.environ.update(env)
    Thread(target=_end_with_pytest, daemon=True).start()
    IPKernelApp.launch_instance(options)


def _end_with_pytest():
    multiprocessing.parent_process().join()
    os._exit(1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    forking = item.path.suffix == ".ipynb" and sys.platform == "linux"
    launcher = "jupyter_client.provisioning.local_provisioner.launch_kernel"
    with patch(launcher, ForkedKernel) if forking else nullcontext():
        return (yield)
