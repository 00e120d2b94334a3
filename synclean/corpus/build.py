"""Building an index: read pieces in parallel, merge their vocabularies, sort the postings, publish."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from synclean.corpus import store
from synclean.corpus.blocks import plan_tasks
from synclean.corpus.corpus import Corpus
from synclean.corpus.formats import nltk_reader
from synclean.corpus.formats.vertical import column_roles
from synclean.corpus.pieces import Piece, read_task, write_piece, write_pieces
from synclean.corpus.postings import write_postings
from synclean.corpus.sources import Sources, reading_remarks, select_sources
from synclean.corpus.summary import CorpusSummary
from synclean.corpus.tokenising import tokenise
from synclean.corpus.vocabulary import FinalVocabulary, Vocabulary, lemmatise_forms
from synclean.errors import InputError
from synclean.io.decoding import canonical_encoding
from synclean.io.files import StrPath
from synclean.numeric.arrays import save_arrays
from synclean.running.parallel import Workers
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import canonical_language, written_without_spaces
from synclean.text.lemmas import has_lemmatiser
from synclean.text.segmenters import tags_ignore_context

_FORMS_PER_TASK = 10_000


def build_index(
    sources: StrPath | Sequence[StrPath] | Any,
    out: StrPath,
    lang: str,
    *,
    format: str | None = None,
    columns: Sequence[str] = (),
    encoding: str = "",
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> CorpusSummary:
    """Index corpus files, folders of them, other indexes or an NLTK corpus reader into the folder `out`.

    Args:
        sources: What to index. Files of a folder that are no corpus are skipped, and named in the remarks.
        out: The index's folder.
        lang: The language of the text.
        format: One of the formats of docs/corpora.md. By default it is told from each file.
        columns: The names of the columns of vertical text, such as `("word", "tag", "lemma")`.
        encoding: The encoding of files that are not in Unicode, such as `cp850`. By default it is detected.
        workers: How many processes to use. By default there is one for each core.
        scheduler: The address of a Dask cluster to run on.
        progress: Is told how far the work has come.
    """
    lang, folder = _required(lang), Path(out)
    is_reader = nltk_reader.is_nltk_reader(sources)
    paths = [] if is_reader else as_paths(sources)
    files = select_sources(paths, folder, lang, format, column_roles(columns), canonical_encoding(encoding))
    remarks: list[str] = []
    with store.building(folder) as scratch, Workers(scheduler, workers) as pool:
        if is_reader:
            pieces = write_pieces(scratch, nltk_reader.read(sources, lang), lang)
        else:
            pieces = _read_files(files, scratch, pool, remarks)
        facts = _write_arrays(
            pieces, scratch, lang, pool, progress, ", ".join(map(str, paths)) or "the corpus", remarks
        )
        store.publish(scratch, folder, facts)
        if scheduler:  # without one, the vectors wait until a check needs them
            from synclean.corpus.vectors import word_vectors

            word_vectors(Corpus.open(folder), progress, pool)
    return CorpusSummary(
        str(out), lang, facts["words"], facts["sentences"], facts["tagged"], facts["units"], tuple(remarks)
    )


def index_sentences(sentences: Sequence[str], lang: str, progress: Progress = no_progress) -> Corpus:
    """A corpus in memory, in which each string is one sentence."""
    lang = _required(lang)
    if isinstance(sentences, str):
        raise InputError("give the sentences as a list of strings", "sentences")
    with tempfile.TemporaryDirectory() as name, Workers(processes=1) as pool:
        scratch = Path(name)
        pieces = (piece for text in _in_parts(sentences) for piece in write_piece(scratch, tokenise(text, lang)))
        facts = _write_arrays(pieces, scratch, lang, pool, progress, "sentences")
        return Corpus(facts, {file.stem: np.load(file) for file in scratch.glob("*.npy")})


def _in_parts(sentences: Sequence[str]) -> Iterator[bytes]:
    """Small enough that progress is reported, and so cancellation noticed, every moment."""
    for _, part in groupby(zip(sentences, accumulate(map(len, sentences)), strict=True), lambda pair: pair[1] >> 19):
        yield "\n".join(sentence.replace("\n", " ") for sentence, _ in part).encode(errors="replace")


def as_paths(sources: StrPath | Sequence[StrPath]) -> list[Path]:
    return [Path(source) for source in (sources if isinstance(sources, list | tuple) else [sources])]  # type: ignore[arg-type]


def _required(lang: str) -> str:
    if not lang:
        raise InputError("the corpus's language is not known; name it, as in --lang fr", "lang")
    return canonical_language(lang)


def _read_files(sources: Sources, scratch: Path, workers: Workers, remarks: list[str]) -> Iterator[Piece]:
    """The pieces of all files. Once they are read, `remarks` says what was noticed."""
    with_text: set[Path] = set()
    older_encodings: dict[Path, str] = {}
    for blocks, pieces, paths in workers.map(partial(read_task, scratch), plan_tasks(sources.files, scratch)):
        for spool in {block.stored[0] for block in blocks if block.stored and block.stored[0].parent == scratch}:
            spool.unlink()
        with_text |= paths
        older_encodings |= {block.path: block.older_encoding for block in blocks if block.older_encoding}
        yield from pieces
    remarks += reading_remarks(sources, with_text, older_encodings)


def _write_arrays(
    pieces: Iterable[Piece],
    scratch: Path,
    lang: str,
    workers: Workers,
    progress: Progress,
    name: str,
    remarks: Sequence[str] = (),
) -> dict[str, Any]:
    """Write every array of the index into `scratch`, and return the facts for its manifest."""
    progress("Reading tokens", 0, 0)
    merged, vocabulary = _merge_vocabularies(pieces, lang, workers, progress)
    if vocabulary is None or not vocabulary.words:
        raise InputError(" ".join([f"{name}: the corpus is empty: it holds no words.", *remarks]))
    save_arrays(scratch, vocabulary.arrays)
    write_postings(scratch, merged, vocabulary, workers, progress)
    if 2 * vocabulary.words_with_own_lemma > vocabulary.words or has_lemmatiser(lang):
        units = "lemmas"
    else:
        units = "characters" if written_without_spaces(lang) and not vocabulary.tagged_words else "forms"
    return {
        "lang": lang,
        "words": vocabulary.words,
        "sentences": sum(piece.sentences for piece in merged),
        "units": units,
        "tagged": 4 * vocabulary.tagged_words > vocabulary.words,
        "tags_ignore_context": tags_ignore_context(lang) and any(piece.has_running_text for piece in merged),
        "files": _file_starts(merged),
        **({"remarks": list(remarks)} if remarks else {}),
    }


def _file_starts(pieces: Sequence[Piece]) -> list[tuple[int, str]]:
    """The first token of each stretch from one file, and the file's path from the folder that holds them all."""
    offsets = accumulate((piece.tokens for piece in pieces), initial=0)
    starts = [
        (offset + first, file) for piece, offset in zip(pieces, offsets, strict=False) for first, file in piece.files
    ]
    stretches = [next(same) for _, same in groupby(starts, lambda start: start[1])]
    paths = [file.resolve().parts for _, file in stretches]
    folders = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return [(first, "/".join(parts[shared:])) for (first, _), parts in zip(stretches, paths, strict=True)]


def _merge_vocabularies(
    pieces: Iterable[Piece], lang: str, workers: Workers, progress: Progress
) -> tuple[list[Piece], FinalVocabulary | None]:
    """Workers lemmatise each piece's new forms while later pieces are still being read."""
    vocabulary = Vocabulary(lang)
    merged: list[Piece] = []

    def new_forms() -> Iterator[list[str]]:
        tokens = 0
        waiting: list[Piece] = []
        for piece in pieces:
            merged.append(piece)
            waiting.append(piece)
            progress("Reading tokens", tokens := tokens + piece.tokens, 0)
            if sum(each.types for each in waiting) >= len(vocabulary):  # so that the time grows only as the corpus
                yield from _number_types(waiting, vocabulary)
                waiting = []
        if waiting:
            yield from _number_types(waiting, vocabulary)

    for lemmas in workers.map(partial(lemmatise_forms, lang), new_forms()):
        vocabulary.add_lemmas(lemmas)
    return merged, vocabulary.finish() if merged else None


def _number_types(pieces: Sequence[Piece], vocabulary: Vocabulary) -> list[list[str]]:
    """Give each piece the numbers of its types. Returns the new forms, as tasks for the lemmatiser."""
    types = [piece.load("types").tobytes() for piece in pieces]
    numbers, forms = vocabulary.add(types, np.concatenate([piece.load("counts") for piece in pieces]))
    for piece, own in zip(pieces, np.split(numbers, np.cumsum([piece.types for piece in pieces])), strict=False):
        piece.save("numbers", own)
        piece.delete("types", "counts")
    return [forms[start : start + _FORMS_PER_TASK] for start in range(0, len(forms), _FORMS_PER_TASK)]
