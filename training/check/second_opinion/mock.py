"""A chat server on loopback that replays given ratings, for measuring and for the tests."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple


class Line(NamedTuple):
    """One question of a prompt."""

    id: int
    pos: str
    source_words: str
    gloss: str
    word: str


class Request(NamedTuple):
    path: str
    headers: Mapping[str, str]
    body: dict[str, Any]

    @property
    def lines(self) -> list[Line]:
        return [Line(*json.loads(line)) for line in self.body["messages"][-1]["content"].split("\n")]


class Response(NamedTuple):
    body: Any  # Text is sent as it is, and anything else as JSON.
    status: int = 200
    headers: Sequence[tuple[str, str]] = ()


class Server(NamedTuple):
    url: str
    requests: list[Request]


def completion(content: str | None) -> Response:
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def answers_to(request: Request, rating_of: Callable[[Line], int | None]) -> list[dict[str, Any]]:
    rated = [(line, rating) for line in request.lines if (rating := rating_of(line)) is not None]
    return [{"id": line.id, "word": line.word, "reason": "", "rating": rating, "better": ""} for line, rating in rated]


def rating_by(rating_of: Callable[[Line], int | None]) -> Callable[[Request], Response]:
    return lambda request: completion(json.dumps({"answers": answers_to(request, rating_of)}))


@contextmanager
def chat_server(respond: Callable[[Request], Response]) -> Iterator[Server]:
    requests: list[Request] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            requests.append(request := Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
            response = respond(request)
            payload = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
            with suppress(ConnectionError):  # The client may have stopped waiting.
                self.send_response(response.status)
                for name, value in (("content-type", "application/json"), *response.headers):
                    self.send_header(name, value)
                self.send_header("content-length", str(len(payload)))
                self.end_headers()
                self.wfile.write(payload)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield Server(f"http://127.0.0.1:{server.server_port}/v1", requests)
        finally:
            server.shutdown()
