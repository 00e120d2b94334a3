"""Measure the faults of form and the better words that `check` gives. docs/forms.md has the results.

python -m training.check.forms faults DATA [SET...]    against the `form` column of the labels
python -m training.check.forms planted DATA SET        against faults that are planted in a wordnet
python -m training.check.forms corrections DATA SET... against `correction_labels/`; lists corrections without a label
python -m training.check.forms words DATA SET...       against `form_labels/`; lists suggestions that need a label
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from synclean import Checker, CheckSettings, Wordnet, load_wordnet
from synclean.checking.forms.lexicon import without_accents
from synclean.checking.results import Row
from synclean.editing.decisions import pair_key
from synclean.io.cache import fingerprint
from training.check.datasets import LABELS, knowledge_files, read_ratings, subjects, wordnet_file

WORD_LABELS = Path(__file__).with_name("form_labels")
CORRECTION_LABELS = Path(__file__).with_name("correction_labels")
# The rules were chosen on these.
TUNING = (
    "wolf",
    "pawn",
    "dutch",
    "cat",
    "dan",
    "eus",
    "fin",
    "hrv",
    "ind",
    "isl",
    "ita",
    "lit",
    "nob",
    "ron",
    "slv",
    "swe",
)

_SETTINGS = CheckSettings()
_HIGHEST_RIGHT_RATING = 1
_SAMPLED_WORDS = 100
_PLANTED_SHARE = 0.02  # Of the synsets, for each kind of fault.


def checker_for(data: Path) -> Checker:
    return Checker(*knowledge_files(data), encoder=False)


def count_faults(rows: Sequence[Row], labels: Sequence[dict[str, str]]) -> Counter[str]:
    """How many labelled faults are named, and how many right literals are called faulty."""
    found = {(pair_key(row.synset, "")[0], row.literal): row for row in rows}
    counts: Counter[str] = Counter()
    for label in labels:
        row = found.get((pair_key(label["synset"], "")[0], label["literal"]))
        if row and label["form"]:
            counts.update(faults=1, named=bool(row.form), same_kind=row.form == label["form"])
            counts.update(corrected=bool(row.form) and row.suggestion == label["correction"])
            counts.update({label["form"]: 1, f"named {label['form']}": bool(row.form)})
        elif row and int(label["rating"]) <= _HIGHEST_RIGHT_RATING:
            counts.update(right=1, called_faulty=bool(row.form))
    return counts


def faults(data: Path, names: Sequence[str]) -> Iterator[str]:
    checker = checker_for(data)
    pooled: dict[str, Counter[str]] = defaultdict(Counter)
    for subject in subjects(data):
        path = LABELS / f"{subject.name}.tsv"
        if not path.exists() or (names and subject.name not in names):
            continue
        counts = count_faults(checker.check(subject.wordnet, None, _SETTINGS).rows(), read_ratings(path))
        yield _line(subject.name, counts)
        is_tuning = subject.name in TUNING
        pooled["tuning" if is_tuning else f"left-out {'batches' if subject.is_batch else 'wordnets'}"].update(counts)
        pooled["all"].update(counts)
        if subject.name != "ron":
            pooled["all without Romanian"].update(counts)
        if is_tuning and subject.name != "ron":
            pooled["tuning without Romanian"].update(counts)
    for group, counts in sorted(pooled.items()):
        kinds = [kind for kind in ("capital", "inflected", "accent", "typo", "garbled", "markup") if counts[kind]]
        yield f"{_line(group, counts)}; " + ", ".join(f"{x} {counts[f'named {x}']}/{counts[x]}" for x in kinds)


def _line(name: str, counts: Counter[str]) -> str:
    return (
        f"{name}: {counts['named']} of {counts['faults']} faults named ({counts['same_kind']} as the labelled kind, "
        f"{counts['corrected']} with the labelled correction); "
        f"{counts['called_faulty']} of {counts['right']} right literals called faulty"
    )


def planted(data: Path, names: Sequence[str]) -> Iterator[str]:
    """Synthetic faults: a literal gets a capital, loses its accents or two letters' order, or gains such a twin."""
    checker = checker_for(data)
    for name in names:
        wordnet = load_wordnet(wordnet_file(data, name))
        clean = {(row.synset, row.literal): row for row in checker.check(wordnet, None, _SETTINGS).rows()}
        spoilt, origins = _with_faults(wordnet)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for row in checker.check(spoilt, None, _SETTINGS).rows():
            if origin := origins.get((row.synset, row.literal)):
                kind, literal = origin
                is_same = row.verdict == clean[row.synset, literal].verdict
                counts[kind].update(all=1, named=bool(row.form), corrected=row.suggestion == literal, same=is_same)
        for kind, each in sorted(counts.items()):
            shares = {key: f"{each[key] / each['all']:.0%}" for key in ("named", "corrected", "same")}
            yield (
                f"{name}, {kind}: of {each['all']}, {shares['named']} named, {shares['corrected']} corrected, "
                f"{shares['same']} with the clean word's verdict"
            )


def _with_faults(wordnet: Wordnet) -> tuple[Wordnet, dict[tuple[str, str], tuple[str, str]]]:
    """The spoilt wordnet, and for each planted pair its kind and the literal that it came from."""
    chance, synsets, origins = random.Random(0), [], {}
    for synset in wordnet.synsets:
        literals = list(synset.literals)
        literal = chance.choice(literals) if literals else ""
        spellings = _misspellings(literal, chance) if literal.islower() else {}
        kinds = [(kind, is_twin) for kind in spellings for is_twin in (False, True) if chance.random() < _PLANTED_SHARE]
        for kind, is_twin in kinds[:1]:
            if spellings[kind] not in literals:
                literals = [each for each in literals if is_twin or each != literal] + [spellings[kind]]
                origins[synset.id, spellings[kind]] = f"{kind}, {'as a twin' if is_twin else 'alone'}", literal
        synsets.append(replace(synset, literals=literals, senses=()))
    return Wordnet(synsets, wordnet.lang), origins


def _misspellings(literal: str, chance: random.Random) -> dict[str, str]:
    spellings = {"capital": literal[0].upper() + literal[1:], "accent": without_accents(literal)}
    if len(literal) > 4 and literal.isalpha():
        at = chance.randrange(1, len(literal) - 2)
        spellings["typo"] = literal[:at] + literal[at + 1] + literal[at] + literal[at + 2 :]
    return spellings


def corrections(data: Path, names: Sequence[str]) -> Iterator[str]:
    """How many of the named faults are right, harmless and wrong, in the sample with the lowest hashes."""
    checker = checker_for(data)
    for name in names:
        path = CORRECTION_LABELS / f"{name}.tsv"
        answers = {(x["literal"], x["correction"]): x["answer"] for x in read_ratings(path)} if path.exists() else {}
        shown = {
            (literal.literal, literal.suggestion): each
            for each in checker.check(load_wordnet(wordnet_file(data, name)), None, _SETTINGS).synsets
            for literal in each.literals
            if literal.suggestion and literal.form
        }
        sample = sorted(shown, key=fingerprint)[:_SAMPLED_WORDS]
        for pair in sample:
            if pair not in answers:
                yield "|".join([shown[pair].synset.part_of_speech, ", ".join(shown[pair].source_words), *pair])
        counts = Counter(answers[pair] for pair in sample if pair in answers)
        yield (
            f"{name}: {len(shown)} corrections; of {counts.total()} labelled, "
            f"{counts['r']} are right, {counts['h']} harmless and {counts['w']} wrong"
        )


def words(data: Path, names: Sequence[str]) -> Iterator[str]:
    """The sample is the suggestions with the lowest hashes, so that most labels outlast a change of the weights."""
    checker = checker_for(data)
    for name in names:
        path = WORD_LABELS / f"{name}.tsv"
        ratings = {(x["synset"], x["literal"]): int(x["rating"]) for x in read_ratings(path)} if path.exists() else {}
        judged = checker.check(load_wordnet(wordnet_file(data, name)), None, _SETTINGS).synsets
        shown = {
            (each.synset.id, literal.suggestion): each
            for each in judged
            for literal in each.literals
            if literal.suggestion and not literal.form
        }
        sample = sorted(shown, key=fingerprint)[:_SAMPLED_WORDS]
        for pair in sample:
            if pair not in ratings:
                yield "\t".join([pair[0], ", ".join(shown[pair].source_words), shown[pair].gloss, pair[1]])
        rated = [ratings[pair] <= _HIGHEST_RIGHT_RATING for pair in sample if pair in ratings]
        emptied = sum(len(each.suspects) == len(each.literals) > 0 for each in judged)
        yield f"{name}: {len(shown)} suggestions for {emptied} synsets; {sum(rated)} of {len(rated)} labelled are right"


def main(task: str, data: str, *names: str) -> None:
    tasks = {"faults": faults, "planted": planted, "corrections": corrections, "words": words}
    for line in tasks[task](Path(data), names):
        print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
