"""A sentence for each kind of reason. Each is asked only for pairs of which `signs` says that it is true."""

import textwrap
from math import expm1

from synclean.checking.combined.measuring import Measured
from synclean.checking.combined.reasons.signs import ALIKE, Values
from synclean.checking.forms.leftovers import leftover_markup
from synclean.text.keys import literal_key

_GLOSS_WIDTH = 70
_MOST_NAMED = 3
_A_WORD = ("a noun", "a verb", "an adjective", "an adverb", "another part of speech")


class Sentences:
    """Each public method has the name of a kind, and takes the place of a pair."""

    def __init__(self, measured: Measured) -> None:
        self._pairs, self._values, self._clues = measured.pairs, Values(measured), measured.clues
        self._wordnet, self._concepts = self._pairs.wordnet, self._pairs.concepts

    def malformed(self, pair: int) -> str:
        markup = leftover_markup(self._pairs.literals[pair], self._source_words(pair))
        return f"malformed: {markup!r} looks like leftover markup"

    def other_sense(self, pair: int) -> str:
        node = int(self._clues.rival[pair])
        word, there = self._translated_word(pair, node), self._wordnet.pos[node]
        if there != self._pairs.pos[pair]:
            return f"probably translates '{word}' as {_A_WORD[there]}: {self._meaning(node, named=False)}"
        return f"probably translates another sense of '{word}': {self._meaning(node, named=False)}"

    def other_part_of_speech(self, pair: int) -> str:
        if self._feature("dictionary.pos_share", pair) == 0 and self._clues.in_dictionary.node[pair] >= 0:
            where, node = "in the dictionary", self._clues.in_dictionary.node[pair]
        else:
            where, node = "elsewhere in the wordnet", self._clues.in_wordnet.node[pair]
        there, here = _A_WORD[self._wordnet.pos[node]], _A_WORD[self._pairs.pos[pair]]
        return f"{where} it is {there}, but this synset needs {here}"

    def other_meaning(self, pair: int) -> str:
        in_dictionary, in_wordnet = self._clues.in_dictionary, self._clues.in_wordnet
        if in_dictionary.node[pair] >= 0 and self._pairs.concept[pair] != self._concepts.none:
            how = "a related but different" if in_dictionary.is_related[pair] else "another"
            return f"the dictionary gives it {how} meaning: {self._meaning(in_dictionary.node[pair])}"
        where = "a related synset" if in_wordnet.is_related[pair] else "another synset"
        return f"fits better in {where}: {self._meaning(in_wordnet.node[pair])}"

    def other_translation(self, pair: int) -> str:
        own = set(map(literal_key, self._source_words(pair)))
        others = [word for word in self._pairs.back_translations[pair] if literal_key(word) not in own]
        if self._feature("bilingual.matches", pair) > 0:
            return f"its other translations suggest another sense: {_listed(others)}"
        return f"translates as {_listed(others)}, and not as {_listed(self._source_words(pair))}"

    def unlike_synonyms(self, pair: int) -> str:
        node = self._clues.in_dictionary.node[pair]
        meaning = f": {self._meaning(node)}" if node >= 0 else ""
        return f"the dictionary gives it a meaning unlike those of the other literals{meaning}"

    def stray_name(self, pair: int) -> str:
        if words := self._source_words(pair):
            return f"capitalised like a name, unlike the source word '{max(words, key=str.islower)}'"
        return "capitalised like a name, unlike the other literals"

    def untranslated(self, pair: int) -> str:
        return "the source word itself, perhaps left untranslated"

    def fragment(self, pair: int) -> str:
        keys, padded = self._pairs.keys, f" {self._pairs.keys[pair]} "
        others = self._pairs.members.cells(self._pairs.synset_of[pair : pair + 1]).columns.tolist()
        whole = next(other for other in others if keys[other] != keys[pair] and padded in f" {keys[other]} ")
        return f"perhaps only a part of '{self._pairs.literals[whole].strip()}'"

    def other_contexts(self, pair: int) -> str:
        unlike = [word for word, cosine in self._synonyms(pair)[::-1] if cosine < ALIKE]
        return f"used in other contexts than {_listed(unlike) or 'the words of related synsets'}"

    def word_for_word(self, pair: int) -> str:
        count = round(expm1(self._feature("translation.rivals", pair)))
        senses = f"{count} other senses" if count > 1 else "another sense"
        return f"also listed for {senses} of the same source words, a sign of word-for-word translation"

    def overused(self, pair: int) -> str:
        count = round(expm1(self._feature("ambiguity.synsets", pair)))
        return f"also listed in {count} other synsets, so it may be too general for this one"

    def unlike_meaning(self, pair: int) -> str:
        return f"the encoder finds it unlike '{self._translated_word(pair)}' in this sense"

    def in_dictionary(self, pair: int) -> str:
        if self._feature("dictionary.listed", pair) == 1:
            return "the dictionary gives it this meaning"
        return "another wordnet of the language gives it this meaning"

    def translation(self, pair: int) -> str:
        own = set(map(literal_key, self._source_words(pair)))
        return f"translates as {_listed([w for w in self._pairs.back_translations[pair] if literal_key(w) in own])}"

    def cognate(self, pair: int) -> str:
        references, word = self._pairs.references, self._clues.cognate[pair]
        reference = references.listed[references.reference_of[word]]
        return f"resembles '{references.spellings[word]}' ({reference.lang or reference.name}), which has this meaning"

    def like_source(self, pair: int) -> str:
        return f"resembles the source word '{self._translated_word(pair)}'"

    def languages_agree(self, pair: int) -> str:
        return "other languages also use one word for this meaning and another of the literal's"

    def related_meaning(self, pair: int) -> str:
        return "it also has a closely related meaning"

    def like_synonyms(self, pair: int) -> str:
        return "it also shares another meaning with one of these literals"

    def like_contexts(self, pair: int) -> str:
        alike = [word for word, cosine in self._synonyms(pair) if cosine > ALIKE]
        return f"used in contexts like those of {_listed(alike) or 'the words of related synsets'}"

    def word_family(self, pair: int) -> str:
        return "words that share a part with it have closely related meanings"

    def like_meaning(self, pair: int) -> str:
        return f"the encoder finds it close to '{self._translated_word(pair)}' in this sense"

    def only_sense(self, pair: int) -> str:
        return "in no other synset, and nothing speaks against it"

    def no_sign(self, pair: int) -> str:
        return "nothing about the word speaks clearly for or against it"

    def no_evidence(self, pair: int) -> str:
        pairs, lacks = self._pairs, []
        if self._feature("frequency.reliability", pair) > 0:
            lacks.append("no other literal to compare it with in the corpus")
        else:
            lacks.append(
                "rare or absent in the corpus" if self._feature("frequency.reliability", pair) == 0 else "no corpus"
            )
        if pairs.concept[pair] != self._concepts.none:
            lacks.append("no dictionary or reference knows the word")
        elif self._concepts.source_name or pairs.foreign:
            lacks.append("no source or reference has this synset")
        else:
            lacks.append("no source wordnet")
        return ", and ".join(lacks)

    def _feature(self, name: str, pair: int) -> float:
        return float(self._values[name][pair])

    def _source_words(self, pair: int) -> list[str]:
        return list(self._pairs.source_spellings[self._pairs.synset_of[pair]])

    def _translated_word(self, pair: int, also_in: int | None = None) -> str:
        """The source word that the literal most probably translates, of those that another concept also has."""
        words = self._source_words(pair)
        if also_in is not None:
            theirs = set(map(literal_key, self._concepts.source_words(also_in)))
            words = [
                word for word in self._concepts.source_words(self._pairs.concept[pair]) if literal_key(word) in theirs
            ]
        if len(words) < 2 or self._clues.source_word[pair] < 0:
            return "".join(words[:1])
        key = self._concepts.word_keys[self._clues.source_word[pair]]
        return next((word for word in words if literal_key(word) == key), words[0])

    def _meaning(self, node: int, named: bool = True) -> str:
        """A node in a few words: its first word if it is to be `named`, and its gloss; else its words."""
        concept, synset = min(node, self._concepts.none), self._wordnet.synset_at.get(node)
        gloss = self._concepts.glosses[concept] or (synset.gloss if synset else "")
        words = self._concepts.source_words(concept) or sorted(synset.literals if synset else ())
        # A gloss may start with a mere label, as in `quantifier; used with mass nouns`.
        start = gloss.partition(";")[0]
        text = (start if len(start) > _GLOSS_WIDTH // 3 else gloss) or ", ".join(words) or self._concepts.ids[concept]
        if named and gloss and words:
            text = f"'{words[0]}', {text}"
        return text if len(text) <= _GLOSS_WIDTH else textwrap.shorten(text, _GLOSS_WIDTH, placeholder="…")

    def _synonyms(self, pair: int) -> list[tuple[str, float]]:
        """The synset's other words that the corpus has, each with its cosine with this one, the closest first."""
        cosines = self._clues.synonym_cosines
        cells = slice(cosines.starts[pair], cosines.starts[pair + 1])
        ranked = sorted(zip(cosines.values[cells].tolist(), cosines.columns[cells].tolist(), strict=True), reverse=True)
        words = {self._pairs.keys[other]: (self._pairs.literals[other].strip(), cosine) for cosine, other in ranked}
        return list(words.values())


def _listed(words: list[str]) -> str:
    return ", ".join(list(dict.fromkeys(words))[:_MOST_NAMED])
