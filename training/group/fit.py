"""Fit the cut and the links of each profile, and measure them on words that the fit has not seen.

    python -m training.group.fit DATA FOLDER [PROFILE...] [--save]

FOLDER keeps the encodings. With --save, the weights from all words replace the shipped ones.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import synclean
from synclean.corpus.vectors import word_vectors
from synclean.grouping.combined import profiles
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import ENGLISH_MODEL, MULTILINGUAL_MODEL
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.combined.profiles import Fitted, Profile
from synclean.grouping.linking.senses import Inventory
from synclean.grouping.one_word import Grouped, group_combined
from synclean.knowledge.knowledge import Knowledge
from synclean.running.progress import no_progress
from training.group import cut, links
from training.group import data as files
from training.group.adapter import HELD_OUT_STEP
from training.group.cases import LANGUAGES, Case, RememberingEncoder, cases_of, read_set

FOLDS = 4


class Setup(NamedTuple):
    """What a profile is fitted on."""

    profile: Profile
    weights: dict[str, float]  # of each set in the fit of the cut; B-cubed F moves less than the ARI, so it needs more
    model: Callable[[str], str] | None = None  # for a language
    semcor_step: int = 1  # every so many words
    left_out: Sequence[str] = ()  # features of the cut
    bare_semcor: float | None = None  # its weight without a dictionary, where that differs
    is_guided: bool = True  # not where lines share too few words with glosses for those to guide the cut


def _with_samples(name: str, weight: float, *samples: str | int) -> dict[str, float]:
    return {name: weight} | {f"{name}/{sample}": 0.15 * weight for sample in samples}


_SENSEVAL = _with_samples("senseval", 1, 20, 40, 100, "one sense", "two senses")
_CHINESE, _RUSSIAN = _with_samples("chinese", 1, 20, 40), _with_samples("russian", 1, 20, 40)
_ABROAD = _RUSSIAN | _CHINESE | {"french": 5, "slovene": 0.5}
_TOO_FINE = "similarity", "doubt", "minority", "share"  # without an encoder, these fit the words and not the task
_UNADAPTED_MODELS = {"en": ENGLISH_MODEL, "zh": "google-bert/bert-base-chinese"}
SETUPS = [
    Setup(
        profiles.LINES,
        _SENSEVAL | _ABROAD | {"chinese": 2, "semcor": 0.5, "french": 0.25},
        left_out=(*_TOO_FINE, "lines"),
        is_guided=False,
    ),
    Setup(profiles.CORPUS, _SENSEVAL | {"semcor": 5, "french": 1, "slovene": 0.25}, left_out=_TOO_FINE, bare_semcor=2),
    Setup(
        profiles.UNADAPTED,
        _SENSEVAL | _CHINESE | {"semcor": 1, "chinese": 4},
        _UNADAPTED_MODELS.__getitem__,
        2 * HELD_OUT_STEP,
        _TOO_FINE,
    ),
    Setup(profiles.ENGLISH, _SENSEVAL | {"semcor": 8}, lambda _: ENGLISH_MODEL),
    Setup(
        profiles.MULTILINGUAL,
        _SENSEVAL | _ABROAD | {"senseval": 0.4, "semcor": 2},
        lambda _: MULTILINGUAL_MODEL,
        HELD_OUT_STEP,
    ),
]


def gather(setup: Setup, data: Path, folder: Path, knowledge: Knowledge) -> list[Case]:
    cases, encoders = [], {}
    for name in [name for name in LANGUAGES if name in setup.weights]:
        lang, views, encoder = LANGUAGES[name], None, None
        if setup.profile is profiles.CORPUS:
            corpus = synclean.open_corpus(data / files.CORPORA[lang], lang)
            views = CorpusViews(corpus, word_vectors(corpus))
        if setup.model:
            if (model := setup.model(lang)) not in encoders:
                encoders[model] = RememberingEncoder(model, folder, adapted=setup.profile is not profiles.UNADAPTED)
            encoder = encoders[model]
            encoder.is_multilingual = model == MULTILINGUAL_MODEL
        tagged = read_set(data, name, setup.semcor_step if name == "semcor" else 1)
        cases += cases_of(name, tagged, Sources(lang, views, encoder, Inventory(lang, None, knowledge)))
    return cases


def without_senses(case: Case) -> Case:
    """The case as it would be without a dictionary."""
    return case._replace(evidence=case.evidence._replace(senses=[], definitions=None))


def fit(cases: Sequence[Case], setup: Setup) -> Fitted:
    link_weights = links.fit_links(links.link_examples(cases, setup.profile))
    bare = [cut.cut_example(without_senses(case), setup.profile, link_weights) for case in cases]
    guided = [cut.cut_example(case, setup.profile, link_weights) for case in cases]
    guided = [example for example in guided if example.has_senses]
    bare_weights = setup.weights | ({"semcor": setup.bare_semcor} if setup.bare_semcor else {})
    bare_cut = cut.fit_cut(bare, bare_weights, setup.left_out)
    if not setup.is_guided:
        return Fitted(link_weights, bare_cut, bare_cut)
    return Fitted(link_weights, bare_cut, cut.fit_cut(guided, setup.weights, setup.left_out))


def folds_by_word(cases: Sequence[Case]) -> list[int]:
    """A word's samples, and the same word in another set, are in its fold."""
    words = defaultdict(set)
    for case in cases:
        words[case.set.partition("/")[0]].add(case.evidence.word.word)
    fold_of = {}
    for own in words.values():
        fold_of = {word: place % FOLDS for place, word in enumerate(sorted(own))} | fold_of
    return [fold_of[case.evidence.word.word] for case in cases]


def folds_by_language(cases: Sequence[Case]) -> list[str]:
    return [LANGUAGES[case.set.partition("/")[0]] for case in cases]


def cross_validate(cases: Sequence[Case], setup: Setup, folds: Sequence) -> dict[str, float]:
    """Each word is grouped by the product's own call, with weights from the other folds."""
    measured = defaultdict(list)
    for held_out in sorted(set(folds)):
        fitted = fit([case for case, fold in zip(cases, folds, strict=True) if fold != held_out], setup)
        for case in (case for case, fold in zip(cases, folds, strict=True) if fold == held_out):
            for name, shown in (("", case), (" without a dictionary", without_senses(case))):
                grouped = group_combined(shown.evidence, setup.profile, fitted, synclean.GroupSettings(), no_progress)
                value = cut.score(case, grouped.partition.groups.tolist())
                measured[f"{case.set}, {cut.measure_of(case.set)}{name}"] += [value] * len(case.senses)
                for measure, is_right in _judged_links(case, grouped):
                    measured[f"{case.set}, {measure}"].append(is_right)
    return {name: float(np.mean(values)) for name, values in sorted(measured.items())}


def _judged_links(case: Case, grouped: Grouped) -> list[tuple[str, bool]]:
    if case.set not in links.SETS or grouped.links is None:
        return []
    judged = []
    for group, (sense, is_missing) in enumerate(zip(grouped.links.senses, grouped.links.missing, strict=True)):
        true = case.senses[grouped.partition.groups == group].tolist()
        judged += [("groups linked", sense is not None), ("groups falsely said to lack a synset", is_missing)]
        if sense:
            judged.append(("links to the group's commonest sense", true.count(sense.id) == max(map(true.count, true))))
    return judged + [("synsets rightly said to match no line", s.id not in case.senses) for s in grouped.links.unused]


def save(name: str, fitted: Fitted, path: Path) -> None:
    stored = json.loads(path.read_bytes()) if path.exists() else {}
    stored[name] = {part: weights._asdict() for part, weights in fitted._asdict().items()}
    stored[name]["links"]["prior"] = fitted.links.prior._asdict()
    path.write_text(json.dumps(stored, indent=2, sort_keys=True) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("profiles", nargs="*", default=[setup.profile.name for setup in SETUPS])
    parser.add_argument("--by-language", action="store_true", help="hold out whole languages instead of words")
    parser.add_argument("--save", action="store_true")
    options = parser.parse_args()
    knowledge = files.knowledge_in(options.data)
    for setup in (setup for setup in SETUPS if setup.profile.name in options.profiles):
        cases = gather(setup, options.data, options.folder, knowledge)
        folds = folds_by_language(cases) if options.by_language else folds_by_word(cases)
        for name, value in cross_validate(cases, setup, folds).items():
            print(f"{setup.profile.name:<14}{name:<62}{value:.3f}", flush=True)
        if options.save:
            save(setup.profile.name, fit(cases, setup), profiles.WEIGHTS)


if __name__ == "__main__":
    main()
