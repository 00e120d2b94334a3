"""What the group job tells its user besides the groups."""

from collections import Counter
from collections.abc import Sequence

from synclean.concordance.model import Line
from synclean.corpus.corpus import Corpus
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.drawing import Drawn
from synclean.grouping.linking.remarks import on_links
from synclean.grouping.positional import method as positional
from synclean.grouping.results import GroupResult
from synclean.grouping.settings import GroupSettings
from synclean.grouping.shortlist import shortlist
from synclean.grouping.words import WordLines
from synclean.knowledge.knowledge import Knowledge
from synclean.text.encoders import is_installed
from synclean.text.lemmas import lemmatiser_for
from synclean.text.segmenters import segmenter_for


def evidence(sources: Sources, corpus: Corpus | None, settings: GroupSettings) -> list[str]:
    used = ["the lines" if settings.method == "combined" else "the lines, by the published method"]
    if corpus:
        is_small = settings.method == "combined" and not sources.corpus
        caveat = ", too small for word vectors" if is_small else ""
        used.append(f"a corpus of {corpus.word_count:,} words{caveat}")
    if sources.encoder:
        adapter = " with its adapter" if sources.encoder.adapter else ""
        used.append(f"the encoder {sources.encoder.name}{adapter}")
    if sources.inventory and sources.inventory.dictionaries:
        used.append(f"the senses in {shortlist(sources.inventory.dictionaries)}")
    if sources.wordnet:
        used.append(f"a wordnet of {len(sources.wordnet.synsets):,} synsets")
    return used


def on_drawing(drawn: Drawn) -> list[str]:
    notes, hits = [], sum(drawn.hits.values())
    if len(drawn.lines) < hits:
        whose = "word's" if len(drawn.hits) == 1 else "words'"
        notes.append(f"Drew {len(drawn.lines):,} of the {whose} {hits:,} hits; --max-lines changes that.")
    if absent := [word for word, count in drawn.hits.items() if not count]:
        notes.append(f"These words do not occur in the corpus: {shortlist(absent)}.")
    return notes


def on_lines(given: Sequence[Line], named: Sequence[Line], words: Sequence[WordLines], word: str) -> list[str]:
    notes = []
    if len(words) > 1 and not word and not all(line.word for line in given):
        notes.append(
            f"The lines were split by their keyword's lemma into {len(words):,} words "
            f"({shortlist([word.word for word in words])}); --one-word keeps them together."
        )
    if repeated := [line_id for line_id, count in Counter(line.id for line in named).items() if count > 1]:
        notes.append(f"Some lines share an id ({shortlist(repeated)}); all of them are reported.")
    return notes


def on_result(result: GroupResult, words: Sequence[WordLines], settings: GroupSettings) -> list[str]:
    notes = []
    if short := [word.word for word in result.words if len(word.groups) < (settings.groups or 0)]:
        notes.append(
            f"There are fewer than {settings.groups:,} groups for {shortlist(short)}: a word has no more groups "
            f"than different lines, and at most {positional.MOST_LEAVES:,}."
        )
    if settings.method == "positional" and not settings.names_a_cut:
        notes.append(
            f"The published method does not find the number of senses, so each word was cut into at most "
            f"{positional.DEFAULT_GROUPS} groups; choose with --groups or --threshold."
        )
    leaves = {word.word: len(word.dendrogram.merges) + 1 for word in result.words}
    if sampled := [word.word for word in words if len(word.lines) > leaves[word.word]]:
        notes.append(
            f"For {shortlist(sampled)}, a sample of {leaves[sampled[0]]:,} lines was clustered "
            "and the others joined the nearest."
        )
    return notes + on_links(result.words)


def on_missing(sources: Sources, settings: GroupSettings, knowledge: Knowledge) -> list[str]:
    """What would help most, and how to add it."""
    notes = []
    if sources.lang and not (lemmatiser_for(sources.lang) or segmenter_for(sources.lang)):
        notes.append(f"There is no lemmatiser for '{sources.lang}', so the lines were compared as they are written.")
    if settings.method == "combined" and not sources.encoder:
        model = "a --model" if is_installed() else "the neural extra (pip install '.[neural]')"
        notes.append(
            f"The groups get {'' if sources.corpus else 'better with a large --corpus, and '}much better with {model}."
        )
    if sources.inventory and knowledge.lacks_defaults and not sources.inventory.dictionaries:
        notes.append("A dictionary's senses would guide the groups and name them; get one with synclean download.")
    return notes
