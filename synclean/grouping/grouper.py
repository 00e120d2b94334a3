"""The group job, with what it keeps between calls: encoders and corpora's vectors."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from weakref import WeakKeyDictionary

from synclean import limits
from synclean.concordance.model import Line
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import word_vectors
from synclean.errors import InputError
from synclean.grouping import annotations, one_word, remarks
from synclean.grouping.combined import encoder
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.contexts import Contexts, read_contexts
from synclean.grouping.drawing import draw_lines
from synclean.grouping.linking.senses import Inventory
from synclean.grouping.results import GroupedLine, GroupResult
from synclean.grouping.settings import GroupSettings
from synclean.grouping.words import WordLines, guess_language, listed_words, named_lines, split_by_word
from synclean.knowledge.knowledge import Knowledge
from synclean.numeric.arrays import Ints
from synclean.running.progress import Progress, no_progress
from synclean.text.encoders import is_installed
from synclean.text.languages import canonical_language, same_language
from synclean.wordnet.model import Wordnet, canonical_pos

NO_MODEL = "none"

_SENTENCE_REACH = 500  # words


class Grouper:
    """Groups lines, and keeps what it loaded for the next call. Safe to share between threads.

    Args:
        model: An encoder's hub name or folder, or `none`. By default it is the language's, with the neural extra.
        knowledge: The source and references that give a word's senses. By default they are the installed ones.
    """

    def __init__(self, model: str = "", knowledge: Knowledge | None = None) -> None:
        self._model, self._knowledge = model, knowledge or Knowledge()
        self._lock = threading.Lock()
        self._encoders: dict[str, encoder.Encoder] = {}
        self._corpora: WeakKeyDictionary[Corpus, CorpusViews] = WeakKeyDictionary()

    def using(self, knowledge: Knowledge) -> "Grouper":
        """A grouper with other knowledge, which shares what this one has loaded."""
        other = copy(self)
        other._knowledge = knowledge
        return other

    def prepare(self, progress: Progress = no_progress) -> None:
        """Load a model that was named, so that a wrong name shows at once."""
        if self._model:
            self._encoder("", [], progress)

    def group(
        self,
        lines: Sequence[Line],
        settings: GroupSettings,
        *,
        word: str | Sequence[str] = "",
        pos: str = "",
        corpus: Corpus | None = None,
        wordnet: Wordnet | None = None,
        lang: str = "",
        progress: Progress = no_progress,
    ) -> GroupResult:
        """Group these lines, or without any, the hits of each `word` in the corpus. See `synclean.group`."""
        wanted, pos = listed_words(word), canonical_pos(pos)
        limits.enforce(len(lines), limits.LINES_PER_REQUEST, "lines", "lines")
        notes: list[str] = []
        lang = _language(lang, lines, corpus, wordnet, notes)
        drawn = None
        if lines and len(wanted) > 1:
            raise InputError("lines can be given only one word; name each line's own in a column `word`", "word")
        if not lines:
            if not (wanted and corpus):
                raise InputError("there are no lines; give some, or a word and a corpus to find them in", "lines")
            drawn = draw_lines(corpus, wanted, pos, settings)
            lines = drawn.lines
            notes += remarks.on_drawing(drawn)
        first_word = wanted[0] if wanted else ""
        named = named_lines(lines, first_word, lang, settings.one_word)
        words = split_by_word(named, pos)
        notes += remarks.on_lines(lines, named, words, first_word)

        # In sorted order, so that the same lines share the encoder's batches whatever the order of the input.
        ordered = sorted(words, key=lambda word: word.word)
        needs_evidence = settings.method == "combined" or wordnet is not None
        sources = self._sources(lang, corpus, wordnet, notes, progress) if needs_evidence else Sources(lang)
        grouped = _group_words(ordered, sources, settings, corpus, drawn.runs if drawn else None, progress)
        result = _collect(named, drawn.files if drawn else [""] * len(named), words, grouped, sources, corpus, progress)
        result.evidence = remarks.evidence(sources, corpus, settings)
        result.remarks = (
            notes + remarks.on_result(result, words, settings) + remarks.on_missing(sources, settings, self._knowledge)
        )
        return result

    def _sources(
        self, lang: str, corpus: Corpus | None, wordnet: Wordnet | None, notes: list[str], progress: Progress
    ) -> Sources:
        model = self._encoder(lang, notes, progress)
        inventory = Inventory(lang, wordnet, self._knowledge, progress)
        return Sources(lang, self._corpus_views(corpus, progress), model, inventory)

    def _corpus_views(self, corpus: Corpus | None, progress: Progress) -> CorpusViews | None:
        if corpus is None or corpus.word_count < CorpusViews.FEWEST_WORDS:
            return None
        with self._lock:
            if corpus not in self._corpora:
                self._corpora[corpus] = CorpusViews(corpus, word_vectors(corpus, progress))
            return self._corpora[corpus]

    def _encoder(self, lang: str, notes: list[str], progress: Progress) -> encoder.Encoder | None:
        if self._model.lower() == NO_MODEL or not (self._model or is_installed()):
            return None
        name = self._model or encoder.default_model(lang)
        with self._lock:
            if name not in self._encoders:
                progress("Loading the model", 0, 0)
                try:
                    self._encoders[name] = encoder.Encoder(name)
                except InputError as error:
                    if self._model:
                        raise
                    notes.append(f"Grouped without an encoder, and so less accurately: {error}.")
            return self._encoders.get(name)


def _language(
    lang: str, lines: Sequence[Line], corpus: Corpus | None, wordnet: Wordnet | None, notes: list[str]
) -> str:
    lang = canonical_language(lang) or (wordnet.lang if wordnet else "") or (corpus.lang if corpus else "")
    if corpus:
        corpus.require_language(lang)
    if wordnet and wordnet.lang and not same_language(wordnet.lang, lang):
        raise InputError(f"the wordnet is in '{wordnet.lang}' but the lines are in '{lang}'", "lang")
    if not lang and lines and (lang := guess_language(lines)):
        notes.append(f"The lines were taken to be in '{lang}'; if they are not, give --lang.")
    return lang


def _group_words(
    words: Sequence[WordLines],
    sources: Sources,
    settings: GroupSettings,
    corpus: Corpus | None,
    runs: Sequence[Ints] | None,
    progress: Progress,
) -> Iterator[one_word.Grouped]:
    evidence = sources.gather([word.untagged(sources.lang) for word in words], progress)
    for word in words:
        if settings.method == "combined":
            yield one_word.group_combined(next(evidence), sources.profile, sources.profile.fitted, settings, progress)
            continue
        contexts = _positional_contexts(word, sources.lang, settings, corpus, runs)
        grouped = one_word.group_positional(word, contexts, sources.lang, settings, progress)
        yield one_word.linked(grouped, next(evidence), sources.profile) if sources.wordnet else grouped


def _positional_contexts(
    word: WordLines, lang: str, settings: GroupSettings, corpus: Corpus | None, runs: Sequence[Ints] | None
) -> Contexts:
    if corpus and runs:
        place_of = dict(zip(word.distinct.tolist(), word.places.tolist(), strict=True))
        own_runs = [runs[2 * place_of[line] + side] for line in range(len(word.lines)) for side in (0, 1)]
        contexts = annotations.corpus_contexts(corpus, own_runs)
    else:
        reach = settings.window if settings.context == "fixed" else _SENTENCE_REACH
        contexts = annotations.written_tags(word.lines, lang) or read_contexts(word.lines, lang, 2 * reach)
    if not settings.tags:
        return replace(contexts, tags=[""] * len(contexts.tags))
    return contexts if any(contexts.tags) or not contexts.tags else annotations.with_usual_tags(contexts, corpus)


def _collect(
    lines: Sequence[Line],
    files: Sequence[str],
    words: Sequence[WordLines],
    grouped_words: Iterable[one_word.Grouped],
    sources: Sources,
    corpus: Corpus | None,
    progress: Progress,
) -> GroupResult:
    described, placed = {}, {}
    for grouped in grouped_words:
        word, partition = grouped.word, grouped.partition
        described[word.word] = one_word.describe(grouped, sources.lang, corpus, sources.wordnet is not None)
        columns = partition.groups + 1, partition.leaves, partition.confidences()
        for place, group, leaf, confidence in zip(
            word.places.tolist(), *(c[word.distinct].tolist() for c in columns), strict=True
        ):
            placed[place] = GroupedLine(lines[place], group, leaf, confidence, files[place])
        progress("Encoding" if sources.encoder else "Grouping", len(placed), len(lines))
    in_order = [placed[place] for place in range(len(lines))]
    return GroupResult(in_order, [described[word.word] for word in words], sources.lang)
