"""Fit a model's adapter: a word's vector should pick out its synset's gloss from those of the word's other senses.

python -m training.group.adapter DATA MODEL OUT.npz [--start ADAPTER.npz]
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from torch.nn import Linear, Parameter, functional

import synclean
from synclean.grouping.combined.adapter import Adapter, signature_of
from synclean.grouping.combined.encoder import ENGLISH_MODEL, GLOSS_MODEL, drop_last_layer, token_vectors
from synclean.text.encoders import Model, SentenceEncoder, batches_by_length, load_model
from training.group import data as files
from training.group import lessons
from training.group.lessons import Lesson, Vocabulary

CLASS_WEIGHT = 0.4  # of the lexicographer's file, beside the gloss
HELD_OUT_LANGUAGES = ("fra", "rus", "cmn", "slv")  # the scored ones: no lesson has a word of theirs
HELD_OUT_STEP = 5  # the multilingual adapter is scored on every fifth word of SemCor, and learns from the others
DICTIONARY_COUNT = 30  # the largest
WORDNETS_WITH_EXAMPLES = ("references/wn-data-cat", "references/wn-data-ita", "references/wn-data-jpn", "wn-data-eus")
MOST_EXAMPLES = 8_000  # from one wordnet
FEWEST_TARGETS = 3  # a sentence with fewer is not worth its time

ADAPTED_LAYERS, RANK = 8, 12
RATE, HEAD_RATE, WARM_UP = 1.5e-3, 5e-4, 30
SHARPNESS = 15
OTHER_WORDS_WEIGHT = 0.3  # of telling the synset from those of the batch's other words too


def course_for(model: str, data: Path, source: synclean.Wordnet, chance: random.Random) -> list[Lesson]:
    """Running text and examples in English; for any other model also translated, and other wordnets' examples."""
    english, is_english = Vocabulary(source, source), model == ENGLISH_MODEL
    scored = files.scored_words(data, "semcor")[:: 1 if is_english else HELD_OUT_STEP]
    held_out = {word.lower().replace("_", " ") for word in scored + files.scored_words(data, "senseval")}
    place_of = {synset.id: place for place, synset in enumerate(source.synsets)}
    place_of_key = {key: place_of[synset] for key, synset in files.synset_of_sense_key(data).items()}

    def running_text() -> list[Lesson]:
        found = lessons.from_running_text(data / files.RUNNING_TEXT, place_of_key, english, held_out, chance)
        return [lesson for lesson in found if len(lesson.targets) >= FEWEST_TARGETS]

    def examples(vocabulary: Vocabulary) -> list[Lesson]:
        found = list(lessons.from_examples(vocabulary, held_out))
        return chance.sample(found, min(len(found), MOST_EXAMPLES))

    if is_english:
        return running_text() + examples(english)
    paths = [path for path in (data / files.DICTIONARIES).iterdir() if path.name[8:11] not in HELD_OUT_LANGUAGES]
    largest = sorted(paths, key=lambda path: -path.stat().st_size)[:DICTIONARY_COUNT]
    dictionaries = [Vocabulary(synclean.load_wordnet(path), source) for path in largest]
    course = [lessons.translated(each, dictionaries, chance) for each in running_text() + examples(english)]
    for name in WORDNETS_WITH_EXAMPLES:
        course += examples(Vocabulary(synclean.load_wordnet(data / f"wordnets/{name}.tab.xz"), source))
    return course


def synset_vectors(source: synclean.Wordnet, gloss_model: str = GLOSS_MODEL) -> torch.Tensor:
    """A unit vector for each synset, from its gloss and its lexicographer's file. The adapter learns to aim at them."""

    def described(synset: synclean.Synset) -> str:
        kinds = "hypernym", "similar", "domain_topic"
        broader = filter(None, (source.get(target) for kind, target in synset.relations if kind in kinds))
        return f"{', '.join([*synset.literals[:4], *[each.literals[0] for each in broader][:2]])}: {synset.gloss}"

    glosses = torch.from_numpy(SentenceEncoder(gloss_model).encode(list(map(described, source.synsets))))
    classes = np.unique([synset.lexfile for synset in source.synsets], return_inverse=True)[1]
    classes = functional.one_hot(torch.from_numpy(classes)).float()
    parts = functional.normalize(glosses - glosses.mean(0)), CLASS_WEIGHT * (classes - classes.mean())
    return functional.normalize(torch.cat(parts, 1))


def blank_adapter(name: str, network: torch.nn.Module, meaning_width: int) -> Adapter:
    """A change of low rank, at first zero, to each linear map of the top layers (Hu and others, 2021)."""
    normal = np.random.default_rng(0).normal
    top = {module for layer in network.encoder.layer[-ADAPTED_LAYERS:] for module in layer.modules()}
    changes = {
        layer: (np.zeros((module.out_features, RANK)), normal(0, module.in_features**-0.5, (RANK, module.in_features)))
        for layer, module in network.named_modules()
        if module in top and isinstance(module, Linear)
    }
    width = network.config.hidden_size
    return Adapter(name, signature_of(network), changes, np.zeros(width), normal(0, 0.05, (width, meaning_width)))


def fit(name: str, course: Sequence[Lesson], synsets: torch.Tensor, start: Adapter | None = None) -> Adapter:
    """One pass over the course, from the adapter `start` or from none."""
    tokeniser, network = load_model(name)
    drop_last_layer(network)
    network.set_attn_implementation("eager")  # on a CPU, its gradient is the quicker
    start = start or blank_adapter(name, network, synsets.shape[1])
    if torch.cpu._is_avx512_bf16_supported():
        network.bfloat16()
    model = Model(tokeniser, network.requires_grad_(False))
    centre, head = torch.tensor(start.centre).float(), Parameter(torch.tensor(start.head).float())
    changes = {layer: [Parameter(torch.tensor(each).float()) for each in pair] for layer, pair in start.changes.items()}
    for layer, (up, down) in changes.items():
        network.get_submodule(layer).register_forward_hook(
            lambda _, x, y, up=up, down=down: y + x[0] @ down.T.to(y) @ up.T.to(y)
        )

    tokenised = tokeniser([lesson.text for lesson in course]).encodings
    batches = list(batches_by_length([len(tokens) for tokens in tokenised]))
    random.Random(0).shuffle(batches)
    factors = [factor for pair in changes.values() for factor in pair]
    optimiser = torch.optim.Adam([{"params": factors, "lr": RATE}, {"params": [head], "lr": HEAD_RATE}])
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / WARM_UP, 1 - at / len(batches)))
    for batch in track(batches, "Fitting"):
        words = _word_vectors(model, [course[at] for at in batch], [tokenised[at] for at in batch])
        optimiser.zero_grad()
        _loss((words - centre) @ head, [target for at in batch for target in course[at].targets], synsets).backward()
        optimiser.step()
        schedule.step()
    fitted = {layer: (up.data.numpy(), down.data.numpy()) for layer, (up, down) in changes.items()}
    return Adapter(name, start.signature, fitted, start.centre, head.data.numpy())


def _word_vectors(model: Model, batch: Sequence[Lesson], tokenised: Sequence) -> torch.Tensor:
    """For each target, the mean of its tokens' vectors."""
    states = token_vectors(model, [tokens.ids for tokens in tokenised])
    vectors = []
    for lesson, tokens, own in zip(batch, tokenised, states.unbind(), strict=True):
        starts, ends = torch.tensor(tokens.offsets).T
        inside = torch.stack([(starts < target.end) & (ends > target.start) for target in lesson.targets]).float()
        vectors.append(functional.normalize(inside, p=1) @ own[: len(starts)])
    return torch.cat(vectors)


def _loss(meanings: torch.Tensor, targets: Sequence[lessons.Target], synsets: torch.Tensor) -> torch.Tensor:
    asked = sorted({place for target in targets for place in target.rivals})
    column_of = {place: column for column, place in enumerate(asked)}
    only_rivals = torch.full((len(targets), len(asked)), -1e4)
    for row, target in enumerate(targets):
        only_rivals[row, [column_of[place] for place in target.rivals]] = 0
    scores = SHARPNESS * functional.normalize(meanings) @ synsets[asked].T
    right = torch.tensor([column_of[target.synset] for target in targets])
    own, other = (functional.cross_entropy(each, right, reduction="none") for each in (scores + only_rivals, scores))
    return (own + OTHER_WORDS_WEIGHT * other) @ torch.tensor([float(target.weight) for target in targets])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("out", type=Path)
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    options = parser.parse_args()
    source = synclean.load_wordnet(options.data / files.SOURCE)
    course = course_for(options.model, options.data, source, random.Random(0))
    start = Adapter.load(options.start) if options.start else None
    fit(options.model, course, synset_vectors(source), start).save(options.out)


if __name__ == "__main__":
    main()
