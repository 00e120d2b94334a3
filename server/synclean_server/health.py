"""The standard health service, by which clients and load balancers pass over a server that is loading or draining.

gRPC's own `HealthServicer` sends while it holds a lock, and takes the same lock in the one thread that completes all
sends. So a client that leaves while another arrives freezes the server for good (grpc/grpc pull request 43403).
"""

import threading
from collections.abc import Callable
from functools import partial

import grpc
from grpc_health.v1 import health_pb2_grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

Send = Callable[[HealthCheckResponse], None]


class _Watcher:
    """A client's open `Watch` call."""

    def __init__(self, send: Send, status: Callable[[], int]) -> None:
        self._send = send
        self._status = status
        self._sent: int | None = None
        self._sending = threading.Lock()

    def update(self) -> None:
        """Send the status if it is news. This waits for gRPC's event thread, so no callback of gRPC may call it."""
        with self._sending:
            status = self._status()
            if status != self._sent:
                self._sent = status
                self._send(HealthCheckResponse(status=status))


class Health(health_pb2_grpc.HealthServicer):  # type: ignore[misc]
    """One status for the server as a whole and for the named service. It is `NOT_SERVING` at first."""

    def __init__(self, service: str) -> None:
        self._services = ("", service)
        self._is_ready = False
        self._is_draining = False
        self._watchers: set[_Watcher] = set()
        self._lock = threading.Lock()  # It guards the set alone, and is never held during a send.

    def set_ready(self, is_ready: bool) -> None:
        if is_ready != self._is_ready:
            self._is_ready = is_ready
            self._tell_watchers()

    def begin_draining(self) -> None:
        """Say `NOT_SERVING` from now on, whatever the workers do."""
        self._is_draining = True
        self._tell_watchers()

    def Check(self, request: HealthCheckRequest, context: grpc.ServicerContext) -> HealthCheckResponse:
        if request.service not in self._services:
            context.abort(grpc.StatusCode.NOT_FOUND, "no such service")
        return HealthCheckResponse(status=self._status(request.service))

    def Watch(self, request: HealthCheckRequest, context: grpc.ServicerContext, send_response_callback: Send) -> None:
        watcher = _Watcher(send_response_callback, partial(self._status, request.service))
        with self._lock:
            self._watchers.add(watcher)
        if not context.add_callback(partial(self._forget, watcher)):  # The client has left already.
            self._forget(watcher)
        watcher.update()

    # With this, gRPC leaves the stream open when `Watch` returns, so a connected client holds none of its threads.
    Watch.experimental_non_blocking = True  # type: ignore[attr-defined]

    def _status(self, service: str) -> int:
        if service not in self._services:
            return HealthCheckResponse.SERVICE_UNKNOWN
        if self._is_ready and not self._is_draining:
            return HealthCheckResponse.SERVING
        return HealthCheckResponse.NOT_SERVING

    def _forget(self, watcher: _Watcher) -> None:
        with self._lock:
            self._watchers.discard(watcher)

    def _tell_watchers(self) -> None:
        with self._lock:
            watchers = list(self._watchers)
        for watcher in watchers:  # Each has its own thread, so that a client that does not read delays nobody.
            threading.Thread(target=watcher.update, daemon=True).start()
