"""The gRPC side of each call: admits it, passes its bytes to a worker, and gives its status and its line of log."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import grpc
from google.protobuf.message import DecodeError

from synclean import limits
from synclean.errors import InputError, NotFoundError, SyncleanError
from synclean.messages.common import FIELD_TRAILER
from synclean.v1 import check_pb2, common_pb2
from synclean_server.admission import Admission, Overloaded
from synclean_server.pool import Pool, Unavailable
from synclean_server.worker import SERVICE, Abandoned, Call, InternalError, Report

log = logging.getLogger("synclean.server")

_LARGEST_SHORT_REQUEST = 2**16
_MOST_LITERALS_IN_SHORT_CALL = 100
_CODES: dict[type[Exception], grpc.StatusCode] = {  # the first that fits
    NotFoundError: grpc.StatusCode.NOT_FOUND,
    InputError: grpc.StatusCode.INVALID_ARGUMENT,
    Overloaded: grpc.StatusCode.RESOURCE_EXHAUSTED,
    MemoryError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Unavailable: grpc.StatusCode.UNAVAILABLE,
    SyncleanError: grpc.StatusCode.FAILED_PRECONDITION,
    InternalError: grpc.StatusCode.INTERNAL,
}


class Front:
    def __init__(self, pool: Pool, admission: Admission) -> None:
        self._pool = pool
        self._admission = admission

    def handler(self) -> grpc.GenericRpcHandler:
        """Without serialisers, gRPC hands over each message's bytes."""
        handlers: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
            method.name: grpc.unary_unary_rpc_method_handler(partial(self._unary, method.name))
            for method in SERVICE.methods
        }
        handlers["CheckSynsets"] = grpc.stream_stream_rpc_method_handler(self._check_synsets)
        return grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)

    def _unary(self, method: str, request: bytes, context: grpc.ServicerContext) -> bytes:
        is_long = _is_long(method, request)
        with _accounted(method, context), self._admission.call(is_long) as hold:
            hold(len(request))
            *_, replies = self._pool.run(Call(method, [request]), is_long, context.is_active)
            assert isinstance(replies, list)
            limits.enforce(len(replies[0]), limits.MESSAGE_BYTES, "bytes in the reply")
            return replies[0]

    def _check_synsets(self, requests: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
        with _accounted("CheckSynsets", context), self._admission.call(is_long=True) as hold:
            messages, synsets = _gather(_while_not_idle(requests, context), hold)
            yield _progress_reply(Report("Checking synsets", 0, synsets))
            for message in self._pool.run(Call("CheckSynsets", messages), True, context.is_active):
                yield from [_progress_reply(message)] if isinstance(message, Report) else message


def _is_long(method: str, request: bytes) -> bool:
    if len(request) > _LARGEST_SHORT_REQUEST:
        return True
    if method != "CheckSynset":
        return False
    try:
        return len(check_pb2.CheckSynsetRequest.FromString(request).synset.literals) > _MOST_LITERALS_IN_SHORT_CALL
    except DecodeError:
        return False  # the worker says what is wrong with it


def _while_not_idle(requests: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
    """Cancel a stream that sends nothing for long, since it holds a place."""
    heard = time.monotonic()
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(heard + limits.STREAM_IDLE_SECONDS - time.monotonic()):
            if time.monotonic() - heard >= limits.STREAM_IDLE_SECONDS:
                context.cancel()
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        for request in requests:
            heard = time.monotonic()
            yield request
    finally:
        ended.set()


def _gather(requests: Iterator[bytes], hold: Callable[[int], None]) -> tuple[list[bytes], int]:
    """A stream's messages, and the number of its synsets. A limit ends the stream as soon as it is passed."""
    messages: list[bytes] = []
    size = synsets = 0
    for request in requests:
        limits.enforce(size := size + len(request), limits.STREAM_BYTES, "bytes in one stream", "synsets")
        hold(len(request))
        try:
            synsets += len(check_pb2.CheckSynsetsRequest.FromString(request).synsets)
        except DecodeError:
            raise InputError("a request is no valid CheckSynsetsRequest") from None
        limits.enforce(synsets, limits.SYNSETS_PER_STREAM, "synsets", "synsets")
        if request or not messages:
            messages.append(request)
    return messages, synsets


def _progress_reply(report: Report) -> bytes:
    return check_pb2.CheckSynsetsResponse(progress=common_pb2.Progress(**report._asdict())).SerializeToString()


@contextmanager
def _accounted(method: str, context: grpc.ServicerContext) -> Iterator[None]:
    started = time.monotonic()
    code, note = grpc.StatusCode.OK, ""
    try:
        yield
    except (Abandoned, grpc.RpcError, GeneratorExit) as error:
        code = grpc.StatusCode.CANCELLED if context.time_remaining() > 0.01 else grpc.StatusCode.DEADLINE_EXCEEDED
        if isinstance(error, GeneratorExit):
            raise
        context.abort(code, "the call was abandoned")
    except tuple(_CODES) as error:
        code = next(code for kind, code in _CODES.items() if isinstance(error, kind))
        field = getattr(error, "field", "")
        note = str(error) if isinstance(error, InternalError) else field  # other messages may quote the request
        context.set_trailing_metadata(((FIELD_TRAILER, field),))
        context.abort(code, f"{field}: {error}" if field else str(error) or "the server ran out of memory")
    finally:
        write_line = partial(log_call, method, code, context.peer(), time.monotonic() - started, note)
        if not context.add_callback(write_line):  # so that the reply need not wait for it
            write_line()


def log_call(method: str, code: grpc.StatusCode, peer: str, seconds: float, note: str = "") -> None:
    log.info("%s %s %.1fms %s%s", method, code.name, 1000 * seconds, peer, note and f" {note}")
