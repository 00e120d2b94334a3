"""The health service, which every client of ours watches for as long as it is connected."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from support import serving, wait_until, workers_of
from synclean_client import Client
from synclean_server.access import Access
from synclean_server.server import Server

Status = health_pb2.HealthCheckResponse
SERVICE = "synclean.v1.SyncleanService"


@contextmanager
def connected(address):
    """A connection of its own, as another process would have. A process's channels otherwise share one."""
    with grpc.insecure_channel(address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        yield health_pb2_grpc.HealthStub(channel)


def watch(stub, service=SERVICE):
    return stub.Watch(health_pb2.HealthCheckRequest(service=service), timeout=30)


@pytest.fixture
def server():
    with serving("--workers", 1, "--max-calls", 4, "--model", "none") as running:
        yield running


@pytest.mark.parametrize("service", ["", SERVICE])
def test_the_server_and_its_service_are_healthy(example_server, service):
    with connected(example_server) as stub:
        assert stub.Check(health_pb2.HealthCheckRequest(service=service), timeout=30).status == Status.SERVING
        assert next(watch(stub, service)).status == Status.SERVING


def test_another_service_is_unknown(example_server):
    with connected(example_server) as stub:
        assert next(watch(stub, "other")).status == Status.SERVICE_UNKNOWN
        with pytest.raises(grpc.RpcError) as raised:
            stub.Check(health_pb2.HealthCheckRequest(service="other"), timeout=30)
    assert raised.value.code() == grpc.StatusCode.NOT_FOUND


def test_a_watcher_hears_when_all_workers_die_and_when_they_are_replaced(server):
    with connected(server.address) as stub:
        statuses = (reply.status for reply in watch(stub))
        assert next(statuses) == Status.SERVING
        for worker in workers_of(server):
            worker.kill()
        assert [next(statuses), next(statuses)] == [Status.NOT_SERVING, Status.SERVING]


def test_a_watcher_that_leaves_is_forgotten():
    unstarted = Server(None, "127.0.0.1:0", Access(), 1, 4)
    try:
        with connected(unstarted.address) as stub:
            statuses = watch(stub)
            assert next(statuses).status == Status.NOT_SERVING
            assert len(unstarted._health._watchers) == 1
        wait_until(lambda: not unstarted._health._watchers, 30)
    finally:
        unstarted.stop()


def test_clients_may_leave_while_others_arrive(server):
    def come_and_go(_):
        with connected(server.address) as stub:
            return next(watch(stub)).status

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(come_and_go, range(1_000))) == {Status.SERVING}


def test_watchers_take_no_place_of_a_call_and_all_hear_of_the_end(server):
    with ExitStack() as connections:
        watches = []
        for _ in range(100):  # The server has 36 threads.
            watches.append(watch(connections.enter_context(connected(server.address))))
            assert next(watches[-1]).status == Status.SERVING
        with Client(server.address, timeout=30) as client:
            assert client.list_corpora() == []
        server.process.terminate()
        for leaving in watches[::2]:
            leaving.cancel()
        assert {next(staying).status for staying in watches[1::2]} == {Status.NOT_SERVING}
        assert server.process.wait(30) == 0
