"""Telling long calls from short ones by the work that they ask for, so that one worker stays free for editors.

A request's size alone does not tell: a few bytes can ask to group 100,000 lines of a served corpus.
"""

from google.protobuf.message import DecodeError

from synclean.grouping.settings import GroupSettings
from synclean.v1 import check_pb2, corpus_pb2, group_pb2, service_pb2
from synclean_server.paging import DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE

# The most that a short call may ask for.
_MOST_BYTES = 2**16
_MOST_LITERALS = 100
_MOST_SENTENCES_PER_LITERAL = 500
_MOST_GROUPED_LINES = 100
_MOST_LISTED_TOKENS = 100_000


def is_long(method: str, request: bytes) -> bool:
    """Whether the call of this name, with this one request, may keep a worker for long."""
    if len(request) > _MOST_BYTES:
        return True
    try:
        match method:
            case "CheckSynset":
                return _is_long_check(check_pb2.CheckSynsetRequest.FromString(request))
            case "GroupConcordance":
                return _is_long_grouping(group_pb2.GroupConcordanceRequest.FromString(request))
            case "StreamGroupConcordance":
                return _is_long_grouping(service_pb2.StreamGroupConcordanceRequest.FromString(request).request)
            case "ListConcordanceLines":
                return _is_long_listing(corpus_pb2.ListConcordanceLinesRequest.FromString(request))
    except DecodeError:
        pass  # The worker says at once what is wrong with it.
    return False


def _is_long_check(request: check_pb2.CheckSynsetRequest) -> bool:
    settings = request.settings
    takes_every_sentence = settings.HasField("normalise") and not settings.normalise and not settings.max_sentences
    return (
        len(request.synset.literals) > _MOST_LITERALS
        or settings.max_sentences > _MOST_SENTENCES_PER_LITERAL
        or takes_every_sentence
    )


def _is_long_grouping(request: group_pb2.GroupConcordanceRequest) -> bool:
    lines = len(request.lines) or (1 + len(request.more_words)) * (
        request.settings.max_lines or GroupSettings().max_lines
    )
    return lines > _MOST_GROUPED_LINES


def _is_long_listing(request: corpus_pb2.ListConcordanceLinesRequest) -> bool:
    lines = min(request.page_size or DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE)
    return lines * 2 * request.window > _MOST_LISTED_TOKENS
