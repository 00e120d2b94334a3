"""An index as part of a larger corpus."""

from collections.abc import Iterator
from functools import cache

from synclean.corpus.corpus import Corpus
from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.tokenising import annotated_type
from synclean.text.tags import TAGS


def read(block: Block) -> Iterator[Passage]:
    corpus = Corpus.open(block.path)
    corpus.require_language(block.lang)

    @cache
    def described(number: int) -> str:
        lemma, form = corpus.keys[corpus.type_lemma[number]], corpus.keys[corpus.type_form[number]]
        return annotated_type(corpus.spellings[number], lemma, TAGS[corpus.type_tag[number]], form)

    for sentence in range(corpus.sentence_count):
        start, end = corpus.sentence_starts[sentence : sentence + 2]
        if corpus.tags_ignore_context:  # as text again, so that the larger index knows it too
            yield corpus.text(start, end).encode()
        else:
            yield list(map(described, corpus.tokens[start:end].tolist()))
