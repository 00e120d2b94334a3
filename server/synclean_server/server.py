"""Starting a gRPC server."""

from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from synclean.errors import SyncleanError
from synclean.messages.common import SIZE_OPTIONS
from synclean.v1 import service_pb2, service_pb2_grpc
from synclean_server.interceptor import CallInterceptor
from synclean_server.service import Service
from synclean_server.servicer import Servicer

SERVICE_NAME = service_pb2.DESCRIPTOR.services_by_name["SyncleanService"].full_name


class Server:
    """A running server. `address` has the real port where port 0 was asked for."""

    def __init__(self, service: Service, listen: str = "127.0.0.1:0") -> None:
        self._grpc = grpc.server(
            ThreadPoolExecutor(16), interceptors=[CallInterceptor()], options=[*SIZE_OPTIONS, ("grpc.so_reuseport", 0)]
        )
        self._health = health.HealthServicer()
        service_pb2_grpc.add_SyncleanServiceServicer_to_server(Servicer(service), self._grpc)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._grpc)
        reflection.enable_server_reflection((SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME), self._grpc)
        try:
            port = self._grpc.add_insecure_port(listen)
        except RuntimeError:
            raise SyncleanError(f"cannot listen on {listen}; is the port in use?") from None
        self.address = f"{listen.rpartition(':')[0]}:{port}"
        self._health.set(SERVICE_NAME, health_pb2.HealthCheckResponse.SERVING)
        self._grpc.start()

    def stop(self, grace: float = 0) -> None:
        self._health.enter_graceful_shutdown()
        self._grpc.stop(grace).wait()
