"""A gRPC server: one process that faces the network, and worker processes that do the work."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from synclean.errors import SyncleanError
from synclean.io.addresses import split_address
from synclean.messages.common import SIZE_OPTIONS
from synclean.running.progress import Progress, no_progress
from synclean_server.access import Access
from synclean_server.admission import Admission
from synclean_server.front import Front
from synclean_server.health import Health
from synclean_server.pool import Pool
from synclean_server.worker import SERVICE, LoadService

_SPARE_THREADS = 32  # for health, reflection and refusals, which a full server must still give
_OPTIONS = [
    *SIZE_OPTIONS,
    ("grpc.so_reuseport", 0),  # or a second server would silently share the port
    ("grpc.keepalive_time_ms", 60_000),  # frees the place of a stream whose client has vanished
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),  # lets clients notice a frozen server
]


class Server:
    """Listens once made, and serves once `start` returns. `address` has the real port where 0 was asked for."""

    def __init__(self, load: LoadService, listen: str, access: Access, workers: int, most_calls: int) -> None:
        access.require_safe(listen)
        threads = most_calls + _SPARE_THREADS
        self._health = Health(SERVICE.full_name)
        self._pool = Pool(load, workers, self._health.set_ready)
        self._admission = Admission(most_calls)
        self._grpc = grpc.server(
            ThreadPoolExecutor(threads),
            handlers=[Front(self._pool, self._admission).handler()],
            interceptors=access.interceptors(),
            options=_OPTIONS,
            maximum_concurrent_rpcs=threads,
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._grpc)
        services = SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME
        reflection.enable_server_reflection(services, self._grpc)
        host, port = split_address(listen)
        # Given `localhost`, gRPC is content with either of its two addresses, though another server has the other.
        host = "127.0.0.1" if host.lower() == "localhost" else host
        try:
            self.address = f"{host}:{access.bind(self._grpc, f'{host}:{port}')}"
        except RuntimeError:
            raise SyncleanError(f"cannot listen on {listen}; is the port in use?") from None
        self._grpc.start()

    def start(self, progress: Progress = no_progress) -> None:
        self._pool.start(progress)

    def stop(self, drain_seconds: float = 0) -> None:
        """Take no new calls, and let those under way finish."""
        try:
            self._health.begin_draining()
            stopped = self._grpc.stop(drain_seconds)
            # gRPC would also wait for health watchers, which never leave by themselves.
            while not stopped.wait(0.05) and self._admission.is_busy():
                pass
            stopped.wait(1)  # for the last replies to leave
        finally:
            self._grpc.stop(0)
            self._pool.close()
