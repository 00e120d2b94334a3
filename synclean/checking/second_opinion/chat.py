"""One request to a model's server, through the `openai` client."""

import logging
import os
import ssl
from typing import Any

import openai

from synclean.checking.second_opinion.answers import Reply, RequestFailed, schema_for
from synclean.checking.second_opinion.options import KEY_VARIABLE, TIMEOUT_VARIABLE, ModelOptions
from synclean.checking.second_opinion.questions import Question, messages_for, plain
from synclean.errors import SyncleanError

_HEADERS = {"accept": "application/json", "content-type": "application/json", "user-agent": "synclean"}
_MOST_TOKENS = 4_000  # This leaves a model room to think before it answers.
_PATIENT_RETRIES = 8  # The client waits as long as the server asks it to, or else about 40 seconds in all.
_BUSY = (429, 503)
_MALFORMED = (400, 422)


class Chat:
    """Sends only to the given URL, and only the given key. Safe to share between threads."""

    def __init__(self, options: ModelOptions) -> None:
        self._options = options
        self._first_style = 0
        if "OPENAI_LOG" in os.environ:  # It was set for another program, and would log what the server says.
            for name in ("openai", "httpx"):
                logging.getLogger(name).setLevel(logging.WARNING)
        transport = openai.DefaultHttpxClient(
            trust_env=False,
            follow_redirects=False,
            verify=ssl.create_default_context(),
            event_hooks={"request": [self._set_headers]},
        )
        # The client never holds the real key, so it cannot log it.
        self._client = openai.OpenAI(
            base_url=options.url,
            api_key="unused",
            timeout=openai.Timeout(options.timeout, connect=10),
            max_retries=1,
            http_client=transport,
        )

    def _set_headers(self, request: Any) -> None:
        """The client adds headers from OPENAI_* variables, which are meant for another server."""
        request.headers.clear()
        request.headers.update({"host": request.url.netloc.decode(), "content-length": str(len(request.content))})
        request.headers.update(_HEADERS)
        if self._options.key:
            request.headers["authorization"] = f"Bearer {self._options.key}"

    def ask(self, batch: list[Question]) -> Reply:
        """Raises `RequestFailed`, or another `SyncleanError` if asking on makes no sense."""
        try:
            return _reply_in(self._in_accepted_style(batch))
        except openai.APITimeoutError:
            waited = f"gave no answer in {self._options.timeout:g} seconds; {TIMEOUT_VARIABLE} changes that"
            raise RequestFailed(self._about(waited)) from None
        except openai.APIConnectionError as error:
            raise RequestFailed(self._about(f"cannot be reached: {self._quoted(error.__cause__)}")) from None
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RequestFailed(self._about("does not reply in OpenAI's chat protocol")) from None

    def _in_accepted_style(self, batch: list[Question]) -> Any:
        """Some models take no temperature, and some servers no schema. The first style that works is kept."""
        styles: list[dict[str, Any]] = [
            {"response_format": _format(len(batch), True), "temperature": 0, "max_tokens": _MOST_TOKENS},
            {"response_format": _format(len(batch), False)},
            {},
        ]
        for style in range(self._first_style, len(styles)):
            try:
                response = self._patiently(model=self._options.name, messages=messages_for(batch), **styles[style])
            except openai.APIStatusError as error:
                if error.status_code not in _MALFORMED or style == len(styles) - 1:
                    raise
            else:
                self._first_style = style
                return response

    def _patiently(self, **request: Any) -> Any:
        """A server that is down is told at once, but a busy one is waited for."""
        try:
            return self._client.chat.completions.create(**request)
        except openai.APIStatusError as error:
            if error.status_code not in _BUSY or error.code == "insufficient_quota":
                raise
        patient = self._client.with_options(max_retries=_PATIENT_RETRIES)
        return patient.chat.completions.create(**request)

    def _refusal(self, error: openai.APIStatusError) -> SyncleanError:
        status = error.status_code
        if status in (401, 403):  # Such a reply often quotes a part of the key, so it is not shown.
            advice = f"check {KEY_VARIABLE}" if self._options.key else f"put a key in {KEY_VARIABLE}"
            return SyncleanError(self._about(f"refuses access ({status}); {advice}"))
        if status < 400:
            return SyncleanError(self._about(f"redirects ({status}), which is not followed; give --llm the final URL"))
        said = self._quoted(error.body.get("message", error.body) if isinstance(error.body, dict) else error.body)
        if status in (404, 405):
            return SyncleanError(self._about(f"replies {status}: {said}; check the URL's path and --llm-model"))
        return RequestFailed(self._about(f"replies {status}: {said}"))

    def _about(self, problem: str) -> str:
        return f"the language model's server at {self._options.url} {problem}"

    def _quoted(self, said: object) -> str:
        return plain(self._options.without_key(str(said or "")))[:200].rstrip(".") or "no reason given"


def _reply_in(completion: Any) -> Reply:
    """A refusal has no text, and some servers count no tokens."""
    text = completion.choices[0].message.content if len(completion.choices) else None
    tokens = [int(getattr(completion.usage, name, 0) or 0) for name in ("prompt_tokens", "completion_tokens")]
    return Reply(text if isinstance(text, str) else "", *tokens)


def _format(count: int, with_lengths: bool) -> dict[str, Any]:
    schema = {"name": "answers", "strict": True, "schema": schema_for(count, with_lengths)}
    return {"type": "json_schema", "json_schema": schema}
