"""Limits on input, each well above real use. docs/operation.md lists them."""

from synclean.errors import LimitError

MESSAGE_BYTES = 64 * 2**20
LITERALS_PER_SYNSET = 1_000
LITERAL_CHARACTERS = 1_000
SYNSETS_PER_STREAM = 1_000_000
STREAM_BYTES = 2**29
STREAM_IDLE_SECONDS = 60
BYTES_UNDER_WAY = 2**30  # of all requests that a server holds
LINES_PER_REQUEST = 1_000_000
SENTENCE_CHARACTERS = 16_000_000  # of a corpus sent in a request
WHOLE_FILE_BYTES = 2**30  # unpacked size of a file that is read at once; corpora are streamed
CORPUS_RECORD_BYTES = 2**28  # one word of plain text, one CoNLL-U sentence, one JSON line


def enforce(amount: int, limit: int, what: str, field: str = "") -> None:
    if amount > limit:
        raise LimitError(f"too many {what}: {amount:,}, where the limit is {limit:,}", field)
