"""The labelled pairs, wordnet by wordnet."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from synclean import Synset, Wordnet, load_wordnet, read_decisions
from synclean.editing.decisions import pair_key
from synclean.text.languages import canonical_language

LABELS = Path(__file__).with_name("labels")
CANDIDATES = "candidates"  # The sets whose names begin so have no wordnet: the labelled pairs are all there is.

# The origins of labels.
SAMPLED, JUDGED, ADDED, PLANTED = "sampled", "judged", "added", "planted"

# How likely a pair with each rating is to be called wrong. A pair counts as wrong from 0.6 on.
CHANCE_OF_RATING = (0.0, 0.1, 0.5, 0.85, 1.0)
CORPORA = {"fr": "fr-novels.txt.xz", "sl": "sl-novels.txt.xz"}

_FRENCH = ("wolf", "pawn", "draft", "more-pairs")

PairLabels = Mapping[tuple[str, str], float]  # By `pair_key`.


class Label(NamedTuple):
    wrong: float
    origin: str


class Question(NamedTuple):
    """A synset, with labels for some of its literals."""

    synset: Synset
    labels: list[tuple[str, Label]]


@dataclass(frozen=True)
class Subject:
    """A wordnet, or a batch of synsets, that has labelled pairs."""

    name: str
    wordnet: Wordnet
    questions: list[Question]
    is_batch: bool


def wordnet_file(data: Path, name: str) -> Path:
    places = (f"literals/{name}", f"wordnets/wn-data-{name}", f"wordnets/references/wn-data-{name}")
    return next(path for place in places if (path := data / f"{place}.tab.xz").exists())


def knowledge_files(data: Path) -> tuple[Path, list[Path]]:
    """The source and the references. The copy of the Dutch wordnet among these is left out, as every copy is."""
    return data / "wordnets/omw-en.xml.xz", [data / "wordnets/references", data / "wordnets/wiktionary"]


def read_ratings(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_judgements(data: Path) -> dict[str, PairLabels]:
    """People's judgements by set, without the pairs on which two French sets disagree."""
    sets = {}
    for path in sorted(data.glob("literals/*.gold.tsv")):
        decisions = read_decisions(path)
        sets[path.name.split(".")[0]] = {pair_key(each.synset, each.literal): float(each.wrong) for each in decisions}
    verdicts = Counter(pair for pair, _ in {item for name in _FRENCH for item in sets.get(name, {}).items()})
    for name in sets.keys() & _FRENCH:
        sets[name] = {pair: wrong for pair, wrong in sets[name].items() if verdicts[pair] == 1}
    return sets


def subjects(data: Path, labels: Path = LABELS) -> Iterator[Subject]:
    judged = read_judgements(data)
    for path in sorted(labels.glob("*.tsv")):
        name, rows = path.stem, read_ratings(path)
        sampled = {pair_key(row["synset"], row["literal"]): CHANCE_OF_RATING[int(row["rating"])] for row in rows}
        if name.startswith(CANDIDATES):
            literals = defaultdict(list)
            for row in rows:
                literals[row["synset"]].append(row["literal"])
            batch = Wordnet([Synset(words, each) for each, words in literals.items()], canonical_language(name[-3:]))
            yield Subject(name, batch, _questions(batch, {SAMPLED: sampled}), is_batch=True)
        elif not name.startswith("agreement"):
            wordnet = load_wordnet(wordnet_file(data, name))
            wordnet.synsets = [synset for synset in wordnet.synsets if synset.literals]
            questions = _questions(wordnet, {SAMPLED: sampled, JUDGED: judged.get(name, {})})
            if name in _FRENCH:
                questions += _added(wordnet, judged["more-pairs"])
            yield Subject(name, wordnet, questions, is_batch=False)
    if "draft" in judged:
        # Only its judged synsets are raw translations. Their own bias in the fit keeps large from meaning wrong.
        draft = load_wordnet(wordnet_file(data, "draft"))
        yield Subject("draft", draft, _questions(draft, {JUDGED: judged["draft"]}), is_batch=False)


def _questions(wordnet: Wordnet, by_origin: Mapping[str, PairLabels]) -> list[Question]:
    wanted = {synset for labels in by_origin.values() for synset, _ in labels}
    questions = []
    for synset in wordnet.synsets:
        if pair_key(synset.id, "")[0] in wanted:
            found = [
                (literal, Label(labels[pair], origin))
                for literal in synset.literals
                for origin, labels in by_origin.items()
                if (pair := pair_key(synset.id, literal)) in labels
            ]
            if found:
                questions.append(Question(synset, found))
    return questions


def _added(wordnet: Wordnet, judged: PairLabels) -> Iterator[Question]:
    """Each judged pair that the wordnet lacks, as if an editor had just added it."""
    for (synset_id, literal), wrong in judged.items():
        synset = wordnet.get(synset_id) or Synset((), synset_id)
        if all(pair_key(synset_id, own) != (synset_id, literal) for own in synset.literals):
            yield Question(replace(synset, literals=[*synset.literals, literal]), [(literal, Label(wrong, ADDED))])
