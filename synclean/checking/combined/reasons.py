"""Saying why, in an editor's words. Of the sentences that are true of a pair, the one whose figures weigh most wins."""

import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import exp, expm1
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.concepts import SENSE_FACTS
from synclean.checking.combined.facts import Facts
from synclean.checking.combined.network import Network
from synclean.numeric.arrays import Floats

_GLOSS_WIDTH = 70
_NAMED = 3
_EVERYWHERE = 100  # synsets
_A_WORD = ("a noun", "a verb", "an adjective", "an adverb")
_UNLIKE, _ALIKE = 0.2, 0.3  # cosines in the corpus's space
_UNRELATED, _RELATED = 0.3, 0.5  # and in the concepts'


class Reason(NamedTuple):
    figures: tuple[str, ...]  # how the names of the figures that it speaks for begin
    say: Callable[[Facts, int], str]  # empty where it is not true


def _short(gloss: str) -> str:
    gloss = gloss.partition(";")[0]
    return gloss if len(gloss) <= _GLOSS_WIDTH else textwrap.shorten(gloss, _GLOSS_WIDTH, placeholder="…")


def _meaning_of(facts: Facts, node: int) -> str:
    """A node in a few words: its gloss, else its source words or literals."""
    concept, synset = min(node, facts.concepts.none), facts.survey.synset_at.get(node)
    gloss = facts.concepts.glosses[concept] or (synset.gloss if synset else "")
    return _short(gloss or ", ".join(facts.concepts.source_words(concept) or sorted(synset.literals if synset else ())))


def _sense_fact(facts: Facts, pair: int, name: str) -> float:
    cell = facts.aligned[pair]
    return exp(facts.concepts.senses[cell, SENSE_FACTS.index(name)]) if cell >= 0 else np.nan


def _surely_translates(facts: Facts, pair: int) -> bool:
    return (
        len(facts.source_words(pair)) == 1
        or facts.figure("translation.most", pair) > 0
        or facts.figure("source_spelling.likeness", pair) > 0.7
    )


def _is_everywhere(facts: Facts, pair: int) -> bool:
    """In so many synsets that no single one of them explains this one."""
    return expm1(facts.figure("ambiguity.synsets", pair)) >= _EVERYWHERE


def _listed(words: Sequence[str]) -> str:
    return ", ".join(words[:_NAMED])


def _other_sense(facts: Facts, pair: int) -> str:
    if (node := facts.other_sense(pair)) < 0:
        return ""
    word, there = facts.translated_word(pair, node), facts.survey.pos[node]
    if 0 <= there < len(_A_WORD) and there != facts.pairs.pos[pair]:
        return f"probably translates '{word}' as {_A_WORD[there]}: {_meaning_of(facts, node)}"
    return f"probably translates another sense of '{word}': {_meaning_of(facts, node)}"


def _rare_sense(facts: Facts, pair: int) -> str:
    if _is_everywhere(facts, pair) or not (_sense_fact(facts, pair, "share") < 0.3 and _surely_translates(facts, pair)):
        return ""
    senses = round(_sense_fact(facts, pair, "polysemy"))
    return f"may translate another of the {senses} senses of '{facts.translated_word(pair)}', as this is a minor one"


def _unrelated_elsewhere(facts: Facts, pair: int) -> str:
    node = -1 if _is_everywhere(facts, pair) else facts.main_home[pair]
    if node < 0 or facts.rival_home[pair] >= 0 or not facts.figure("meaning.closest", pair) < _UNRELATED:
        return ""
    return f"fits better elsewhere in the wordnet: {_meaning_of(facts, node)}"


def _other_part_of_speech(facts: Facts, pair: int) -> str:
    here, there = int(facts.pairs.pos[pair]), facts.home_pos[pair]
    if facts.figure("ambiguity.same_pos", pair) > 0 or there < 0 or max(here, there) >= len(_A_WORD):
        return ""
    return f"elsewhere in the wordnet it is {_A_WORD[there]}, but this synset needs {_A_WORD[here]}"


def _stray_name(facts: Facts, pair: int) -> str:
    if facts.figure("source_spelling.stray_name", pair) == 1:
        return f"capitalised like a name, unlike the source word '{max(facts.source_words(pair), key=str.islower)}'"
    is_alone = facts.figure("shape.only_name", pair) and not facts.source_words(pair)
    return "capitalised like a name, unlike the other literals" if is_alone else ""


def _untranslated(facts: Facts, pair: int) -> str:
    is_rare = not facts.figure("frequency.rate", pair) > 3
    return (
        "the source word itself, perhaps left untranslated"
        if is_rare and facts.figure("source_spelling.same", pair) == 1
        else ""
    )


def _languages_differ(facts: Facts, pair: int) -> str:
    if facts.figure("shared_words.agree", pair) != 0 or not (
        asked := round(expm1(facts.figure("shared_words.could_agree", pair)))
    ):
        return ""
    who = f"none of {asked} reference wordnets uses" if asked > 1 else "no reference wordnet uses"
    return f"{who} one word for this meaning and the literal's other meanings"


def _other_contexts(facts: Facts, pair: int) -> str:
    limit = _ALIKE if facts.figure("cluster.outside_core", pair) == 1 else _UNLIKE
    if not facts.figure("fellows.mean", pair) < limit:
        return ""
    return f"used in other contexts than {_listed([word for word, cosine in facts.fellows(pair) if cosine < limit])}"


def _other_topic(facts: Facts, pair: int) -> str:
    is_apart = facts.figure("contexts.all", pair) < _UNLIKE
    return "used in other contexts than the words of this and related synsets" if is_apart else ""


def _overused(facts: Facts, pair: int) -> str:
    others = round(expm1(facts.figure("ambiguity.synsets", pair)))
    return f"also listed in {others} other synsets, a sign of word-for-word translation" if others >= 5 else ""


def _cognate(facts: Facts, pair: int) -> str:
    if (word := facts.cognate[pair]) < 0:
        return ""
    reference = facts.concepts.reference_of[word]
    whose = facts.concepts.reference_langs[reference] or facts.concepts.reference_names[reference]
    return f"resembles '{facts.concepts.translation_keys[word]}' ({whose}), which has this meaning"


def _like_source(facts: Facts, pair: int) -> str:
    is_alike = facts.figure("source_spelling.likeness", pair) > 0.7
    return f"resembles the source word '{facts.translated_word(pair)}'" if is_alike and facts.aligned[pair] >= 0 else ""


def _main_sense(facts: Facts, pair: int) -> str:
    share = _sense_fact(facts, pair, "share")
    if not (share > 0.4 and _surely_translates(facts, pair)):
        return ""
    return (
        f"this is {'the only' if share > 0.9999 else 'a main'} sense of the source word '{facts.translated_word(pair)}'"
    )


def _languages_agree(facts: Facts, pair: int) -> str:
    if not (agree := facts.figure("shared_words.agree", pair)) > 0:
        return ""
    who = f"{round(expm1(agree))} reference wordnets also use" if agree > 1 else "a reference wordnet also uses"
    return f"{who} one word for this meaning and another of the literal's"


def _related_elsewhere(facts: Facts, pair: int) -> str:
    is_related = facts.figure("related.direct", pair) > 0 or facts.figure("meaning_overall.closeness", pair) > _RELATED
    return "the wordnet also has it in a closely related meaning" if is_related else ""


def _synonyms_elsewhere(facts: Facts, pair: int) -> str:
    return (
        "also shares another synset with one of these literals" if facts.figure("synonyms.together", pair) > 0 else ""
    )


def _like_contexts(facts: Facts, pair: int) -> str:
    if facts.figure("fellows.closest", pair) > _ALIKE:
        alike = [word for word, cosine in facts.fellows(pair) if cosine > _ALIKE]
        return f"used in contexts like those of {_listed(alike)}"
    is_close = facts.figure("contexts.all", pair) > _ALIKE
    return "used in contexts like those of the words of related synsets" if is_close else ""


def _nowhere_else(facts: Facts, pair: int) -> str:
    is_telling = facts.figure("ambiguity.nowhere_else", pair) and facts.survey.is_whole
    return "in no other synset, and nothing speaks against it" if is_telling else ""


_SENSES = ("sense.", "translation")
_CONTEXTS = ("contexts", "fellows.", "cluster.")
_LANGUAGES = ("shared_words", "equivalents.")
_AGAINST = (
    Reason((*_SENSES, *_CONTEXTS, "trust.", "meaning", *_LANGUAGES, "cognates"), _other_sense),
    Reason(_SENSES, _rare_sense),
    Reason(("trust.", "meaning", "translation"), _unrelated_elsewhere),
    Reason(("ambiguity.same_pos", "ambiguity.pos_share", "ending.", "meaning", "trust."), _other_part_of_speech),
    Reason(("shape.", "source_spelling.", "ending."), _stray_name),
    Reason(("source_spelling.",), _untranslated),
    Reason(_LANGUAGES, _languages_differ),
    Reason(_CONTEXTS, _other_contexts),
    Reason((), _other_topic),  # too vague to go before any that is backed by its figures
    Reason(("ambiguity.synsets", "trust.total_elsewhere", "trust.mean_elsewhere"), _overused),
)
_FOR = (
    Reason(("cognates",), _cognate),
    Reason(("source_spelling.",), _like_source),
    Reason(("sense.",), _main_sense),
    Reason(_LANGUAGES, _languages_agree),
    Reason(("meaning", "related."), _related_elsewhere),
    Reason(("synonyms",), _synonyms_elsewhere),
    Reason(_CONTEXTS, _like_contexts),
    Reason(("ambiguity.nowhere_else",), _nowhere_else),
)
_OTHERWISE = {
    True: "little ties it to this meaning, though no single sign stands out",
    False: "nothing much speaks against it",
}


@lru_cache(maxsize=64)
def _spoken_for(network: Network, against: bool) -> Floats:
    reasons = _AGAINST if against else _FOR
    return np.array([[name.startswith(reason.figures) for reason in reasons] for name in network.names], float)


def give_reasons(facts: Facts, pairs: Sequence[int], network: Network, inputs: Floats, against: bool) -> list[str]:
    """A sentence for each of these pairs, whose rows of inputs the network has judged."""
    reasons = _AGAINST if against else _FOR
    weights = (network.contributions(inputs) @ _spoken_for(network, against)).round(6)
    orders = np.argsort(-weights if against else weights, axis=1, kind="stable").tolist()
    sentences = []
    for pair, order in zip(pairs, orders, strict=True):
        true = filter(None, (reasons[place].say(facts, pair) for place in order))
        sentences.append(next(true, _OTHERWISE[against]))
    return sentences
