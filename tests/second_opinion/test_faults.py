"""Servers that fail, replies that are no good, the cache, and the key."""

import json
import logging
import threading
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opinion_samples import LITERALS, knowing
from synclean import Checker, InputError, SyncleanError
from synclean.checking.second_opinion.answers import answers_in
from synclean.checking.second_opinion.questions import Question, in_batches
from training.check.second_opinion.mock import Response, answers_to, chat_server, completion, rating_by

KEY = "sk-0123456789abcdef"
SOON = [("retry-after-ms", "1")]
BATCH = [Question("fr", "noun", "bank", "land", word) for word in ("rive", "banque", "l’été")]

healthy = rating_by(knowing)


def answer(number, word, rating):
    return json.dumps({"id": number, "word": word, "reason": "a {brace}", "rating": rating}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("reply", "ratings"),
    [
        (f"```json\n[{answer(2, 'banque', 0)}, {answer(1, 'rive', 9)}]\n```", {"rive": 9, "banque": 0}),
        ('{"answers": [' + answer(1, "rive", 9) + ", " + answer(2, "banque", 10)[:-2], {"rive": 9}),
        (answer(1, "banque", 0) + answer(2, "rive", 9) + answer(4, "rive", 9), {}),
        (answer("3", "L'e\u0301te\u0301", "7"), {"l’été": 7}),
        (answer(1, "rive", 9) + answer(1, "rive", 0) + answer(2, "banque", 1) * 2, {"banque": 1}),
        ("".join(answer(1, "rive", rating) for rating in (11, -1, True, None, 0.5, "high", [3])), {}),
        (f"<think>{answer(1, 'rive', 0)}</think>{answer(2, 'banque', 1)}", {"banque": 1}),
        (f"<think>{answer(1, 'rive', 0)}", {}),
        ('{"a":' * 1_500, {}),
    ],
    ids=range(9),
)
def test_only_answers_that_surely_belong_to_a_question_are_taken(reply, ratings):
    assert {question.word: each.rating for question, each in answers_in(reply, BATCH).items()} == ratings


@given(st.lists(st.tuples(st.text("abcdefgh", max_size=2), st.sampled_from("aAbcdefghijklmnop"))), st.integers(1, 6))
def test_every_question_is_in_one_request_and_no_request_has_a_word_twice(pairs, size):
    questions = [Question("fr", "", "", gloss, word) for gloss, word in pairs]
    batches = in_batches(questions, size)
    assert sorted(each for batch in batches for each in batch) == sorted(set(questions))
    assert all(len({each.word.lower() for each in batch}) == len(batch) <= size for batch in batches)


def shifted(request):
    answers = answers_to(request, knowing)[1:]
    return completion(json.dumps([each | {"id": number} for number, each in enumerate(answers, 1)]))


FAULTS = {
    "rate limit": lambda _: Response({"error": {"message": "slow down"}}, 429, SOON),
    "server error": lambda _: Response("oops", 500, SOON),
    "refusal": lambda _: completion(None),
    "no choice": lambda _: Response({"choices": []}),
    "nonsense": lambda _: completion("Certainly! Here is a poem."),
    "broken JSON": lambda _: Response('{"choices": [{'),
    "cut off": lambda request: completion(json.dumps(answers_to(request, knowing))[:500]),
    "reordered": lambda request: completion(json.dumps(answers_to(request, knowing)[::-1])),
    "renumbered": shifted,
}


@pytest.fixture
def expected(check):
    with chat_server(healthy) as server:
        return check(server, llm_model="healthy").rows()


def scores(rows):
    return [row[:4] for row in rows]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_loses_nothing(check, expected, fault):
    def respond(request):
        return FAULTS[fault](request) if request in server.requests[:3] and tries(request) <= 3 else healthy(request)

    def tries(request):
        return server.requests.count(request)

    with chat_server(respond) as server:
        assert scores(check(server).rows()) == scores(expected)


def test_a_request_that_times_out_is_asked_again(check, expected, monkeypatch):
    monkeypatch.setenv("SYNCLEAN_LLM_TIMEOUT", "1")
    ended = threading.Event()

    def respond(request):
        if request == server.requests[0]:
            ended.wait()
        return healthy(request)

    with chat_server(respond) as server:
        try:
            assert scores(check(server).rows()) == scores(expected)
        finally:
            ended.set()


@pytest.mark.parametrize("refusal", [completion(None), Response({"error": {"message": "filtered"}}, 400)])
def test_a_word_that_is_always_refused_costs_no_other_its_answer(check, expected, refusal):
    word = list(LITERALS.values())[1]

    def respond(request):
        return refusal if word in [line.word for line in request.lines] else healthy(request)

    with chat_server(respond) as server:
        result = check(server)
    assert {row[1] for row in set(scores(result.rows())) - set(scores(expected))} == {word}
    assert "For 1 pair it gave no usable answer" in result.remarks[1]


@pytest.mark.parametrize("unknown", ["temperature", "response_format"])
def test_a_server_that_refuses_a_parameter_is_asked_without_it(check, expected, unknown):
    with chat_server(lambda request: Response({}, 400) if unknown in request.body else healthy(request)) as server:
        assert scores(check(server).rows()) == scores(expected)
    assert sum(unknown in request.body for request in server.requests) <= 8


def test_an_interrupted_run_and_a_rerun_pay_for_nothing_twice(check, expected):
    answered = Counter()

    def respond(request):
        if is_down and request not in server.requests[:5]:
            return Response({"error": {"message": "out of credit", "code": "insufficient_quota"}}, 429, SOON)
        answered.update(line[1:] for line in request.lines)
        return healthy(request)

    with chat_server(respond) as server:
        is_down = True
        with pytest.raises(SyncleanError, match=r"429: out of credit\. The \d+ answers so far are cached"):
            check(server)
        is_down = False
        assert scores(check(server).rows()) == scores(expected)
    again = check(server)  # The server is gone by now.
    assert scores(again.rows()) == scores(expected) and "200 answers came from the cache" in again.remarks[1]
    assert list(answered.values()) == [1] * 200


def test_a_damaged_cache_is_begun_again(check, expected, tmp_path):
    (file,) = tmp_path.glob("cache/synclean/answers/*/*/*.sqlite")
    file.write_bytes(b"damaged" * 1_000)
    with chat_server(healthy) as server:
        assert check(server, llm_model="healthy").rows() == expected
    assert server.requests


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (
            Response({"error": {"message": f"bad key {KEY[:9]}"}}, 401),
            r"refuses access \(401\); check SYNCLEAN_LLM_KEY$",
        ),
        (Response({"error": {"message": "no such model"}}, 404), "404: no such model; check the URL's path and --llm"),
        (Response(f"<html>{KEY}</html>", 500, SOON), r"replies 500: <html>\*\*\*</html>$"),
        (Response("<html>Welcome</html>"), "does not reply in OpenAI's chat protocol"),
    ],
)
def test_a_server_that_cannot_be_used_is_a_clear_error(check, monkeypatch, response, message):
    monkeypatch.setenv("SYNCLEAN_LLM_KEY", KEY)
    with chat_server(lambda _: response) as server, pytest.raises(SyncleanError, match=message):
        check(server)


def test_a_redirect_is_not_followed(check):
    with chat_server(healthy) as elsewhere:
        moved = Response("", 307, [("location", f"{elsewhere.url}/chat/completions")])
        with chat_server(lambda _: moved) as server, pytest.raises(SyncleanError, match="redirects"):
            check(server)
    assert not elsewhere.requests


@pytest.mark.parametrize("key", ["", KEY])
def test_other_tools_variables_have_no_effect_and_the_key_is_kept_nowhere(check, key, monkeypatch, tmp_path, caplog):
    def echoing(request):
        return completion(json.dumps([each | {"reason": key} for each in answers_to(request, knowing)]))

    caplog.set_level(logging.DEBUG)
    with chat_server(healthy) as elsewhere, chat_server(echoing) as server:
        variables = dict.fromkeys(("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"), "other")
        variables |= dict.fromkeys(("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"), elsewhere.url)
        variables |= {"OPENAI_CUSTOM_HEADERS": "X-Key: other\nAuthorization: other\nHost: other\nAccept: other"}
        for name, value in (variables | {"SYNCLEAN_LLM_KEY": key, "NO_PROXY": "", "no_proxy": ""}).items():
            monkeypatch.setenv(name, value)
        result = check(server)
    assert not elsewhere.requests and "weight 1.00" in result.evidence[-1]
    assert {request.headers.get("authorization", "") for request in server.requests} == {key and f"Bearer {key}"}
    assert not any("other" in str(request.headers) for request in server.requests)
    assert KEY not in repr(result) + caplog.text
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"llm": "http://models.invalid/v1"}, "only over HTTPS"),
        ({"llm": "http://localhost.invalid:8080"}, "only over HTTPS"),
        ({"llm": f"https://user:{KEY}@models.invalid"}, "without a user"),
        ({"llm": f"https://models.invalid?key={KEY}"}, "without a user"),
        ({"llm": "127.0.0.1:8080"}, "takes a URL"),
        ({"llm": "http://[::1"}, "takes a URL"),
        ({"llm": None}, "need --llm"),
        ({"llm_model": ""}, "needs --llm-model"),
        ({"llm_limit": 0}, "at least 20"),
    ],
)
def test_bad_options_are_refused_before_anything_is_sent(monkeypatch, options, message):
    monkeypatch.setenv("SYNCLEAN_LLM_KEY", KEY)
    with pytest.raises(InputError, match=message) as caught:
        Checker(**{"llm": "http://127.0.0.1:8080", "llm_model": "mock"} | options)
    assert KEY not in str(caught.value)
