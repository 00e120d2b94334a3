"""CoNLL-U."""

from collections.abc import Iterator

from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.tokenising import annotated_type
from synclean.errors import bad_file


def read(block: Block) -> Iterator[Passage]:
    sentence: list[str] = []
    space = " "
    contraction, contraction_end = "", 0  # `du` on a line 1-2: its first word shows it, and the others show nothing
    for number, line in block.numbered_lines():
        if line.startswith("#"):
            continue
        if not line.strip():
            yield sentence
            sentence, space, contraction_end = [], " ", 0
            continue
        cells = line.split("\t")
        first, _, last = cells[0].partition("-")
        if len(cells) < 10 or not (last or first).replace(".", "").isdecimal():
            raise bad_file(block.path, "a CoNLL-U row needs a number and nine more columns, with tabs between", number)
        if "." in cells[0]:
            continue
        _, form, lemma, upos, xpos = cells[:5]
        lemma = "" if lemma == "_" else lemma
        tag = upos if upos != "_" else xpos
        if int(first) <= contraction_end:
            sentence.append(annotated_type(contraction, lemma or form, tag, "" if contraction else form))
            contraction = ""
            continue
        if last:
            contraction, contraction_end = space + form, int(last)
        else:
            sentence.append(annotated_type(space + form, lemma, tag))
        space = "" if "SpaceAfter=No" in cells[9] else " "
    yield sentence
