"""Signals wait for the end of a block that must not be left halfway."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from support import wait_until
from synclean.running.parallel import Workers
from synclean.running.signals import signals_deferred


def test_ctrl_c_comes_after_the_block():
    steps = []
    with pytest.raises(KeyboardInterrupt), signals_deferred():
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait(0.05)
        steps.append("finished")
    assert (steps, signal.getsignal(signal.SIGINT)) == (["finished"], signal.default_int_handler)


def test_a_process_started_in_the_block_never_gets_ctrl_c():
    with signals_deferred():
        child = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    child.send_signal(signal.SIGINT)
    child.communicate(b"\n")
    assert child.returncode == 0


def test_ctrl_c_at_the_moment_that_a_pool_starts_its_thread(monkeypatch):
    start = threading.Thread.start

    def interrupted_start(thread):
        if threading.current_thread() is threading.main_thread():
            os.kill(os.getpid(), signal.SIGINT)
            threading.Event().wait(0.05)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt), Workers(processes=2) as workers:
        list(workers.map(abs, [1, 2]))


@pytest.mark.skipif(os.name != "posix", reason="needs an orphan to get another parent")
def test_busy_workers_end_when_their_parent_is_killed(tmp_path):
    program = (
        "import pathlib, sys, time; from synclean.running.parallel import Workers\n"
        "def work(name): pathlib.Path(sys.argv[1], name).touch(); time.sleep(600)\n"
        "with Workers(processes=2) as workers: list(workers.map(work, 'ab'))"
    )
    parent = psutil.Popen([sys.executable, "-c", program, tmp_path], stderr=subprocess.DEVNULL)
    wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
    children = parent.children()
    parent.kill()
    parent.wait()
    wait_until(lambda: all(map(has_ended, children)), 30)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
