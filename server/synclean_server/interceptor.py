"""What happens around every call: status codes for errors, and one line of log."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from synclean.errors import InputError, NotFoundError
from synclean.messages.common import FIELD_TRAILER
from synclean_server.calls import Abandoned

log = logging.getLogger("synclean.server")


class CallInterceptor(grpc.ServerInterceptor):
    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        handler = continuation(handler_call_details)
        method = handler_call_details.method
        if handler is None or not method.startswith("/synclean."):
            return handler

        def unary(request: Any, context: grpc.ServicerContext) -> Any:
            with self._call(method, context):
                return handler.unary_unary(request, context)

        def streaming(requests: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._call(method, context):
                yield from handler.stream_stream(requests, context)

        return (
            handler._replace(stream_stream=streaming) if handler.stream_stream else handler._replace(unary_unary=unary)
        )

    @contextmanager
    def _call(self, method: str, context: grpc.ServicerContext) -> Iterator[None]:
        started = time.monotonic()
        code = grpc.StatusCode.OK
        try:
            yield
        except InputError as error:
            code = grpc.StatusCode.NOT_FOUND if isinstance(error, NotFoundError) else grpc.StatusCode.INVALID_ARGUMENT
            context.set_trailing_metadata(((FIELD_TRAILER, error.field),))
            context.abort(code, f"{error.field}: {error}" if error.field else str(error))
        except (Abandoned, grpc.RpcError):
            code = grpc.StatusCode.CANCELLED
            context.abort(code, "the call was abandoned")
        finally:
            log.info("%s %s %.1f ms", method.rpartition("/")[2], code.name, 1000 * (time.monotonic() - started))
