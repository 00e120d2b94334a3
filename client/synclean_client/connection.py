"""The channel to a server or its replicas, and its errors as synclean's own."""

import ipaddress
import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypeVar

import grpc

from synclean.errors import InputError, LimitError, NotFoundError, SyncleanError, bad_file
from synclean.io.addresses import is_loopback, read_token, split_address
from synclean.io.files import StrPath, read_bytes
from synclean.messages.common import FIELD_TRAILER, OPTION_WORDING, SIZE_OPTIONS
from synclean.running.progress import Progress
from synclean.v1 import check_pb2, service_pb2, service_pb2_grpc

Reply = TypeVar("Reply", check_pb2.CheckSynsetsResponse, service_pb2.StreamGroupConcordanceResponse)

_MOST_STREAM_STARTS = 3

# No call changes anything on the server, so any may be tried again.
SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": "synclean.v1.SyncleanService"},  # A replica that is loading gets no calls.
    "methodConfig": [
        {
            "name": [{"service": "synclean.v1.SyncleanService"}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.05s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE"],
            },
        }
    ],
}


class ServiceError(SyncleanError):
    """A call that failed for another reason than its input."""

    def __init__(self, message: str, code: grpc.StatusCode) -> None:
        super().__init__(message)
        self.code = code


class Connection:
    """A channel that spreads calls over the ready replicas, and tries another when one fails."""

    def __init__(
        self,
        address: str,
        *,
        tls: bool = False,
        tls_ca: StrPath | None = None,
        token: str | None = None,
        timeout: float | None = None,
        name_options: bool = False,
    ) -> None:
        """Connect to `HOST:PORT`, or to replicas as `IP:PORT,IP:PORT`. Off loopback, TLS is always used.

        `token` defaults to `$SYNCLEAN_TOKEN`. `timeout` is each call's deadline in seconds. With `name_options`,
        remarks and errors name the command's options, such as `--max-lines`, instead of request fields.
        """
        self._address = address
        self._timeout = timeout
        self._name_options = name_options
        replicas = [replica.strip() for replica in address.split(",")]
        is_local = all(map(is_loopback, replicas))
        options: list[tuple[str, Any]] = [
            *SIZE_OPTIONS,
            ("grpc.service_config", json.dumps(SERVICE_CONFIG)),
            ("grpc.per_rpc_retry_buffer_size", 2**26),
            ("grpc.enable_http_proxy", int(not is_local)),
            ("grpc.keepalive_time_ms", 10_000),  # a frozen replica's calls fail, and go to another, after 20 s
            ("grpc.keepalive_timeout_ms", 10_000),
            ("grpc.http2.ping_timeout_ms", 10_000),
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.max_reconnect_backoff_ms", 5_000),
        ]
        if len(replicas) > 1:
            options.append(("grpc.default_authority", replicas[0]))  # the name that each replica's certificate needs
        self._uses_tls = bool(tls or tls_ca or not is_local)
        if self._uses_tls:
            credentials = grpc.ssl_channel_credentials(_certificates(tls_ca) if tls_ca else None)
            self._channel = grpc.secure_channel(_target(replicas), credentials, options)
        else:
            self._channel = grpc.insecure_channel(_target(replicas), options)
        self._stub = service_pb2_grpc.SyncleanServiceStub(self._channel)
        headers = [OPTION_WORDING] if name_options else []
        if token := read_token(None) if token is None else token.strip():
            # gRPC's own call credentials are dropped on loopback without TLS.
            headers.append(("authorization", f"Bearer {token}"))
        for name, method in vars(self._stub).items():
            setattr(self._stub, name, partial(method, metadata=tuple(headers)))

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_stream(
        self, start: "Callable[[float | None], grpc._CallIterator[Reply]]", progress: Progress
    ) -> list[Reply]:
        """A stream's replies but those with progress. `start` makes the call, given the seconds that are left.

        gRPC retries no stream that has begun to answer, so one whose replica dies midway is started again here.
        """
        deadline = None if self._timeout is None else time.monotonic() + self._timeout
        starts = 0
        with self._own_errors():
            while True:
                progress("Waiting for the server", 0, 0)
                call = start(None if deadline is None else deadline - time.monotonic())
                starts += 1
                replies, has_begun = [], False
                try:
                    for reply in call:
                        has_begun = True
                        if reply.HasField("progress"):
                            progress(reply.progress.stage, reply.progress.done, reply.progress.total)
                        else:
                            replies.append(reply)
                    return replies
                except grpc.RpcError as error:
                    if error.code() != grpc.StatusCode.UNAVAILABLE or not has_begun or starts == _MOST_STREAM_STARTS:
                        raise
                finally:
                    call.cancel()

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
            if code == grpc.StatusCode.RESOURCE_EXHAUSTED and "larger than max" in details:
                raise LimitError(f"the message is too large; send it in parts ({details})") from None
            if code == grpc.StatusCode.UNAVAILABLE:
                details += self._hint(details)
            problem = "is unavailable" if code == grpc.StatusCode.UNAVAILABLE else f"answered {code.name}"
            raise ServiceError(f"the server at {self._address} {problem}: {details}", code) from None

    def _hint(self, details: str) -> str:
        """The likely cause of a server's being unavailable, where gRPC's own words do not tell it."""
        if "unhealthy" in details:
            return " (it is starting or stopping; try again later)"
        # A server that expects TLS accepts the connection, and closes it when it reads plain text.
        was_hung_up_on = "last error" in details and re.search("closed|reset|end of", details, re.IGNORECASE)
        if was_hung_up_on and not self._uses_tls:
            return f" (if it uses TLS, give {'--tls or --tls-ca' if self._name_options else '`tls` or `tls_ca`'})"
        return ""


def _certificates(path: StrPath) -> bytes:
    if b"-----BEGIN CERTIFICATE-----" not in (data := read_bytes(path)):
        raise bad_file(path, "this is no certificate in PEM format")
    return data


def _target(replicas: list[str]) -> str:
    if len(replicas) == 1:
        return f"dns:///{replicas[0]}"
    replicas = [replica.replace("localhost:", "127.0.0.1:") for replica in replicas]
    try:
        (version,) = {ipaddress.ip_address(split_address(replica)[0].strip("[]")).version for replica in replicas}
    except ValueError:
        raise InputError(
            "list replicas by IP addresses of one version, or give one name that resolves to all"
        ) from None
    return f"ipv{version}:{','.join(replicas)}"
