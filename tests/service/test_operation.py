"""A server under load, and when things go wrong."""

import os
import random
import re
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from types import SimpleNamespace

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

import synclean
from support import COMMAND, EXAMPLES, serving, wait_until, workers_of
from synclean import limits
from synclean.v1 import check_pb2, service_pb2_grpc
from synclean_client import CheckSettings, Client
from synclean_client.connection import ServiceError
from synclean_server.access import Access
from synclean_server.server import Server

CLUSTER = CheckSettings(method="cluster")
BANK = ["rive", "berge", "banque", "rivage"]
FREQUENT = [*BANK, "le", "de", "un", "match", "source", "fontaine", "partie", "ressort", "allumette", "rencontre"]


@pytest.fixture(scope="module")
def server(example_index):
    with serving("--corpus", f"fr={example_index}", "--workers", 1, "--max-calls", 4) as running:
        yield running


@contextmanager
def batch(address, synsets=400_000, timeout=None):
    """A stream that has begun to run. The default size takes minutes."""
    request = check_pb2.CheckSynsetsRequest(
        corpus="fr", settings={"method": "CHECK_METHOD_CLUSTER"}, synsets=[{"literals": FREQUENT}] * 1_000
    )
    with grpc.insecure_channel(address) as channel:
        replies = service_pb2_grpc.SyncleanServiceStub(channel).CheckSynsets(
            iter([request] * (synsets // 1_000)), timeout
        )
        yield replies


def until_it_runs(replies):
    next(reply for reply in replies if reply.progress.done)


def ask(address):
    with Client(address, timeout=60) as client:
        return client.check_synset(BANK, corpus="fr", settings=CLUSTER)


def is_serving(address):
    with grpc.insecure_channel(address) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), 60)
    return reply.status == reply.SERVING


def test_a_batch_starves_no_single_call_and_cancelling_frees_its_worker(server):
    with batch(server.address, 100_000) as replies:
        until_it_runs(replies)
        before = workers_of(server)
        assert ask(server.address).suspects == ["banque"]
        assert replies.is_active()
        replies.cancel()
    wait_until(lambda: "CheckSynsets CANCELLED" in server.log())
    assert workers_of(server) == before  # it stopped by itself, and did not have to be killed
    with batch(server.address, 1_000, timeout=60) as replies:
        assert sum(len(reply.results) for reply in replies) == 1_000


def test_a_deadline_stops_the_work(server):
    with batch(server.address, 100_000, timeout=2) as replies, pytest.raises(grpc.RpcError) as raised:
        list(replies)
    assert raised.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED
    wait_until(lambda: "CheckSynsets DEADLINE_EXCEEDED" in server.log())
    wait_until(
        lambda: all(worker.status() == "sleeping" and not worker.cpu_percent(0.2) for worker in workers_of(server)), 10
    )


def test_a_deadline_stops_one_huge_synset_and_sent_sentences(tmp_path):
    words = [f"w{number}" for number in range(1_000)]
    dense = [" ".join(random.Random(seed).sample(words, 30)) for seed in range(3_000)]
    distinct = [f"mot{number} autre{number}" for number in range(600_000)]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with serving("--workers", 1, env=environment) as server, Client(server.address, timeout=0.7) as client:
        before = workers_of(server)
        for calls, (literals, sentences) in enumerate([(words[:700], dense), (BANK, distinct)], 1):
            with pytest.raises(ServiceError, match="DEADLINE"):
                client.check_synset(literals, sentences=sentences, lang="fr", settings=CLUSTER)
            wait_until(lambda: server.log().count("DEADLINE") == calls)  # noqa: B023
        assert workers_of(server) == before
    assert not any(file.is_file() for file in tmp_path.rglob("*"))


def test_refused_requests_do_not_stay_in_memory(server):
    def megabytes():
        return psutil.Process(server.process.pid).memory_info().rss >> 20

    before, large = megabytes(), synclean.Synset(BANK, gloss="g" * 40 * 2**20)
    with Client(server.address, timeout=60) as client:
        for _ in range(15):
            with pytest.raises(synclean.InputError):
                client.check_synset(large, corpus="absent")
    wait_until(lambda: megabytes() < before + 400, 20)


def test_requests_that_are_abandoned_during_start_up_do_not_stay_in_memory():
    command = [*COMMAND, "serve", "--listen", "127.0.0.1:0", "--workers", "1", "--model", "none"]
    large = check_pb2.CheckSynsetsRequest(synsets=[{"literals": BANK, "gloss": "g" * 40 * 2**20}])
    with psutil.Popen(command) as process:
        try:
            wait_until(lambda: workers_of(SimpleNamespace(process=process)))[0].suspend()  # So it never gets ready.
            port = process.net_connections()[0].laddr.port
            with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
                grpc.channel_ready_future(channel).result(60)
                before = process.memory_info().rss >> 20
                for _ in range(15):
                    abandon(service_pb2_grpc.SyncleanServiceStub(channel), large)
            wait_until(lambda: process.memory_info().rss >> 20 < before + 400, 20)
        finally:
            process.terminate()


def abandon(stub, request):
    """Send a stream's first request, and let its deadline pass before the next."""
    is_over = threading.Event()
    with pytest.raises(grpc.RpcError) as raised:
        list(stub.CheckSynsets(chain([request], iter(is_over.wait, True)), timeout=0.3))
    is_over.set()
    assert raised.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED


def test_a_silent_stream_is_cancelled(monkeypatch):
    monkeypatch.setattr(limits, "STREAM_IDLE_SECONDS", 0.2)
    server, finished = Server(None, "127.0.0.1:0", Access(), 1, 4), threading.Event()
    try:
        with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as raised:
            list(service_pb2_grpc.SyncleanServiceStub(channel).CheckSynsets(iter(finished.wait, True), 60))
        assert raised.value.code() == grpc.StatusCode.CANCELLED
        assert not is_serving(server.address)  # since its workers were never started
    finally:
        finished.set()
        server.stop()


def test_overload_is_refused_and_single_calls_keep_their_share(server):
    with batch(server.address, 100_000) as running:
        next(running)
        with batch(server.address, 1_000) as one, batch(server.address, 1_000) as other:
            wait_until(lambda: "RESOURCE_EXHAUSTED" in server.log())  # One of the two may wait, and one is refused.
            assert (one.is_active() or other.is_active()) and running.is_active()
            assert ask(server.address).suspects == ["banque"]
            assert is_serving(server.address)


def test_concurrent_calls_answer_as_lone_ones(example_server):
    synsets = [FREQUENT[start : start + size] for start in range(10) for size in (3, 4, 5)] * 4
    with Client(example_server) as client, ThreadPoolExecutor(32) as threads:

        def check(literals):
            return client.check_synset(literals, corpus="fr")

        assert list(threads.map(check, synsets)) == list(map(check, synsets))


def test_each_call_logs_one_line_without_its_text(example_index):
    with serving("--corpus", f"fr={example_index}", "--workers", 1) as server, Client(server.address) as client:
        client.check_synset(["confidential"], corpus="fr")
        with pytest.raises(synclean.InputError):
            client.check_synset(["a"], corpus="confidential\nname")
        wait_until(lambda: "NOT_FOUND" in server.log())
        assert re.findall(r"\d (\w+ \w+) [\d.]+ms", server.log()) == ["CheckSynset OK", "CheckSynset NOT_FOUND"]
        assert ("confidential" in server.log(), server.log().count("\n")) == (False, 3)


def test_sigterm_lets_calls_finish_and_takes_no_more(example_index):
    with serving("--corpus", f"fr={example_index}", "--workers", 1) as server, batch(server.address, 4_000) as replies:
        workers = workers_of(server)
        with grpc.insecure_channel(server.address) as channel:
            watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
            assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
            until_it_runs(replies)
            for process in (server.process, *workers):  # as a service manager does
                process.send_signal(signal.SIGTERM)
            assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
            assert sum(len(reply.results) for reply in replies) == 4_000
            assert server.process.wait(30) == 0
        assert not psutil.wait_procs(workers, 10)[1]


def test_a_client_carries_on_when_one_of_two_replicas_is_killed(example_index):
    options = "--corpus", f"fr={example_index}", "--workers", 1
    with serving(*options) as one, serving(*options) as other, Client(f"{one.address},{other.address}") as client:
        expected, workers = ask(one.address), workers_of(one)

        def check(number):
            if number == 200:
                one.process.kill()
            return client.check_synset(BANK, corpus="fr", settings=CLUSTER)

        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(check, range(400))) == [expected] * 400
        assert min(one.log().count(" OK "), other.log().count(" OK ")) > 20
        wait_until(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))


def test_a_served_index_that_is_rebuilt_or_lost(example_index, tmp_path, write):
    index = shutil.copytree(example_index, tmp_path / "index")
    with serving("--corpus", f"fr={index}", "--workers", 1) as server:
        old = ask(server.address)
        synclean.build_index(write("twice.txt", (EXAMPLES / "corpus.txt").read_text() * 2), index, "fr")
        new = synclean.check_synset(BANK, index, method="cluster")
        assert ask(server.address) == old != new

        first_workers = workers_of(server)
        first_workers[0].kill()  # its replacement loads the new index, and then no answer may come from the old one
        wait_until(lambda: not set(first_workers) & set(workers_of(server)))
        assert [ask(server.address) for _ in range(5)] == [new] * 5

        index.rename(tmp_path / "away")
        for worker in workers_of(server):
            worker.kill()
        wait_until(lambda: not is_serving(server.address))
        (tmp_path / "away").rename(index)
        wait_until(lambda: is_serving(server.address))
        assert ask(server.address) == new
