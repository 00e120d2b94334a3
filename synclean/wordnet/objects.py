"""Wordnets and synsets of the `wn` and NLTK libraries, recognised without importing either."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from synclean.errors import InputError
from synclean.text.languages import canonical_language, declared_language
from synclean.wordnet.model import Relation, Synset, Wordnet, canonical_pos, published_pos

_NLTK_RELATIONS = {
    "hypernyms": "hypernym",
    "instance_hypernyms": "instance_hypernym",
    "hyponyms": "hyponym",
    "instance_hyponyms": "instance_hyponym",
    "member_holonyms": "holo_member",
    "part_holonyms": "holo_part",
    "member_meronyms": "mero_member",
    "part_meronyms": "mero_part",
    "similar_tos": "similar",
    "also_sees": "also",
    "verb_groups": "similar",
}


def _is_nltk_synset(value: Any) -> bool:
    return hasattr(value, "lemma_names")


def _is_wn_synset(value: Any) -> bool:
    return hasattr(value, "lemmas") and hasattr(value, "lexicon")


def is_synset(value: Any) -> bool:
    return isinstance(value, Synset) or _is_nltk_synset(value) or _is_wn_synset(value)


def to_synset(value: Any, lang: str = "") -> Synset:
    """Our synset from a `wn` or NLTK synset, or from a list of literals."""
    if isinstance(value, Synset):
        return replace(value)
    if _is_nltk_synset(value):
        return _from_nltk(value, lang)
    if _is_wn_synset(value):
        return _from_wn(value)
    if isinstance(value, list | tuple | set) and all(isinstance(literal, str) for literal in value):
        return Synset(sorted(value) if isinstance(value, set) else list(value))
    raise InputError(f"a synset is a Synset, a list of literals, or a wn or NLTK synset, not {type(value).__name__}")


def language_of(value: Any) -> str:
    """The language that a library's synset states. NLTK's synsets serve every language."""
    return declared_language(value.lexicon().language) if _is_wn_synset(value) else ""


def to_wordnet(value: Any, lang: str = "") -> Wordnet:
    """Our wordnet from a `wn.Wordnet`, NLTK's wordnet reader, or any synsets that `to_synset` takes."""
    if hasattr(value, "lexicons"):
        languages = {declared_language(lexicon.language) for lexicon in value.lexicons()}
        if len(languages) > 1:
            raise InputError(f"this wn.Wordnet has lexicons in {', '.join(sorted(languages))}; open a single one")
        name = " ".join(lexicon.specifier() for lexicon in value.lexicons())
        return Wordnet([_from_wn(synset) for synset in value.synsets()], "".join(languages), name)
    if not (hasattr(value, "all_synsets") or is_synset(value) or isinstance(value, Iterable)):
        raise InputError(f"a wordnet is a file name, synsets, or a wn or NLTK wordnet, not {type(value).__name__}")
    items = list(value.all_synsets()) if hasattr(value, "all_synsets") else [value] if is_synset(value) else list(value)
    return Wordnet([to_synset(item, lang) for item in items], language_of(items[0]) if items else "")


def _from_wn(synset: Any) -> Synset:
    ili = getattr(synset.ili, "id", synset.ili) or ""
    relations = [
        Relation(kind, target.id)
        for kind, targets in synset.relations().items()
        for target in targets
        if not target.id.startswith("*")  # `*INFERRED*` stands for a synset that the lexicon lacks
    ]
    return Synset(
        [str(lemma) for lemma in synset.lemmas()],
        synset.id,
        published_pos(synset.pos or ""),
        ili if ili != "in" else "",
        synset.definition() or "",
        relations=relations,
        examples=synset.examples(),
        lexfile=synset.lexfile() or "",
    )


def _nltk_id(synset: Any) -> str:
    return f"{_id_prefix(synset._wordnet_corpus_reader)}{synset.offset():08d}-{canonical_pos(synset.pos())}"


@lru_cache(maxsize=1)
def _id_prefix(reader: Any) -> str:
    """A bare offset means WordNet 3.0, so another version's offsets name theirs, as in `eng-31-00001740-n`."""
    version = reader.get_version()
    return "" if version in (None, "3.0") else f"eng-{version.replace('.', '')}-"


def _from_nltk(synset: Any, lang: str) -> Synset:
    import langcodes

    own = synset.lemma_names()
    literals = own
    if canonical_language(lang) not in ("", "en"):
        from nltk.corpus.reader.wordnet import WordNetError

        try:
            literals = synset.lemma_names(lang if len(lang) == 3 else langcodes.get(lang).to_alpha3())
        except (LookupError, WordNetError, AttributeError):  # no OMW data: the reader's own files are in that language
            literals = own
    relations = [
        Relation(kind, _nltk_id(target))
        for method, kind in _NLTK_RELATIONS.items()
        for target in sorted(getattr(synset, method)())
    ]
    return Synset(
        list(literals),
        _nltk_id(synset),
        canonical_pos(synset.pos()),
        gloss=synset.definition() or "",
        source_words=() if literals is own else own,
        relations=relations,
        examples=synset.examples(),
        lexfile=synset.lexname(),
    )
