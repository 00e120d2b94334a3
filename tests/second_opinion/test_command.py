"""The command and the service with a language model, and a real model's server."""

import json
import os
import shutil

import pytest

from opinion_samples import IDS, LITERALS, PLANTED, WORDS, is_control, knowing
from support import run, serving, table
from synclean import SyncleanError, Synset, Wordnet
from synclean.checking.second_opinion.chat import Chat
from synclean.checking.second_opinion.options import model_options
from synclean.checking.second_opinion.questions import Question
from synclean_client import CheckSettings, Client
from training.check.second_opinion.mock import chat_server, rating_by


def test_the_command_says_what_it_will_send_and_a_server_that_is_down_is_an_error(files, check, tmp_path):
    wordnet, evidence = files
    with chat_server(rating_by(knowing)) as server:
        model = "--llm", server.url.removesuffix("/v1"), "--llm-model", "mock"
        done = run("check", wordnet, *evidence, *model, "--llm-limit", 180, env=os.environ | {"OPENAI_LOG": "debug"})
    assert done.stderr.splitlines()[0] == "Sending 100 pairs and 80 control pairs to the language model mock."
    assert "tokens in and" in done.stderr and "DEBUG" not in done.stderr
    assert {request.path for request in server.requests} == {"/v1/chat/completions"}
    in_python = check(server, wordnet, source=evidence[1], references=evidence[3], llm_limit=180).rows()
    assert [(row["synset"], row["reason"]) for row in table(done.stdout)] == [(x.synset, x.reason) for x in in_python]

    down = run("check", wordnet, *evidence, *model, "--out", tmp_path / "out.tsv", status=1)
    assert "Sending 20 pairs to" in down.stderr and f"server at {server.url} cannot be reached" in down.stderr
    assert not (tmp_path / "out.tsv").exists()


def test_a_server_weighs_its_model_once_and_a_request_can_only_decline(files):
    wordnet, evidence = files
    synset = min(PLANTED)
    edited = Synset([LITERALS[synset], WORDS[IDS.index(synset)]], synset)
    with chat_server(rating_by(knowing)) as chat:
        model = "--llm", chat.url, "--llm-model", "mock"
        with serving("--wordnet", f"fi={wordnet}", *evidence, *model, "--workers", 1) as server:
            with Client(server.address) as client:
                at_start = len(chat.requests)
                declined = client.check_synset(edited, lang="fi", settings=CheckSettings(second_opinion=False))
                assert "language model" not in repr(declined)
                assert "language model" not in run("check", wordnet, "--server", server.address, "--llm", "none").stdout
                assert len(chat.requests) == at_start
                assert client.check_synset(edited, lang="fi").suspects == [LITERALS[synset]]
                assert [len(request.lines) for request in chat.requests[at_start:]] == [2]
            assert "is the server's" in run("check", wordnet, "--server", server.address, *model, status=2).stderr
            remote = run("check", wordnet, "--server", server.address)
        assert remote.stdout == run("check", wordnet, *evidence, *model).stdout
    assert sum(is_control(line) for request in chat.requests for line in request.lines) == 80


def test_learn_takes_the_options_and_sends_nothing(files, write, tmp_path):
    wordnet, evidence = files
    rows = (f"{each}\t{word}\t{'wrong' if each in PLANTED else 'right'}\n" for each, word in LITERALS.items())
    decisions = write("decisions.tsv", "synset\tliteral\tlabel\n" + "".join(rows))
    with chat_server(rating_by(knowing)) as server:
        model = "--llm", server.url, "--llm-model", "mock"
        done = run("learn", wordnet, decisions, *evidence, *model, "--out", tmp_path / "weights.npz")
    assert "learn sends nothing" in done.stderr and not server.requests


@pytest.mark.skipif(not shutil.which("llama-server"), reason="llama.cpp is not installed")
def test_llama_cpp_keeps_to_the_schema_and_its_small_model_does_no_harm(check, tmp_path, monkeypatch):
    pytest.importorskip("gguf")
    pytest.importorskip("torch")
    from small_model import llama_server

    question = Question("fr", "noun", "bank", "sloping land beside water", "rive")
    with llama_server(tmp_path, "the-right-key") as url:
        with pytest.raises(SyncleanError, match="refuses access"):
            check(llm=url, llm_model="small")
        monkeypatch.setenv("SYNCLEAN_LLM_KEY", "the-right-key")
        reply = Chat(model_options(url, "small", None)).ask([question])
        (answer,) = json.loads(reply.text)["answers"]
        assert list(answer) == ["id", "word", "reason", "rating", "better"] and answer["rating"] in range(11)
        assert 200 < reply.tokens_in < 400 and reply.tokens_out > 10
        lone = Wordnet([Synset([WORDS[-1]], IDS[-1])], "fi")
        result = check(wordnet=lone, llm=url, llm_model="small", llm_limit=20)
    assert "its weight is 0" in result.remarks[0] and "tokens in" in result.remarks[1]
    assert result.rows() == check(wordnet=lone).rows()
