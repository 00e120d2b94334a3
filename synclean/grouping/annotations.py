"""Lemmas and tags for contexts, from a corpus or from the lines themselves."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from synclean.concordance.model import Line
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError
from synclean.grouping.contexts import Contexts, from_runs, spelling_lemmatiser
from synclean.numeric.arrays import Ints
from synclean.text.keys import fold
from synclean.text.tags import TAGS, universal_tag

_USES_TO_JUDGE_BY = 200
_LINES_TO_JUDGE_BY = 50
_TAGGED_TOKEN = re.compile(r"(.+)[/_]([A-Z][\w$:-]*|[a-z]{1,4}|[^\w\s]+)")


def corpus_contexts(corpus: Corpus, runs: Sequence[Ints]) -> Contexts:
    """The contexts of hits, with the corpus's own lemmas and tags."""
    used, tokens = np.unique(np.concatenate(runs), return_inverse=True)
    columns = (column[used].tolist() for column in (corpus.type_form, corpus.type_lemma, corpus.type_tag))
    keys = corpus.keys
    types = [(keys[form], keys[lemma or form], TAGS[tag]) for form, lemma, tag in zip(*columns, strict=True)]
    return from_runs(types, tokens, np.array(list(map(len, runs))))


def has_written_tags(lines: Sequence[Line]) -> bool:
    """Whether most tokens of the contexts are written `word/TAG` or `word_TAG`."""
    some = lines[:: 1 + len(lines) // _LINES_TO_JUDGE_BY]
    tokens = [token for line in some for token in f"{line.left[-200:]} {line.right[:200]}".split()]
    return 2 * sum(bool(_TAGGED_TOKEN.fullmatch(token)) for token in tokens) > len(tokens)


def without_tags(text: str) -> str:
    return " ".join(found[1] if (found := _TAGGED_TOKEN.fullmatch(token)) else token for token in text.split())


def written_tags(lines: Sequence[Line], lang: str) -> Contexts | None:
    """The contexts of lines whose tokens are written `word/TAG` or `word_TAG`; None if they are not."""
    if not has_written_tags(lines):
        return None
    runs = [side.split() for line in lines for side in (line.left, line.right)]
    number_of = {token: number for number, token in enumerate(sorted({token for run in runs for token in run}))}
    matches = [_TAGGED_TOKEN.fullmatch(token) for token in number_of]
    lemmatise = spelling_lemmatiser(lang)
    types = []
    for token, match in zip(number_of, matches, strict=True):
        spelling, tag = (match[1], universal_tag(match[2]) or match[2]) if match else (token, "")
        types.append((fold(spelling, lang), lemmatise(spelling), tag))
    tokens = np.array([number_of[token] for run in runs for token in run], np.int64)
    return from_runs(types, tokens, np.array(list(map(len, runs))))


def with_usual_tags(contexts: Contexts, corpus: Corpus | None) -> Contexts:
    """Each word with the tag that it most often has in the corpus."""
    if corpus is None or not corpus.tagged:
        raise InputError(
            "the lines have no tags; write their words as word/TAG, or give a tagged corpus "
            "(CoNLL-U, vertical text or TEI)",
            "settings.tags",
        )
    tags = []
    for form in contexts.forms:
        hits = corpus.find_key(form, "")
        some = np.arange(0, hits.count, 1 + hits.count // _USES_TO_JUDGE_BY)
        types = corpus.tokens[hits.starts(some)] if hits.count else some
        tags.append(TAGS[np.bincount(corpus.type_tag[types], minlength=1).argmax()])
    return replace(contexts, tags=tags)
