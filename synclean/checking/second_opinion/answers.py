"""What a model may answer, and finding the answers in whatever it replied."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from synclean.checking.second_opinion.questions import BEST_RATING, Question, plain
from synclean.errors import SyncleanError
from synclean.text.keys import fold

_LONGEST_REASON = 100
_LONGEST_BETTER_WORD = 60
_LONGEST_REPLY = 50_000  # In characters. A full reply has about 2,000.
_RATINGS = {form: rating for rating in range(BEST_RATING + 1) for form in (str(rating), f"{rating}.0")}


class Answer(NamedTuple):
    rating: int  # From 0, surely wrong, to `BEST_RATING`.
    reason: str
    better: str  # A better word for the meaning, or none.


class Reply(NamedTuple):
    text: str
    tokens_in: int
    tokens_out: int


class RequestFailed(SyncleanError):
    """One request failed, and a later or smaller one may not."""


def schema_for(count: int, with_lengths: bool) -> dict[str, Any]:
    """The JSON schema of a reply. Lengths keep a small model from rambling, but some servers refuse them."""
    text = {"type": "string", "maxLength": _LONGEST_REASON} if with_lengths else {"type": "string"}
    rating = {"type": "integer", "enum": list(range(BEST_RATING + 1))}
    answer = _object(id={"type": "integer"}, word=text, reason=text, rating=rating, better=text)
    lengths = {"minItems": count, "maxItems": count} if with_lengths else {}
    return _object(answers={"type": "array", "items": answer, **lengths})


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def answers_in(reply: str, batch: Sequence[Question]) -> dict[Question, Answer]:
    """The answers that surely belong to their questions: both the id and the word agree, and no other answer differs.

    So the order of the answers does not matter, and a reply that was cut off still gives its whole ones.
    """
    asked = {(str(number), fold(question.word)): question for number, question in enumerate(batch, 1)}
    found: dict[Question, list[Answer]] = defaultdict(list)
    for item in _objects_in(reply):
        question = asked.get((str(item.get("id")), fold(_text(item.get("word")))))
        rating = _RATINGS.get(str(item.get("rating")))
        if question and rating is not None:
            reason, better = _text(item.get("reason"))[:_LONGEST_REASON], _text(item.get("better"))
            found[question].append(Answer(rating, reason, better if len(better) <= _LONGEST_BETTER_WORD else ""))
    return {question: given[0] for question, given in found.items() if len({each.rating for each in given}) == 1}


def _objects_in(reply: str) -> Iterator[dict[str, Any]]:
    """Every whole JSON object, be it in a code fence or in an unfinished array. A model's drafts are left out."""
    text = reply.rpartition("</think>")[2].partition("<think>")[0][:_LONGEST_REPLY]
    decoder = json.JSONDecoder(strict=False)
    for start in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, start.start())[0]


def _text(value: object) -> str:
    return plain(value) if isinstance(value, str) else ""
