"""Each call's request as a service call, and its result as the reply. These run in the worker processes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from synclean import limits
from synclean.messages import check as check_messages
from synclean.messages import group as group_messages
from synclean.messages.common import in_batches, pos_from_message
from synclean.running.progress import Progress
from synclean.v1 import check_pb2, corpus_pb2, group_pb2, service_pb2
from synclean_server.paging import Page
from synclean_server.service import Service


def check_synset(
    service: Service, request: check_pb2.CheckSynsetRequest, progress: Progress
) -> check_pb2.CheckSynsetResponse:
    result = service.check_synset(
        check_messages.synset_from_message(request.synset),
        corpus=request.corpus,
        sentences=request.sentences,
        lang=request.lang,
        wordnet=request.wordnet,
        settings=check_messages.settings_from_message(request.settings),
        progress=progress,
    )
    return check_pb2.CheckSynsetResponse(
        result=check_messages.result_to_message(result), evidence=result.evidence, remarks=result.remarks
    )


def check_synsets(
    service: Service, requests: Sequence[check_pb2.CheckSynsetsRequest], progress: Progress
) -> Iterator[check_pb2.CheckSynsetsResponse]:
    first = requests[0] if requests else check_pb2.CheckSynsetsRequest()
    limits.enforce(sum(len(r.sentences) for r in requests), limits.LINES_PER_REQUEST, "sentences", "sentences")
    result = service.check_synsets(
        [check_messages.synset_from_message(synset) for request in requests for synset in request.synsets],
        corpus=first.corpus,
        sentences=[sentence for request in requests for sentence in request.sentences],
        lang=first.lang,
        wordnet=first.wordnet,
        settings=check_messages.settings_from_message(first.settings),
        progress=progress,
    )
    for batch in in_batches(map(check_messages.result_to_message, result.synsets)):
        yield check_pb2.CheckSynsetsResponse(results=batch)
    yield check_pb2.CheckSynsetsResponse(evidence=result.evidence, remarks=result.remarks)


def group_concordance(
    service: Service, request: group_pb2.GroupConcordanceRequest, progress: Progress
) -> group_pb2.GroupConcordanceResponse:
    reply = _grouped(service, request, progress)
    limits.enforce(reply.ByteSize(), limits.MESSAGE_BYTES, "bytes in the reply", "lines")
    return reply


def stream_group_concordance(
    service: Service, request: service_pb2.StreamGroupConcordanceRequest, progress: Progress
) -> Iterator[service_pb2.StreamGroupConcordanceResponse]:
    reply = _grouped(service, request.request, progress)
    for lines in in_batches(iter(reply.lines)):
        yield service_pb2.StreamGroupConcordanceResponse(part=group_pb2.GroupConcordanceResponse(lines=lines))
    for words in in_batches(iter(reply.words)):
        yield service_pb2.StreamGroupConcordanceResponse(part=group_pb2.GroupConcordanceResponse(words=words))
    del reply.lines[:], reply.words[:]
    yield service_pb2.StreamGroupConcordanceResponse(part=reply)


def _grouped(
    service: Service, request: group_pb2.GroupConcordanceRequest, progress: Progress
) -> group_pb2.GroupConcordanceResponse:
    limits.enforce(len(request.lines), limits.LINES_PER_REQUEST, "lines", "lines")
    result = service.group_concordance(
        list(map(group_messages.line_from_message, request.lines)),
        word=[request.word, *request.more_words],
        pos=pos_from_message(request.pos),
        corpus=request.corpus,
        sentences=request.sentences,
        lang=request.lang,
        wordnet=request.wordnet,
        settings=group_messages.settings_from_message(request.settings),
        progress=progress,
    )
    return group_messages.result_to_message(result)


def list_concordance_lines(
    service: Service, request: corpus_pb2.ListConcordanceLinesRequest, progress: Progress
) -> corpus_pb2.ListConcordanceLinesResponse:
    page = service.list_concordance_lines(
        request.literal,
        corpus=request.corpus,
        sentences=request.sentences,
        lang=request.lang,
        pos=pos_from_message(request.pos),
        window=request.window if request.HasField("window") else None,
        page_size=request.page_size,
        page_token=request.page_token,
    )
    lines = [corpus_pb2.ConcordanceLine(left=x.left, keyword=x.keyword, right=x.right) for x in page.lines]
    return corpus_pb2.ListConcordanceLinesResponse(
        lines=lines, next_page_token=page.next_page_token, total_size=page.total
    )


def list_corpora(
    service: Service, request: corpus_pb2.ListCorporaRequest, progress: Progress
) -> corpus_pb2.ListCorporaResponse:
    corpora = service.list_corpora()
    page = Page(request.page_size, request.page_token, [corpus.name for corpus in corpora])
    listed = [
        corpus_pb2.Corpus(
            name=c.name, lang=c.lang, words=c.words, sentences=c.sentences, tagged=c.tagged, units=c.units
        )
        for c in corpora[page.start : page.start + page.size]
    ]
    return corpus_pb2.ListCorporaResponse(corpora=listed, next_page_token=page.next_token(len(corpora)))


# A handler for each call in service.proto. It takes a stream of requests as a list, and yields a stream of replies.
HANDLERS: dict[str, Callable[[Service, Any, Progress], Any]] = {
    "CheckSynset": check_synset,
    "CheckSynsets": check_synsets,
    "GroupConcordance": group_concordance,
    "StreamGroupConcordance": stream_group_concordance,
    "ListConcordanceLines": list_concordance_lines,
    "ListCorpora": list_corpora,
}
