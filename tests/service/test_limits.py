"""Input past each limit is refused, by processes that are held to little memory and CPU time."""

import resource

import grpc
import pytest

from support import run, serving
from synclean import Line, limits
from synclean.v1 import check_pb2, service_pb2_grpc
from synclean_client import Client, InputError, Synset


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**29,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


CAPPED = {"preexec_fn": cap}


@pytest.fixture(scope="module")
def server():
    with serving("--workers", 1, "--model", "none", "--source", "none", **CAPPED) as running:
        yield running
        assert "worker process" not in running.log()  # none died


@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.check_synset(Synset(["a"], gloss="g" * limits.MESSAGE_BYTES)),
        lambda client: client.check_synset([f"w{number}" for number in range(1_000_000)]),
        lambda client: client.check_synset(["a" * 50_000_000]),
        lambda client: client.check_synset(["a"], sentences=["a"] * (limits.LINES_PER_REQUEST + 1), lang="fr"),
        lambda client: client.check_synset(["a"], sentences=["a" * (limits.SENTENCE_CHARACTERS + 1)], lang="fr"),
        lambda client: client.group_concordance([Line("a", "b", "c")] * (limits.LINES_PER_REQUEST + 1), lang="fr"),
    ],
    ids=["message", "literals", "literal length", "sentences", "characters", "lines"],
)
def test_a_request_past_a_limit(server, call):
    with Client(server.address, timeout=120) as client:
        with pytest.raises(InputError, match=r"limit is|too large"):
            call(client)
        assert client.list_corpora() == []


def test_an_endless_stream_is_cut_off(server):
    request = check_pb2.CheckSynsetsRequest(synsets=[{"literals": ["a"]}] * 50_000)
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as raised:
        list(service_pb2_grpc.SyncleanServiceStub(channel).CheckSynsets((request for _ in range(10_000)), timeout=120))
    assert "too many synsets" in raised.value.details()


@pytest.mark.parametrize(
    ("root", "body"),
    [
        (
            "LexicalResource",
            '<Lexicon id="a" language="fr"><Synset id="s"><Definition>&e10;</Definition></Synset></Lexicon>',
        ),
        ("WN", "<SYNSET><ID>1</ID><SYNONYM><LITERAL>&e10;</LITERAL></SYNONYM></SYNSET>"),
    ],
)
def test_xml_that_expands_without_end(root, body, write):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    file = write(
        "w.xml", f'<?xml version="1.0"?><!DOCTYPE {root} [<!ENTITY e0 "mot ">{entities}]><{root}>{body}</{root}>'
    )
    assert "w.xml" in run("check", file, "--lang", "fr", status=2, **CAPPED).stderr
