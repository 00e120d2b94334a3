"""Finding each literal's fault of form."""

from collections.abc import Mapping, Sequence

from synclean.checking.forms.accents import Accents
from synclean.checking.forms.capitals import Capitals
from synclean.checking.forms.faults import Fault, Proofread
from synclean.checking.forms.inflections import Inflections
from synclean.checking.forms.leftovers import leftover_fault
from synclean.checking.forms.lexicon import TOKEN, Lexicon
from synclean.checking.forms.meaning import Meaning
from synclean.checking.forms.spaces import Spaces
from synclean.checking.forms.typos import without_typo
from synclean.knowledge.selection import Selection
from synclean.text.keys import strip_notation, tidy_spelling
from synclean.wordnet.model import Synset


class Proofreader:
    """Knows how a wordnet and its language spell, and corrects any synset by that. Safe to share between threads."""

    def __init__(self, synsets: Sequence[Synset], knowledge: Selection) -> None:
        self._synsets, self._knowledge = synsets, knowledge
        self._lexicon = lexicon = Lexicon(synsets, knowledge)
        self._capitals, self._inflections = Capitals(lexicon), Inflections(lexicon)
        self._accents, self._spaces = Accents(lexicon), Spaces(lexicon)

    def whole(self) -> list[Proofread]:
        """The wordnet's own synsets."""
        return list(map(self._proofread, self._synsets, self._knowledge.tied))

    def proofread(self, synset: Synset) -> Proofread:
        """Any synset, such as an edited one. One of the wordnet's gets the result that it has in `whole`."""
        return self._proofread(synset, self._knowledge.concept_of(synset))

    def _proofread(self, synset: Synset, concept: int) -> Proofread:
        lexicon, words = self._lexicon, list(map(strip_notation, synset.literals))
        source_words = synset.source_words or lexicon.concepts.source_words(concept)
        meaning = Meaning(lexicon.pos_of(synset, concept), source_words, words, lexicon.listed.get(concept, ()))
        faults = {}
        for literal, word in zip(synset.literals, words, strict=True):
            if fault := leftover_fault(literal, source_words, lexicon.lang):
                inside = self._misspelling(fault.correction, meaning) if fault.correction else None
                faults[literal] = fault._replace(correction=inside.correction) if inside else fault
            elif word not in meaning.listed and (fault := self._misspelling(word, meaning)):
                correction = _in_notation(fault.correction, word, literal)
                if correction and correction != literal:
                    faults[literal] = Fault(fault.form, correction)
        if len(words) > 1 and not "".join(synset.literals).isalpha():
            faults = _duplicates(synset.literals, faults) | faults
        return Proofread.of(synset, faults)

    def _misspelling(self, word: str, meaning: Meaning) -> Fault | None:
        """Of several faults, all are corrected, and the one that changes most is named."""
        if word[:1].isupper():
            lowered = self._capitals.lowered(word)
            fault = self._apart_from_case(lowered, meaning) or Fault("capital", lowered)
            if self._capitals.is_needless(word, fault.correction, meaning):
                return fault
        elif name := self._capitals.restored(word, meaning):
            return Fault("typo", name)
        return self._apart_from_case(word, meaning)

    def _apart_from_case(self, word: str, meaning: Meaning) -> Fault | None:
        if headword := self._inflections.headword(word, meaning):
            return Fault("inflected", headword)
        is_known = word in self._lexicon.headwords or self._lexicon.is_word(word)
        slip = None if is_known else self._slip(word, meaning)
        if slip and (headword := self._inflections.headword(slip.correction, meaning)):
            return Fault(slip.form, headword)
        return slip

    def _slip(self, word: str, meaning: Meaning) -> Fault | None:
        if twin := self._accents.twin(word, meaning):
            return Fault("accent", twin)
        if word in meaning.source_words:  # It is a name, a loan or left untranslated, but no misspelling.
            return None
        unknown = list(filter(self._lexicon.is_unknown, TOKEN.findall(word)))
        if not unknown:
            return None
        if accented := self._accents.restored(word, unknown, meaning):
            return Fault("accent", accented)
        spaced = self._spaces.restored(word, meaning) if self._spaces.are_lost else ""
        corrected = spaced or without_typo(word, unknown, meaning, self._lexicon)
        return Fault("typo", corrected) if corrected else None


def _duplicates(literals: Sequence[str], faults: Mapping[str, Fault]) -> dict[str, Fault]:
    """The literals that another one differs from only by underscores, spaces, composition or the kind of apostrophe."""
    alike: dict[str, list[str]] = {}
    for literal in literals:
        if literal not in faults:
            alike.setdefault(tidy_spelling(literal).replace("’", "'"), []).append(literal)
    duplicates = {}
    for plain, twins in alike.items():
        if len(twins) > 1:
            kept = plain if plain in twins else min(twins)
            duplicates.update({each: Fault("duplicate", kept) for each in twins if each != kept})
    return duplicates


def _in_notation(correction: str, word: str, literal: str) -> str:
    """The correction of a literal's word, in the literal's own notation; empty if that lies inside the word."""
    if word == literal:
        return correction
    tidy = tidy_spelling(literal)
    written = tidy.replace(word, correction, 1) if word in tidy else ""
    return written.replace(" ", "_") if "_" in literal else written
