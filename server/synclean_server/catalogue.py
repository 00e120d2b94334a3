"""What a service offers by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from synclean import limits
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError, NotFoundError
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Wordnet


@dataclass(frozen=True)
class Catalogue:
    corpora: Mapping[str, Corpus] = field(default_factory=dict)
    wordnets: Mapping[str, Wordnet] = field(default_factory=dict)

    def corpus(
        self, name: str, sentences: Sequence[str] = (), lang: str = "", progress: Progress = no_progress
    ) -> Corpus | None:
        """The served corpus, the request's own sentences, or none."""
        if name and sentences:
            raise InputError("give a corpus or sentences, not both", "sentences")
        if sentences:
            from synclean.corpus.build import index_sentences

            limits.enforce(len(sentences), limits.LINES_PER_REQUEST, "sentences", "sentences")
            limits.enforce(sum(map(len, sentences)), limits.SENTENCE_CHARACTERS, "characters in sentences", "sentences")
            if not any(character.isalnum() for sentence in sentences for character in sentence):
                raise InputError("the sentences hold no words", "sentences")
            return index_sentences(sentences, lang, progress)
        if name and name not in self.corpora:
            raise _unknown("corpus", name, self.corpora)
        return self.corpora[name] if name else None

    def wordnet(self, name: str) -> Wordnet | None:
        if name and name not in self.wordnets:
            raise _unknown("wordnet", name, self.wordnets)
        return self.wordnets[name] if name else None


def _unknown(kind: str, name: str, served: Mapping[str, object]) -> NotFoundError:
    return NotFoundError(f"no {kind} is served as {name[:100]!r}; served: {', '.join(sorted(served)) or 'none'}", kind)
