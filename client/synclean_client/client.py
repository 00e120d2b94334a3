"""The service's calls, with the library's own types."""

from collections.abc import Iterator, Sequence

from synclean import limits
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.concordance.loading import to_line
from synclean.concordance.model import Line
from synclean.corpus.summary import ConcordanceLine, ConcordancePage, CorpusSummary
from synclean.errors import InputError
from synclean.grouping.results import GroupResult
from synclean.grouping.settings import GroupSettings
from synclean.messages import check as check_messages
from synclean.messages import group as group_messages
from synclean.messages.common import in_batches, pos_to_message
from synclean.running.progress import Progress, no_progress
from synclean.v1 import check_pb2, corpus_pb2, group_pb2, service_pb2
from synclean.wordnet.model import Synset
from synclean.wordnet.objects import to_synset
from synclean_client.connection import Connection

_SENTENCES_PER_MESSAGE = 5_000


class Client(Connection):
    """A synclean server's calls. `corpus` names a served corpus; `sentences` are a corpus sent with the call."""

    def check_synset(
        self,
        synset: Synset | Sequence[str],
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: CheckSettings | None = None,
        progress: Progress = no_progress,
    ) -> SynsetResult:
        """Judge one synset, or a list of literals. `wordnet` names a served wordnet that it belongs to."""
        synset = to_synset(synset, lang)
        request = check_pb2.CheckSynsetRequest(
            synset=check_messages.synset_to_message(synset),
            corpus=corpus,
            sentences=_listed(sentences),
            lang=lang,
            wordnet=wordnet,
            settings=check_messages.settings_to_message(settings) if settings else None,
        )
        with self._own_errors():
            reply = self._stub.CheckSynset(request, self._timeout)
        result = check_messages.result_from_message(reply.result, synset)
        result.evidence, result.remarks = reply.evidence[:], reply.remarks[:]
        return result

    def check_synsets(
        self,
        synsets: Sequence[Synset | Sequence[str]],
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: CheckSettings | None = None,
        progress: Progress = no_progress,
    ) -> CheckResult:
        """Judge synsets together, as one wordnet or as a part of the served `wordnet`."""
        limits.enforce(len(synsets), limits.SYNSETS_PER_STREAM, "synsets", "synsets")
        converted = [to_synset(synset, lang) for synset in synsets]
        chosen = check_messages.settings_to_message(settings) if settings else None
        # Built first, because gRPC hides an error that is raised while it reads the requests.
        requests = [check_pb2.CheckSynsetsRequest(corpus=corpus, lang=lang, wordnet=wordnet, settings=chosen)]
        for batch in in_batches(map(check_messages.synset_to_message, converted)):
            requests.append(check_pb2.CheckSynsetsRequest(synsets=batch))
        for start in range(0, len(_listed(sentences)), _SENTENCES_PER_MESSAGE):
            requests.append(check_pb2.CheckSynsetsRequest(sentences=sentences[start : start + _SENTENCES_PER_MESSAGE]))
        result = CheckResult([])
        unanswered = iter(converted)
        for reply in self._read_stream(lambda timeout: self._stub.CheckSynsets(iter(requests), timeout), progress):
            result.synsets += map(check_messages.result_from_message, reply.results, unanswered)
            result.evidence, result.remarks = reply.evidence[:], reply.remarks[:]
        return result

    def group_concordance(
        self,
        lines: Sequence[Line] = (),
        *,
        word: str | Sequence[str] = "",
        pos: str = "",
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        wordnet: str = "",
        settings: GroupSettings | None = None,
        progress: Progress = no_progress,
    ) -> GroupResult:
        """Group these lines by sense, or without any, the hits of each `word`. `wordnet` names a served one."""
        words = [word] if isinstance(word, str) else list(word)
        request = group_pb2.GroupConcordanceRequest(
            lines=[group_messages.line_to_message(to_line(line, lang)) for line in lines],
            word=words[0] if words else "",
            more_words=words[1:],
            pos=pos_to_message(pos),
            corpus=corpus,
            sentences=_listed(sentences),
            lang=lang,
            wordnet=wordnet,
            settings=group_messages.settings_to_message(settings) if settings else None,
        )
        limits.enforce(request.ByteSize(), limits.MESSAGE_BYTES, "bytes in one request", "lines")
        streamed = service_pb2.StreamGroupConcordanceRequest(request=request)
        response = group_pb2.GroupConcordanceResponse()
        for reply in self._read_stream(lambda timeout: self._stub.StreamGroupConcordance(streamed, timeout), progress):
            response.MergeFrom(reply.part)
        return group_messages.result_from_message(response)

    def list_concordance_lines(
        self,
        literal: str,
        *,
        corpus: str = "",
        sentences: Sequence[str] = (),
        lang: str = "",
        pos: str = "",
        window: int | None = None,
        page_size: int = 0,
        page_token: str = "",
    ) -> ConcordancePage:
        request = corpus_pb2.ListConcordanceLinesRequest(
            literal=literal,
            corpus=corpus,
            sentences=_listed(sentences),
            lang=lang,
            pos=pos_to_message(pos),
            window=window,
            page_size=page_size,
            page_token=page_token,
        )
        with self._own_errors():
            reply = self._stub.ListConcordanceLines(request, self._timeout)
        lines = [ConcordanceLine(line.left, line.keyword, line.right) for line in reply.lines]
        return ConcordancePage(lines, reply.total_size, reply.next_page_token)

    def list_corpora(self) -> list[CorpusSummary]:
        return [CorpusSummary(c.name, c.lang, c.words, c.sentences, c.tagged, c.units) for c in self._corpora()]

    def _corpora(self) -> Iterator[corpus_pb2.Corpus]:
        request = corpus_pb2.ListCorporaRequest()
        while True:
            with self._own_errors():
                reply = self._stub.ListCorpora(request, self._timeout)
            yield from reply.corpora
            if not reply.next_page_token:
                return
            request.page_token = reply.next_page_token


def _listed(sentences: Sequence[str]) -> Sequence[str]:
    if isinstance(sentences, str):
        raise InputError("give the sentences as a list, not as one string", "sentences")
    return sentences
