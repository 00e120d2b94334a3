"""Streams whose replica is not ready or dies, whose client stalls, and that group lines."""

import multiprocessing
from contextlib import ExitStack

import grpc
import pytest

import synclean
from support import wait_until
from synclean import Line, limits
from synclean.v1 import check_pb2, corpus_pb2, group_pb2, service_pb2, service_pb2_grpc
from synclean_client import CheckSettings, Client, GroupSettings, InputError
from synclean_client.commands.evidence import Evidence
from synclean_client.commands.serve import _Contents
from synclean_client.connection import ServiceError
from synclean_server import workload
from synclean_server.access import Access
from synclean_server.server import Server

CLUSTER = CheckSettings(method="cluster")
BANK = ["rive", "berge", "banque", "rivage"]


@pytest.fixture(scope="module")
def ready(example_index):
    """A server whose front is in this process, so that a test can shorten its limits. It allows two long calls."""
    contents = _Contents({"fr": [str(example_index)]}, {}, "", "none", Evidence("none"))
    server = Server(contents.load, "127.0.0.1:0", Access(), 1, 4)
    try:
        server.start()
        yield server.address
    finally:
        server.stop()


@pytest.fixture(scope="module")
def loading():
    """A server that listens, but has no worker yet."""
    server = Server(None, "127.0.0.1:0", Access(), 1, 4)
    yield server.address
    server.stop()


@pytest.fixture
def stub(ready):
    with grpc.insecure_channel(ready) as channel:
        yield service_pb2_grpc.SyncleanServiceStub(channel)


def test_a_replica_that_is_loading_gets_no_calls(ready, loading, caplog):
    caplog.set_level("INFO", "synclean.server")
    with Client(f"{ready},{loading}", timeout=60) as client:
        for _ in range(20):
            assert client.check_synsets([BANK], corpus="fr", settings=CLUSTER).synsets[0].suspects == ["banque"]
    assert "CheckSynsets OK" in caplog.text and "UNAVAILABLE" not in caplog.text


def test_a_stream_sends_nothing_until_it_has_a_worker(loading):
    """Otherwise gRPC could not try it on another replica."""
    with grpc.insecure_channel(loading) as channel:
        stub = service_pb2_grpc.SyncleanServiceStub(channel)
        for replies in (
            stub.CheckSynsets(iter([check_pb2.CheckSynsetsRequest(synsets=[{"literals": BANK}])])),
            stub.StreamGroupConcordance(service_pb2.StreamGroupConcordanceRequest()),
        ):
            with pytest.raises(grpc.RpcError) as raised:
                next(replies)
            assert raised.value.code() == grpc.StatusCode.UNAVAILABLE


def test_a_lone_server_that_is_loading_is_not_taken_for_one_with_tls(loading):
    with Client(loading) as client, pytest.raises(ServiceError, match="starting") as raised:
        client.check_synsets([BANK], corpus="fr")
    assert "TLS" not in str(raised.value)


def test_clients_that_stop_reading_lose_their_places(ready, monkeypatch, caplog):
    caplog.set_level("INFO", "synclean.server")
    monkeypatch.setattr(limits, "STREAM_IDLE_SECONDS", 2)
    synsets = [{"literals": BANK, "gloss": "g" * 100_000}] * 30
    check = check_pb2.CheckSynsetsRequest(corpus="fr", settings={"method": "CHECK_METHOD_CLUSTER"}, synsets=synsets)
    lines = [{"left": "la " * 30_000, "keyword": "rive"}] * 30
    group = service_pb2.StreamGroupConcordanceRequest(request={"lines": lines, "lang": "fr"})
    # Without probing, the client's buffer stays far smaller than these replies.
    with grpc.insecure_channel(ready, [("grpc.http2.bdp_probe", 0)]) as channel:
        stub = service_pb2_grpc.SyncleanServiceStub(channel)
        unread = [stub.CheckSynsets(iter([check])), stub.StreamGroupConcordance(group)]
        wait_until(lambda: caplog.text.count("CANCELLED") == len(unread))
        with Client(ready, timeout=60) as client:
            assert client.check_synsets([BANK], corpus="fr", settings=CLUSTER).synsets[0].suspects == ["banque"]


def test_the_parts_of_a_group_stream_are_the_plain_calls_reply(stub):
    lines = [{"left": f"la {side} " * 200, "keyword": word} for side in range(150) for word in ("rive", "berge")]
    request = group_pb2.GroupConcordanceRequest(lines=lines, lang="fr")
    replies = list(stub.StreamGroupConcordance(service_pb2.StreamGroupConcordanceRequest(request=request)))
    merged = group_pb2.GroupConcordanceResponse()
    for reply in replies:
        merged.MergeFrom(reply.part)
    assert replies[0].HasField("progress") and sum(bool(reply.part.lines) for reply in replies) > 1
    assert merged == stub.GroupConcordance(request) and len(merged.lines) == 300


def test_the_client_groups_with_progress_and_stops_when_that_raises(ready, example_index):
    def interrupt(stage, done, total):
        if stage == "Starting":
            raise KeyboardInterrupt

    with Client(ready, timeout=60) as client:
        with pytest.raises(KeyboardInterrupt):
            client.group_concordance(word="rive", corpus="fr", progress=interrupt)
        remote = client.group_concordance(word="rive", corpus="fr")
        with pytest.raises(InputError) as raised:
            client.group_concordance(corpus="fr")
    assert raised.value.field == "lines"
    assert remote.rows() == synclean.group(word="rive", corpus=example_index, model="none").rows()


@pytest.mark.parametrize(
    ("method", "request_", "is_long"),
    [
        ("GroupConcordance", group_pb2.GroupConcordanceRequest(word="a", settings={"max_lines": 100_000}), True),
        ("GroupConcordance", group_pb2.GroupConcordanceRequest(word="a"), True),
        ("GroupConcordance", group_pb2.GroupConcordanceRequest(word="a", settings={"max_lines": 50}), False),
        ("GroupConcordance", group_pb2.GroupConcordanceRequest(lines=[{"keyword": "a"}] * 101), True),
        ("GroupConcordance", group_pb2.GroupConcordanceRequest(lines=[{"keyword": "a"}] * 20), False),
        ("CheckSynset", check_pb2.CheckSynsetRequest(synset={"literals": BANK}, settings={"normalise": True}), False),
        ("CheckSynset", check_pb2.CheckSynsetRequest(synset={"literals": ["a"] * 101}), True),
        ("CheckSynset", check_pb2.CheckSynsetRequest(settings={"normalise": False}), True),
        ("CheckSynset", check_pb2.CheckSynsetRequest(settings={"max_sentences": 100_000}), True),
        ("ListConcordanceLines", corpus_pb2.ListConcordanceLinesRequest(page_size=1_000, window=500), True),
        ("ListConcordanceLines", corpus_pb2.ListConcordanceLinesRequest(window=20), False),
    ],
    ids=lambda value: "" if hasattr(value, "DESCRIPTOR") else None,
)
def test_a_call_is_long_by_the_work_that_it_asks_for(method, request_, is_long):
    assert workload.is_long(method, request_.SerializeToString()) == is_long


def test_long_grouping_leaves_the_editors_worker_alone(ready, stub):
    endless = check_pb2.CheckSynsetsRequest(
        corpus="fr", settings={"method": "CHECK_METHOD_CLUSTER"}, synsets=[{"literals": BANK}] * 200_000
    )
    many = group_pb2.GroupConcordanceRequest(word="rive", corpus="fr", settings={"max_lines": 100_000})
    with ExitStack() as stack:
        batch = stub.CheckSynsets(iter([endless]))
        stack.callback(batch.cancel)
        next(batch)
        # The other worker is idle, and would answer at once.
        with pytest.raises(grpc.RpcError) as raised:
            next(stub.StreamGroupConcordance(service_pb2.StreamGroupConcordanceRequest(request=many), timeout=1))
        assert raised.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED
        with Client(ready, timeout=60) as client:
            assert len(client.group_concordance([Line("la ", "rive", "")], lang="fr").lines) == 1
            assert (
                len(client.group_concordance(word="rive", corpus="fr", settings=GroupSettings(max_lines=5)).lines) == 5
            )
        assert batch.is_active()


def test_a_stream_starts_again_when_its_worker_dies_midway(ready):
    starts = []

    def kill_the_first_worker(stage, done, total):
        if stage == "Starting":
            starts.append(stage)
            if len(starts) == 1:
                for worker in multiprocessing.active_children():
                    worker.kill()
                    worker.join()
                wait_until(lambda: answers(ready))

    with Client(ready, timeout=120) as client:
        result = client.check_synsets([BANK] * 3_000, corpus="fr", settings=CLUSTER, progress=kill_the_first_worker)
    assert len(starts) == 2
    assert [judged.suspects for judged in result.synsets] == [["banque"]] * 3_000


def answers(address):
    with Client(address) as client:
        try:
            return client.list_corpora()
        except ServiceError:
            return False
