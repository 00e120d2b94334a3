"""Who may call: anyone on loopback, and elsewhere only holders of the token, over TLS."""

import hmac
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import grpc

from synclean.errors import InputError
from synclean.io.addresses import TOKEN_VARIABLE, is_loopback
from synclean_server.front import log_call

_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    certificate: Path | None = None
    key: Path | None = None
    token: str = field(default="", repr=False)

    def require_safe(self, listen: str) -> None:
        if not is_loopback(listen) and not (self.certificate and self.token):
            raise InputError(
                f"{listen} is not a loopback address, so it needs TLS (--tls-cert and --tls-key) "
                f"and a token (--token-file or ${TOKEN_VARIABLE})"
            )
        if bool(self.certificate) != bool(self.key):
            raise InputError("give --tls-cert and --tls-key together")
        if self.token and len(self.token) < _SHORTEST_TOKEN:
            raise InputError(f"the token needs at least {_SHORTEST_TOKEN} characters; try: openssl rand -hex 32")
        if self.certificate:
            try:  # gRPC itself would say only that it failed to bind
                ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.certificate, self.key, password="")
            except OSError as error:
                problem = f"{self.certificate} and {self.key} are no PEM certificate and its unencrypted key"
                raise InputError(f"{problem} ({error.strerror})") from None

    def bind(self, server: grpc.Server, listen: str) -> int:
        if not (self.certificate and self.key):
            return server.add_insecure_port(listen)
        pair = self.key.read_bytes(), self.certificate.read_bytes()
        return server.add_secure_port(listen, grpc.ssl_server_credentials([pair]))

    def interceptors(self) -> list[grpc.ServerInterceptor]:
        return [_RequireToken(self.token)] if self.token else []


class _RequireToken(grpc.ServerInterceptor):
    def __init__(self, token: str) -> None:
        self._token = token.encode()

    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        handler, method = continuation(handler_call_details), handler_call_details.method
        scheme, _, token = dict(handler_call_details.invocation_metadata).get("authorization", "").partition(" ")
        if handler is None or method.startswith("/grpc.health."):  # load balancers probe without a token
            return handler
        if scheme.lower() == "bearer" and hmac.compare_digest(token.encode(), self._token):
            return handler

        def refuse(requests: Any, context: grpc.ServicerContext) -> Any:
            log_call(method.rpartition("/")[2], grpc.StatusCode.UNAUTHENTICATED, context.peer(), 0)
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "the bearer token is missing or wrong")

        return grpc.stream_stream_rpc_method_handler(refuse)  # as a stream, so that no request is read first
