"""Running independent tasks on this machine's cores, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import Self, TypeVar

from synclean.errors import InputError, SyncleanError
from synclean.running.signals import signals_deferred

Task = TypeVar("Task")
Result = TypeVar("Result")

THREAD_COUNT_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_IDLE_SECONDS = 10  # after which an idle worker exits, also that of a killed parent where `_end_with` cannot tell
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(THREAD_COUNT_VARIABLES, "1"),
    # Reuse each task's memory for the next, rather than have the system hand it out and clear it again.
    **dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(2**28)),
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}


def core_count() -> int:
    """The cores that this process may use, also in a container. A worker of `multiprocessing.Pool` has only one."""
    from multiprocessing import current_process

    import loky

    return 1 if current_process().daemon else loky.cpu_count()  # A daemon may start no processes.


class Workers(ExitStack):
    """A context that maps functions over tasks. Local processes start only once there are two tasks."""

    def __init__(self, scheduler: str | None = None, processes: int | None = None) -> None:
        super().__init__()
        self._scheduler = scheduler
        self._executor: Executor | None = None
        self.count: int = processes or core_count()

    def __enter__(self) -> Self:
        if self._scheduler:
            self._connect(self._scheduler)
        return self

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Results in the order of the tasks. Only a few tasks are ahead at a time, which bounds memory."""
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        if self._executor is None and (len(first) < 2 or self.count == 1):
            yield from map(function, chain(first, tasks))
            return
        running: deque[Callable[[], Result]] = deque()
        for task in chain(first, tasks):
            running.append(self.submit(partial(function, task)))
            if len(running) > 3 * self.count:
                yield running.popleft()()
        while running:
            yield running.popleft()()

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Begin a task, and give a function that waits for its result. With one process, that function does it."""
        if self._executor is None and self.count == 1:
            return task
        executor = self._executor or self._start()
        with signals_deferred():  # a pool that is interrupted while it starts cannot be shut down
            return partial(_result, executor.submit(task))

    def _start(self) -> Executor:
        import loky

        # Unlike multiprocessing, loky neither forks a threaded process nor runs the user's script again.
        with signals_deferred():
            pool = loky.ProcessPoolExecutor(
                self.count,
                timeout=_IDLE_SECONDS,
                initializer=partial(_set_up_worker, os.getpid()),
                env=_WORKER_ENVIRONMENT,
            )
            self.callback(pool.shutdown, kill_workers=True)
        self._executor = pool
        return pool

    def _connect(self, address: str) -> None:
        try:
            from distributed import Client
            from distributed.comm import resolve_address
        except ImportError:
            raise InputError("--scheduler needs the dask extra: pip install '.[dask]'") from None
        try:
            resolve_address(address)  # a client that fails on this hangs when it is dropped
            client = self.enter_context(Client(address, timeout=10, set_as_default=False))
            client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise SyncleanError(f"no Dask scheduler with a worker answers at {address} ({error})") from error
        self.count = sum(client.nthreads().values())
        self._executor = self.enter_context(client.get_executor(pure=False))


def _set_up_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent acts on Ctrl-C.
    gc.set_threshold(3_000_000)  # A task makes many small objects without cycles.
    if os.name == "posix":  # Only there does an orphan get another parent.
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """If the parent is killed, a worker would wait for ever to hand over its result."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _result(future: Future[Result]) -> Result:
    from loky import BrokenProcessPool

    try:
        return future.result()
    except BrokenProcessPool as error:
        remedy = "set LOKY_MAX_CPU_COUNT=1 to work in one process"
        raise SyncleanError(f"a worker process was killed, perhaps for lack of memory; {remedy}") from error
