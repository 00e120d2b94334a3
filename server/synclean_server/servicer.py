"""gRPC messages to service calls and back."""

from collections.abc import Iterator
from dataclasses import asdict

import grpc

from synclean import limits
from synclean.messages import check as check_messages
from synclean.messages.common import in_batches, pos_from_message
from synclean.v1 import check_pb2, common_pb2, corpus_pb2, service_pb2_grpc
from synclean.wordnet.model import Synset
from synclean_server.calls import BackgroundJob, while_wanted
from synclean_server.paging import Page
from synclean_server.service import Service


class Servicer(service_pb2_grpc.SyncleanServiceServicer):
    def __init__(self, service: Service) -> None:
        self._service = service

    def CheckSynset(
        self, request: check_pb2.CheckSynsetRequest, context: grpc.ServicerContext
    ) -> check_pb2.CheckSynsetResponse:
        result = self._service.check_synset(
            check_messages.synset_from_message(request.synset),
            corpus=request.corpus,
            sentences=request.sentences[:],
            lang=request.lang,
            wordnet=request.wordnet,
            settings=check_messages.settings_from_message(request.settings),
            progress=while_wanted(context),
        )
        return check_pb2.CheckSynsetResponse(
            result=check_messages.result_to_message(result), evidence=result.evidence, remarks=result.remarks
        )

    def CheckSynsets(
        self, request_iterator: Iterator[check_pb2.CheckSynsetsRequest], context: grpc.ServicerContext
    ) -> Iterator[check_pb2.CheckSynsetsResponse]:
        first, synsets, sentences = _gather(request_iterator)
        settings = check_messages.settings_from_message(first.settings)
        job = BackgroundJob(
            lambda progress: self._service.check_synsets(
                synsets, corpus=first.corpus, sentences=sentences, lang=first.lang, settings=settings, progress=progress
            ),
            context,
        )
        for stage, done, total in job.progress():
            yield check_pb2.CheckSynsetsResponse(progress=common_pb2.Progress(stage=stage, done=done, total=total))
        result = job.result()
        for batch in in_batches(map(check_messages.result_to_message, result.synsets)):
            yield check_pb2.CheckSynsetsResponse(results=batch)
        yield check_pb2.CheckSynsetsResponse(evidence=result.evidence, remarks=result.remarks)

    def ListConcordanceLines(
        self, request: corpus_pb2.ListConcordanceLinesRequest, context: grpc.ServicerContext
    ) -> corpus_pb2.ListConcordanceLinesResponse:
        page = self._service.list_concordance_lines(
            request.literal,
            corpus=request.corpus,
            sentences=request.sentences[:],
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

    def ListCorpora(
        self, request: corpus_pb2.ListCorporaRequest, context: grpc.ServicerContext
    ) -> corpus_pb2.ListCorporaResponse:
        corpora = self._service.list_corpora()
        page = Page(request.page_size, request.page_token, [corpus.name for corpus in corpora])
        return corpus_pb2.ListCorporaResponse(
            corpora=[corpus_pb2.Corpus(**asdict(corpus)) for corpus in corpora[page.start : page.start + page.size]],
            next_page_token=page.next_token(len(corpora)),
        )


def _gather(
    requests: Iterator[check_pb2.CheckSynsetsRequest],
) -> tuple[check_pb2.CheckSynsetsRequest, list[Synset], list[str]]:
    """The first message, and the synsets and sentences of all. A limit stops the stream as soon as it is passed."""
    first = None
    synsets: list[Synset] = []
    sentences: list[str] = []
    size = 0
    for request in requests:
        first = request if first is None else first
        limits.enforce(size := size + request.ByteSize(), limits.STREAM_BYTES, "bytes in one stream", "synsets")
        limits.enforce(len(synsets) + len(request.synsets), limits.SYNSETS_PER_STREAM, "synsets", "synsets")
        limits.enforce(len(sentences) + len(request.sentences), limits.LINES_PER_REQUEST, "sentences", "sentences")
        synsets += map(check_messages.synset_from_message, request.synsets)
        sentences += request.sentences
    return first or check_pb2.CheckSynsetsRequest(), synsets, sentences
