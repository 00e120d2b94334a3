"""The worker processes, each kept alive by a thread of the front."""

import logging
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait

from synclean.errors import SyncleanError
from synclean.running.progress import Progress
from synclean.running.signals import signals_deferred
from synclean_server import worker
from synclean_server.worker import Abandoned, Call, LoadService, Ready, Report

log = logging.getLogger("synclean.server")

_POLL_SECONDS = 0.05
_SECONDS_TO_STOP = 5  # after which a worker that has not left an abandoned call is replaced
_SECONDS_BETWEEN_STARTS = 5


class Unavailable(SyncleanError):
    """No worker could answer; another replica, or a later try, may."""


class _Worker:
    def __init__(self, load: LoadService, common: str) -> None:
        context = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
        self.pipe, theirs = context.Pipe()
        self.scratch = tempfile.TemporaryDirectory(prefix="synclean-", ignore_cleanup_errors=True)
        self.process = context.Process(target=worker.run, args=(theirs, load, self.scratch.name, common))
        self.process.start()
        theirs.close()
        self.ready: Ready | None = None
        self.usable = True

    def await_ready(self, progress: Progress) -> None:
        try:
            while isinstance(message := self.pipe.recv(), Report):
                progress(*message)
        except (EOFError, ConnectionError):
            raise SyncleanError("a worker process died while it was loading, perhaps for lack of memory") from None
        if isinstance(message, Exception):
            raise message
        self.ready = message

    def answer(self, call: Call, is_wanted: Callable[[], bool]) -> Iterator[Report | list[bytes] | Exception]:
        """The call's reports, then its outcome. However this ends, the worker is left idle or dead."""
        finished = False
        try:
            self.pipe.send(call)
            yield Report("Starting", 0, 0)
            while not finished:
                if not is_wanted():
                    raise Abandoned
                if self.pipe.poll(_POLL_SECONDS):
                    message = self.pipe.recv()
                    finished = not isinstance(message, Report)
                    yield message
        except (EOFError, ConnectionError):
            raise Unavailable("the worker process died; try again") from None
        finally:
            if not finished:
                self._stop_call()

    def _stop_call(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_STOP
        with suppress(EOFError, ConnectionError):
            self.pipe.send(Abandoned())
            while self.pipe.poll(max(0, deadline - time.monotonic())):
                if not isinstance(self.pipe.recv(), Report):
                    return
        self.kill()

    def kill(self) -> None:
        self.usable = False
        self.process.kill()


class Pool:
    """`size` workers for any call, and one more that long calls never take, so that they cannot starve short ones."""

    def __init__(self, load: LoadService, size: int, on_change: Callable[[bool], None]) -> None:
        self._load = load
        self._size = size
        self._on_change = on_change  # told whether any worker is alive
        self._changed = threading.Condition()
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._waiting: list[tuple[object, bool]] = []  # each call that waits, and whether it is long
        self._long_calls = 0
        self._closed = threading.Event()
        # The workers map their large tables from here, and so share one copy.
        self._common = tempfile.TemporaryDirectory(prefix="synclean-", ignore_cleanup_errors=True)

    def start(self, progress: Progress) -> None:
        """Returns once every worker has loaded, or raises what stopped one."""
        started = [self._spawn() for _ in range(self._size + 1)]
        unready = {one.pipe: one for one in started}
        while unready:  # any of them may be the one that fills the cache while the others wait
            unready.pop(wait(list(unready))[0]).await_ready(progress)  # type: ignore[call-overload]
        for one in started:
            self._admit(one)
            threading.Thread(target=self._supervise, args=(one,), daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            for one in self._workers:
                one.kill()
        self._common.cleanup()

    def run(self, call: Call, is_long: bool, is_wanted: Callable[[], bool]) -> Iterator[Report | list[bytes]]:
        """The call's reports, then its replies. By then the worker is free, however slowly the caller reads.

        The first report comes as soon as a worker has taken the call, and never before: gRPC tries a call on another
        replica only while nothing has been sent.
        """
        with self._borrowed(is_long, is_wanted) as one:
            for message in one.answer(call, is_wanted):
                if isinstance(message, Report):
                    yield message
        if isinstance(message, Exception):
            raise message
        yield message

    @contextmanager
    def _borrowed(self, is_long: bool, is_wanted: Callable[[], bool]) -> Iterator[_Worker]:
        place = (object(), is_long)
        with self._changed:
            self._waiting.append(place)
            try:
                while not (self._idle and self._next_in_line() is place):
                    if not self._any_alive():
                        raise Unavailable("no worker process is running")
                    if not is_wanted():
                        raise Abandoned
                    self._changed.wait(_POLL_SECONDS)
            finally:
                self._waiting.remove(place)
            one = self._idle.pop()  # the last used, whose caches are warm
            self._long_calls += is_long
            if self._idle:
                self._changed.notify_all()
        try:
            yield one
        finally:
            with self._changed:
                self._long_calls -= is_long
                if one.usable:
                    self._idle.append(one)
                else:
                    one.kill()
                self._changed.notify_all()

    def _next_in_line(self) -> tuple[object, bool] | None:
        return next((place for place in self._waiting if not place[1] or self._long_calls < self._size), None)

    def _any_alive(self) -> bool:
        return any(one.ready and one.usable for one in self._workers)

    def _spawn(self) -> _Worker:
        with signals_deferred(), self._changed:
            if self._closed.is_set():
                raise Abandoned
            self._workers.add(one := _Worker(self._load, self._common.name))
            return one

    def _admit(self, new: _Worker) -> None:
        with self._changed:
            # If an index was rebuilt before this worker loaded it, the others follow, or their answers would differ.
            for old in [one for one in self._workers if one.ready and one.ready != new.ready]:
                old.usable = False
                if old in self._idle:
                    self._idle.remove(old)
                    old.kill()
            if new.usable:
                self._idle.append(new)
            self._on_change(self._any_alive())
            self._changed.notify_all()

    def _supervise(self, one: _Worker) -> None:
        with suppress(Abandoned):
            while True:
                one.process.join()
                one.scratch.cleanup()
                with self._changed:
                    one.usable = False
                    self._workers.discard(one)
                    self._idle = [other for other in self._idle if other is not one]
                    self._on_change(self._any_alive())
                one = self._spawn()
                log.warning("A worker process ended; starting another.")
                try:
                    one.await_ready(lambda *_: None)
                    self._admit(one)
                except (SyncleanError, OSError, MemoryError) as error:
                    log.error("A worker process cannot start: %s", error)
                    self._closed.wait(_SECONDS_BETWEEN_STARTS)
