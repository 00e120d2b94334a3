"""A worker process: loads the service, then answers one call at a time from the front, over a pipe."""

import gc
import multiprocessing
import os
import shutil
import signal
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from synclean.errors import InputError, SyncleanError
from synclean.running.memory import release_unused_memory
from synclean.running.parallel import THREAD_COUNT_VARIABLES
from synclean.running.progress import Progress
from synclean.v1 import service_pb2
from synclean_server.wording import Wording

if TYPE_CHECKING:
    from synclean_server.service import Service

SERVICE = service_pb2.DESCRIPTOR.services_by_name["SyncleanService"]

# Makes the service in each worker, so it must be picklable.
LoadService = Callable[[Progress], "Service"]

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_BETWEEN_COLLECTIONS = 2


class Call(NamedTuple):
    method: str
    requests: list[bytes]
    names_options: bool  # The caller is the command, whose user knows options and not request fields.


class Report(NamedTuple):
    stage: str
    done: int
    total: int


class Ready(NamedTuple):
    corpus_fingerprints: list[str]


class Abandoned(Exception):
    """The caller cancelled, or its deadline passed. The front sends one to a worker to stop its call."""


class InternalError(Exception):
    """A bug. The message tells where, and holds nothing of the request."""


class _Reporter:
    """Passes progress on to the front now and then, and stops the work if the front no longer wants it."""

    def __init__(self, front: Connection) -> None:
        self._front = front
        self._due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            if self._front.poll():  # also true once the front has died
                raise Abandoned
            self._front.send(Report(stage, done, total))
            self._due = time.monotonic() + _SECONDS_BETWEEN_REPORTS


def run(front: Connection, load: LoadService, scratch: str, common: str) -> None:
    tempfile.tempdir = scratch  # which the front removes, also if this process is killed with a request's text there
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)  # sent to the whole group, they are the front's to act on
    for name in THREAD_COUNT_VARIABLES:
        os.environ.setdefault(name, "1")  # the other workers have the other cores
    gc.set_threshold(1_000_000)  # It collects between calls.
    with suppress(EOFError, ConnectionError, Abandoned):
        try:
            from synclean.numeric.sharing import share_through  # only now that NumPy's threads are limited

            share_through(Path(common))
            service = load(_Reporter(front))
        except (SyncleanError, OSError, MemoryError) as error:
            front.send(error)
            return
        from synclean_server import servicer  # noqa: F401  # now, rather than in the first call

        gc.collect()
        release_unused_memory()
        gc.freeze()
        front.send(Ready([corpus.fingerprint for corpus in service.catalogue.corpora.values()]))
        collected = time.monotonic()
        while True:
            if isinstance(call := front.recv(), Call):  # else an `Abandoned` that crossed its call's answer
                front.send(_answer(service, call, _Reporter(front)))
            # A call leaves few cycles, but they hold large arrays, and Python collects by the count of objects.
            if time.monotonic() - collected > _SECONDS_BETWEEN_COLLECTIONS:
                gc.collect()
                collected = time.monotonic()
    _remove_if_orphaned(common)


def _remove_if_orphaned(folder: str) -> None:
    """A front that was killed has left the shared tables behind, which are large."""
    if parent := multiprocessing.parent_process():
        parent.join(1)
        if not parent.is_alive():
            shutil.rmtree(folder, ignore_errors=True)


def _answer(service: "Service", call: Call, progress: Progress) -> list[bytes] | Exception:
    from synclean_server.servicer import HANDLERS

    method = SERVICE.methods_by_name[call.method]
    wording = Wording(method.input_type, call.requests)
    try:
        requests = list(map(GetMessageClass(method.input_type).FromString, call.requests))
        answer = HANDLERS[call.method](service, requests if method.client_streaming else requests[0], progress)
        replies = []
        for reply in answer if method.server_streaming else [answer]:
            if not call.names_options:
                wording.reword_reply(reply)
            replies.append(reply.SerializeToString())
        return replies
    except DecodeError:
        return InputError(f"the request is no valid {method.input_type.name}")
    except Abandoned as error:
        return error
    except SyncleanError as error:
        if not call.names_options:
            error.args = (wording.reworded(str(error)),)
        return error
    except MemoryError:
        return MemoryError()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[-3:]
        return InternalError(
            f"{type(error).__name__} at " + " > ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames)
        )
