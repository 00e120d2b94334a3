"""Getting the answers to many questions: from the cache, else from the server, and again where a reply was no good."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from multiprocessing import TimeoutError as StillWaiting
from multiprocessing.pool import ThreadPool

from synclean.checking.second_opinion.answers import Answer, Reply, RequestFailed, answers_in
from synclean.checking.second_opinion.options import ModelOptions
from synclean.checking.second_opinion.questions import QUESTIONS_PER_REQUEST, Question, in_batches
from synclean.checking.second_opinion.store import AnswerStore, store_of
from synclean.errors import SyncleanError

_REQUESTS_AT_ONCE = 4
_MOST_FAILURES_IN_A_ROW = 8
_BATCH_SIZES = (QUESTIONS_PER_REQUEST, 5, 1)  # One word that the model refuses then costs no other its answer.
_SECONDS_BETWEEN_REPORTS = 0.25


class LanguageModel:
    """What stays the same from check to check. Safe to share between threads."""

    def __init__(self, options: ModelOptions) -> None:
        from synclean.checking.second_opinion.chat import Chat  # Only this needs the `llm` extra.

        self.options = options
        self.chat = Chat(options)
        self.given_up: set[Question] = set()  # Control pairs without an answer, which a server must not ask for ever.

    @cached_property
    def store(self) -> AnswerStore:
        return store_of(self.options.name)

    def unasked(self, questions: Collection[Question]) -> list[Question]:
        """Those of the questions that would have to be sent."""
        return sorted(set(questions) - self.store.find(questions).keys() - self.given_up, key=lambda each: each.key)


class Interview:
    """The questions of one check, with their answers and what those cost."""

    def __init__(self, model: LanguageModel, report: Callable[[int], None]) -> None:
        """`report` is told now and then how many of the sent questions have their answer."""
        self._model, self._report = model, report
        self.answers: dict[Question, Answer] = {}
        self.sent: set[Question] = set()
        self.requests = self.tokens_in = self.tokens_out = 0
        self._failures = 0
        self._error: SyncleanError | None = None

    def ask(self, questions: Sequence[Question]) -> None:
        """Add what answers can be had to `answers`. Raises if the server is down, or refuses everything."""
        self.answers |= self._model.store.find(questions)
        new = set(questions) - self.sent - self._model.given_up
        for size in _BATCH_SIZES:
            missing = new - self.answers.keys()
            # Single questions are dear, and not worth it with a model that fails on most.
            if missing and (size > 1 or len(missing) <= len(self.answers)):
                self.sent.update(missing)
                self._send(in_batches(missing, size))
        if self._error and not self.requests:
            raise self._stopped(self._error)

    def _send(self, batches: list[list[Question]]) -> None:
        # Unlike those of concurrent.futures, these threads do not make Ctrl-C wait for a slow server.
        with ThreadPool(_REQUESTS_AT_ONCE) as threads:
            outcomes = threads.imap_unordered(self._request, batches)
            waiting = len(batches)
            while waiting:
                self._report(len(self.sent & self.answers.keys()))
                try:
                    outcome = outcomes.next(_SECONDS_BETWEEN_REPORTS)
                except StillWaiting:
                    continue
                waiting -= 1
                if outcome:
                    reply, answers = outcome
                    self.answers |= answers
                    self.requests += 1
                    self.tokens_in += reply.tokens_in
                    self.tokens_out += reply.tokens_out
        if self._error and self._failures >= _MOST_FAILURES_IN_A_ROW:
            raise self._stopped(self._error)

    def _request(self, batch: list[Question]) -> tuple[Reply, dict[Question, Answer]] | None:
        """After a fatal error no further request starts, but those under way still bring in their answers."""
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            return None
        try:
            reply = self._model.chat.ask(batch)
        except SyncleanError as error:
            self._error = error
            self._failures += 1 if isinstance(error, RequestFailed) else _MOST_FAILURES_IN_A_ROW
            return None
        if self._failures < _MOST_FAILURES_IN_A_ROW:
            self._failures = 0
        answers = answers_in(self._model.options.without_key(reply.text), batch)
        self._model.store.add(answers)
        return reply, answers

    def _stopped(self, error: SyncleanError) -> SyncleanError:
        if answered := len(self.sent & self.answers.keys()):
            return SyncleanError(f"{error}. The {answered:,} answers so far are cached, and a rerun goes on from there")
        return SyncleanError(str(error))
