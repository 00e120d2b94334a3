import json
import os
import shutil
import subprocess

import grpc
import pytest

import synclean
from support import EXAMPLES, run
from synclean import limits
from synclean.errors import LimitError, NotFoundError
from synclean.v1 import check_pb2, service_pb2_grpc
from synclean_client import CheckSettings, Client, InputError, Synset

CLUSTER = CheckSettings(method="cluster")
BANK = ["rive", "berge", "banque", "rivage"]
SENTENCES = (EXAMPLES / "corpus.txt").read_text().replace(". ", ".\n").splitlines()


@pytest.fixture
def client(example_server):
    with Client(example_server, timeout=120) as connected:
        yield connected


@pytest.fixture
def channel(example_server):
    with grpc.insecure_channel(example_server) as opened:
        yield opened


def test_the_reply_is_the_librarys_result(client, example_index):
    remote = client.check_synset(BANK, corpus="fr", settings=CLUSTER)
    assert remote == synclean.check_synset(BANK, example_index, method="cluster")
    assert remote.suspects == ["banque"]


def test_sentences_in_the_request_are_a_corpus(client):
    served = client.check_synset(BANK, corpus="fr", settings=CLUSTER)
    assert client.check_synset(BANK, sentences=SENTENCES, lang="fr", settings=CLUSTER) == served
    streamed = client.check_synsets([Synset(BANK)], sentences=SENTENCES, lang="fr", settings=CLUSTER)
    assert streamed.synsets[0].literals == served.literals


@pytest.mark.parametrize("settings", [CLUSTER, None])
def test_a_bad_synset_in_a_stream_gets_its_own_error(client, settings):
    synsets = [Synset([], "empty"), Synset(BANK, "good"), Synset(["a" * 5_000, "b"], "long")]
    stages = []
    result = client.check_synsets(
        synsets, corpus="fr", settings=settings, progress=lambda *report: stages.append(report)
    )
    empty, good, long = result.synsets
    assert ("no literals" in empty.error, good.error, "limit" in long.error) == (True, "", True)
    assert [judged.verdict for judged in long.literals] == ["unknown", "unknown"]
    assert max(good.literals, key=lambda judged: judged.score).literal == "banque"
    assert stages


def test_concordance_lines_come_in_pages(client):
    pages = [client.list_concordance_lines("Rive", corpus="fr", page_size=4)]
    while token := pages[-1].next_page_token:
        pages.append(client.list_concordance_lines("Rive", corpus="fr", page_size=4, page_token=token))
    assert ([len(page.lines) for page in pages], pages[0].total) == ([4, 4, 3], 11)
    assert [line.left + line.keyword + line.right for page in pages for line in page.lines] == SENTENCES[:11]
    with pytest.raises(InputError, match="not from this query"):
        client.list_concordance_lines("berge", corpus="fr", page_token=pages[0].next_page_token)


def test_list_corpora(client, example_index):
    assert client.list_corpora() == [synclean.open_corpus(example_index).summary("fr")]


@pytest.mark.parametrize(
    ("changes", "error", "field"),
    [
        ({"corpus": str(EXAMPLES / "corpus.txt")}, NotFoundError, "corpus"),
        ({"wordnet": "absent"}, NotFoundError, "wordnet"),
        ({"corpus": ""}, InputError, "corpus"),
        ({"lang": "sl"}, InputError, "lang"),
        ({"lang": "no such"}, InputError, "lang"),
        ({"sentences": ["a"]}, InputError, "sentences"),
        ({"corpus": "", "sentences": ["a"]}, InputError, "lang"),
        ({"corpus": "", "sentences": ["", "?"], "lang": "fr"}, InputError, "sentences"),
        ({"corpus": "", "sentences": ["a"] * (limits.LINES_PER_REQUEST + 1), "lang": "fr"}, InputError, "sentences"),
        ({"synset": []}, InputError, "synset.literals"),
        ({"synset": [f"w{n}" for n in range(limits.LITERALS_PER_SYNSET + 1)]}, InputError, "synset.literals"),
        ({"settings": CheckSettings(method="cluster", context="verbs")}, InputError, "settings.context"),
    ],
)
def test_errors_name_the_field(client, changes, error, field):
    with pytest.raises(error) as raised:
        client.check_synset(**{"synset": BANK, "corpus": "fr", "settings": CLUSTER} | changes)
    assert raised.value.field == field


@pytest.mark.parametrize(
    ("request_bytes", "message"),
    [
        (b"\xff\xff", "no valid CheckSynsetRequest"),
        (check_pb2.CheckSynsetRequest(settings={"link": 99}).SerializeToString(), "settings.link"),
        (check_pb2.CheckSynsetRequest(settings={"groups": -1}).SerializeToString(), "settings.groups"),
        (check_pb2.CheckSynsetRequest(corpus="fr", synset={"literals": ["a"], "pos": 9}).SerializeToString(), "pos"),
    ],
)
def test_malformed_requests(channel, request_bytes, message):
    with pytest.raises(grpc.RpcError) as raised:
        channel.unary_unary("/synclean.v1.SyncleanService/CheckSynset")(request_bytes)
    assert raised.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert message in raised.value.details()


def test_five_megabytes_each_way(client):
    gloss = "g" * 5 * 2**20
    assert client.check_synset(Synset(BANK, gloss=gloss), corpus="fr", settings=CLUSTER).gloss == gloss


def test_a_message_past_the_limit_is_refused_at_either_end(client, channel):
    gloss = "g" * limits.MESSAGE_BYTES
    with pytest.raises(LimitError):
        client.check_synset(Synset(BANK, gloss=gloss), corpus="fr")
    with pytest.raises(grpc.RpcError) as raised:
        service_pb2_grpc.SyncleanServiceStub(channel).CheckSynset(check_pb2.CheckSynsetRequest(synset={"gloss": gloss}))
    assert raised.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_second_server_on_the_port_fails(example_server, host):
    assert "in use" in run("serve", "--listen", f"{host}:{example_server.rpartition(':')[2]}", status=1).stderr


def test_a_server_that_cannot_load_says_why():
    assert (
        "absent.index: no such"
        in run("serve", "--listen", "127.0.0.1:0", "--corpus", "a=absent.index", status=2).stderr
    )


def test_reflection_is_enough_for_grpcurl(example_server):
    if not shutil.which("grpcurl") and not os.environ.get("CI"):
        pytest.skip("grpcurl is not installed")
    request = {"synset": {"literals": BANK}, "corpus": "fr", "settings": {"method": "CHECK_METHOD_CLUSTER"}}
    command = ["grpcurl", "-plaintext", "-d", json.dumps(request), example_server]
    reply = subprocess.run([*command, "synclean.v1.SyncleanService/CheckSynset"], check=True, capture_output=True)
    literals = json.loads(reply.stdout)["result"]["literals"]
    assert [judged["literal"] for judged in literals if judged["verdict"] == "VERDICT_SUSPECT"] == ["banque"]
