"""Draft entries as TEI Lex-0."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from synclean.grouping.entries.drafting import Entry, Sense

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

# Lex-0 requires the type, a statement of availability, and the language with its role.
DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
  <teiHeader xml:lang="en">
    <fileDesc>
      <titleStmt><title type="full">Draft entries from synclean</title></titleStmt>
      <publicationStmt>
        <publisher>Unpublished</publisher>
        <availability><licence>None chosen yet. Examples and glosses keep their sources' terms.</licence></availability>
      </publicationStmt>
    </fileDesc>
    <profileDesc>
      <langUsage><language ident="{lang}" role="objectLanguage">{lang}</language></langUsage>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
{entries}
    </body>
  </text>
</TEI>
"""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def entries_as_tei(entries: Sequence[Entry], lang: str) -> str:
    """A whole TEI Lex-0 document. `lang` is the entries' language; none is written `und`, for undetermined."""
    lang = _text(lang or "und")
    rows = [row for number, entry in enumerate(entries, 1) for row in _entry(entry, f"entry-{number}", lang)]
    return DOCUMENT.format(lang=lang, entries="\n".join(f"      {row}" for row in rows))


def _entry(entry: Entry, name: str, lang: str) -> Iterator[str]:
    yield f'<entry xml:id="{name}" xml:lang="{lang}" type="mainEntry">'
    yield f'  <form type="lemma"><orth>{_text(entry.word)}</orth></form>'
    if entry.pos:
        yield f'  <gramGrp><gram type="pos" xml:lang="en">{PARTS_OF_SPEECH[entry.pos]}</gram></gramGrp>'
    for number, sense in enumerate(entry.senses, 1):
        yield f'  <sense xml:id="{name}.{number}" n="{number}">'
        yield from (f"    {row}" for row in _sense(sense, entry.lines))
        yield "  </sense>"
    yield "</entry>"


def _sense(sense: Sense, all_lines: int) -> Iterator[str]:
    if sense.phrase:
        yield f'<form type="phrase"><orth>{_text(sense.phrase)}</orth></form>'
    yield f"<gloss>{_text(sense.label)}</gloss>"
    yield f'<usg type="frequency">{sense.lines}/{all_lines}</usg>'
    if sense.kind:
        yield f'<usg type="hint" xml:lang="en">{_text(sense.kind)}</usg>'
    if sense.gloss:  # often borrowed from another wordnet, so it must not inherit the entry's language
        yield f'<def xml:lang="und">{_text(sense.gloss)}</def>'
    if sense.synset:
        yield f'<xr type="related" subtype="synset"><ref type="sense">{_text(sense.synset)}</ref></xr>'
    if sense.collocates:
        yield "<gramGrp>"
        yield from (f'  <gram type="collocate">{_text(collocate)}</gram>' for collocate in sense.collocates)
        yield "</gramGrp>"
    for example in sense.examples:
        yield f'<cit type="example" n="{_text(example.id)}">'
        yield f"  <quote>{_text(example.left)}<hi>{_text(example.keyword)}</hi>{_text(example.right)}</quote>"
        if example.file:
            yield f"  <bibl><title>{_text(example.file)}</title></bibl>"
        yield "</cit>"


def _text(text: str) -> str:
    """Safe between tags and in double quotes. XML has no way to write most control characters."""
    return escape(_NOT_IN_XML.sub(" ", text), quote=False).replace('"', "&quot;")
