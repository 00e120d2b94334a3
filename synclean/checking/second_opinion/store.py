"""A model's answers in the user's cache, by question."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from synclean.checking.second_opinion.answers import Answer
from synclean.checking.second_opinion.questions import Question
from synclean.errors import SyncleanError
from synclean.io.cache import cached, growing_file

_VERSION = "1"


class AnswerStore:
    """Any number of threads and processes may use one store. An answer is on disk as soon as it is added."""

    def __init__(self, folder: Path) -> None:
        self._file = growing_file(folder, "answers.sqlite")
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as database:
                database.execute("CREATE TABLE IF NOT EXISTS answers (question PRIMARY KEY, rating, reason, better)")
                if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise ValueError("the answers are damaged")
        except sqlite3.OperationalError as error:  # A full or read-only disk is no reason to drop what was paid for.
            raise self._unusable(error) from None
        except sqlite3.DatabaseError as error:
            raise ValueError("the answers are damaged") from error

    def find(self, questions: Iterable[Question]) -> dict[Question, Answer]:
        with self._opened() as database:
            query = "SELECT rating, reason, better FROM answers WHERE question = ?"
            return {each: Answer(*row) for each in questions for row in database.execute(query, [each.key])}

    def add(self, answers: Mapping[Question, Answer]) -> None:
        with self._opened() as database:
            rows = [(question.key, *answer) for question, answer in answers.items()]
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", rows)

    def lock(self) -> FileLock:
        """For questions that several processes would otherwise ask at once."""
        return FileLock(self._file.with_suffix(".lock"))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise self._unusable(error) from None

    def _unusable(self, error: sqlite3.Error) -> SyncleanError:
        return SyncleanError(f"{self._file}: the language model's answers cannot be kept here: {error}")


def store_of(model: str) -> AnswerStore:
    return cached("answers", model, _VERSION, AnswerStore, AnswerStore)
