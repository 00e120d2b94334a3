"""The channel to a server, and its errors as synclean's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import grpc

from synclean.errors import InputError, NotFoundError, SyncleanError
from synclean.messages.common import FIELD_TRAILER, SIZE_OPTIONS
from synclean.v1 import service_pb2_grpc


class ServiceError(SyncleanError):
    """A call that failed for another reason than its input."""

    def __init__(self, message: str, code: grpc.StatusCode) -> None:
        super().__init__(message)
        self.code = code


class Connection:
    def __init__(self, address: str, *, timeout: float | None = None) -> None:
        self._address = address
        self._timeout = timeout
        self._channel = grpc.insecure_channel(address, SIZE_OPTIONS)
        self._stub = service_pb2_grpc.SyncleanServiceStub(self._channel)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            code, details = error.code(), error.details() or ""
            trailers: Any = error.trailing_metadata() or ()
            field = dict(trailers).get(FIELD_TRAILER, "")
            if code in (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.NOT_FOUND):
                kind = NotFoundError if code == grpc.StatusCode.NOT_FOUND else InputError
                raise kind(details.removeprefix(f"{field}: "), field) from None
            problem = "cannot be reached" if code == grpc.StatusCode.UNAVAILABLE else f"answered {code.name}"
            raise ServiceError(f"the server at {self._address} {problem}: {details}", code) from None
