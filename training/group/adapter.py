"""Fit a model's adapter: the keyword's vector should pick out its synset's gloss from those of the word's other senses.

    python -m training.group.adapter sentence-transformers/all-mpnet-base-v2

It learns from WordNet alone, and sees none of the sets that `accuracy.py` measures on. Takes some 25 minutes.
"""

import random
import sys
from pathlib import Path

import torch
from rich.progress import track
from torch.nn import Linear, Parameter, functional

import synclean
from synclean.grouping.combined.adapter import ADAPTERS, Adapter, signature_of
from synclean.grouping.combined.encoder import Encoder, batches_by_length
from training.group.cases import WORDNET
from training.group.lessons import Lesson, Lessons

ADAPTED_LAYERS, RANK = 8, 12
EXAMPLE_ROUNDS = 2
RATE, HEAD_RATE, WARM_UP = 2e-3, 5e-4, 30
SHARPNESS = 15
OTHER_WORDS_WEIGHT = 0.3  # of telling the synset from those of the batch's other words too
BATCHES_FOR_FIRST_HEAD = 100


def add_changes(model) -> dict[str, tuple[Parameter, Parameter]]:
    """A change of low rank, at first zero, to each linear map of the top layers (Hu and others, 2021)."""
    changes = {}
    top = {module for layer in model.encoder.layer[-ADAPTED_LAYERS:] for module in layer.modules()}
    for name, module in model.named_modules():
        if module in top and isinstance(module, Linear):
            up = Parameter(torch.zeros(module.out_features, RANK))
            down = Parameter(torch.randn(RANK, module.in_features) * module.in_features**-0.5)
            changes[name] = up, down
            module.register_forward_hook(lambda _, x, y, up=up, down=down: y + x[0] @ down.T.to(y) @ up.T.to(y))
    return changes


def first_head(keywords: torch.Tensor, meanings: torch.Tensor) -> Parameter:
    """By ridge regression. Its scale only sets how fast it learns."""
    scatter = keywords.T @ keywords
    head = torch.linalg.solve(scatter + scatter.diag().mean() * torch.eye(len(scatter)), keywords.T @ meanings)
    return Parameter(0.05 * head / head.std())


def loss_of(guessed: torch.Tensor, batch: list[Lesson], lessons: Lessons, meanings: torch.Tensor) -> torch.Tensor:
    synsets = sorted({place for lesson in batch for place in lessons.senses[lesson.line.word]})
    column_of = {place: column for column, place in enumerate(synsets)}
    only_rivals = torch.full((len(batch), len(synsets)), -1e4)
    for row, lesson in enumerate(batch):
        only_rivals[row, [column_of[place] for place in lessons.rivals(lesson)]] = 0
    scores = SHARPNESS * functional.normalize(guessed) @ meanings[synsets].T
    right = torch.tensor([column_of[lesson.synset] for lesson in batch])
    own, other = (functional.cross_entropy(each, right, reduction="sum") for each in (scores + only_rivals, scores))
    return own + OTHER_WORDS_WEIGHT * other


def fit(name: str) -> Adapter:
    chance, lessons = random.Random(0), Lessons(synclean.load_wordnet(WORDNET))
    torch.manual_seed(0)
    course = [lessons.varied(each, chance) for each in lessons.from_examples * EXAMPLE_ROUNDS + lessons.from_glosses]
    chance.shuffle(course)
    meanings = lessons.meanings(course)
    encoder = Encoder(name, adapted=False)
    windows = encoder.windows([lesson.line for lesson in course], "en")
    batches = list(batches_by_length(windows))
    chance.shuffle(batches)

    def keywords(batch: list[int]) -> torch.Tensor:
        return encoder.vectors([windows[at] for at in batch])[0].cpu()

    encoder.model.requires_grad_(False)
    first = batches[-BATCHES_FOR_FIRST_HEAD:]
    sample = torch.cat(list(map(keywords, first)))
    centre = sample.mean(0)
    head = first_head(sample - centre, meanings[[course[at].synset for batch in first for at in batch]])
    changes = add_changes(encoder.model)
    factors = [factor for pair in changes.values() for factor in pair]
    optimiser = torch.optim.Adam([{"params": factors, "lr": RATE}, {"params": [head], "lr": HEAD_RATE}])
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / WARM_UP, 1 - at / len(batches)))
    for batch in track(batches, "Fitting"):
        optimiser.zero_grad()
        loss_of((keywords(batch) - centre) @ head, [course[at] for at in batch], lessons, meanings).backward()
        optimiser.step()
        schedule.step()
    fitted = {layer: (up.data.numpy(), down.data.numpy()) for layer, (up, down) in changes.items()}
    return Adapter(name, signature_of(encoder.model), fitted, centre.numpy(), head.data.numpy())


if __name__ == "__main__":
    (model_name,) = sys.argv[1:]
    fit(model_name).save(ADAPTERS / f"{Path(model_name).name}.npz")
