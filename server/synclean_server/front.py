"""The gRPC side of each call: admits it, passes its bytes to a worker, and gives its status and its line of log."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import grpc
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from synclean import limits
from synclean.errors import InputError, NotFoundError, SyncleanError
from synclean.messages.common import FIELD_TRAILER, OPTION_WORDING
from synclean.v1 import check_pb2
from synclean_server import workload
from synclean_server.admission import Admission, Overloaded
from synclean_server.pool import Pool, Unavailable
from synclean_server.watchdog import Watchdog
from synclean_server.worker import SERVICE, Abandoned, Call, InternalError, Report

log = logging.getLogger("synclean.server")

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
    """The handlers of the service's calls. They run in gRPC's threads, and do no work of their own."""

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
        handlers["StreamGroupConcordance"] = grpc.unary_stream_rpc_method_handler(self._stream_group_concordance)
        return grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)

    def _unary(self, method: str, request: bytes, context: grpc.ServicerContext) -> bytes:
        is_long = workload.is_long(method, request)
        with _accounted(method, context), self._admission.call(is_long) as hold:
            hold(len(request))
            *_, replies = self._pool.run(Call(method, [request], _names_options(context)), is_long, context.is_active)
            assert isinstance(replies, list)
            limits.enforce(len(replies[0]), limits.MESSAGE_BYTES, "bytes in the reply")
            return replies[0]

    def _check_synsets(self, requests: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
        method = "CheckSynsets"
        with _accounted(method, context), self._admission.call(is_long=True) as hold, Watchdog(context) as watchdog:
            messages = _gather(watchdog.receiving(requests), hold)
            yield from watchdog.sending(self._streamed_replies(method, messages, True, context))

    def _stream_group_concordance(self, request: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
        method = "StreamGroupConcordance"
        is_long = workload.is_long(method, request)
        with _accounted(method, context), self._admission.call(is_long) as hold, Watchdog(context) as watchdog:
            hold(len(request))
            yield from watchdog.sending(self._streamed_replies(method, [request], is_long, context))

    def _streamed_replies(
        self, method: str, requests: list[bytes], is_long: bool, context: grpc.ServicerContext
    ) -> Iterator[bytes]:
        reply_type: Callable[..., Message] = GetMessageClass(SERVICE.methods_by_name[method].output_type)
        for message in self._pool.run(Call(method, requests, _names_options(context)), is_long, context.is_active):
            if isinstance(message, Report):
                yield reply_type(progress=message._asdict()).SerializeToString()
            else:
                yield from message


def _names_options(context: grpc.ServicerContext) -> bool:
    return OPTION_WORDING in context.invocation_metadata()


def _gather(requests: Iterator[bytes], hold: Callable[[int], None]) -> list[bytes]:
    """A stream's messages. A limit ends the stream as soon as it is passed."""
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
    return messages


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
