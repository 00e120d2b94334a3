"""Fitting the English encoder's projection: lines of one sense should be close, and lines of two senses apart."""

import numpy as np

RANK = 128
EPOCHS = 7
LEARNING_RATE = 5e-4
WORDS_PER_STEP = 40
LINES_PER_WORD = 32


def fit_projection(words: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """From each word's keyword vectors and sense numbers, the two factors that `combined.projected` takes."""
    import torch
    from torch.nn import functional

    random = np.random.default_rng(0)
    words = [(vectors, senses) for vectors, senses in words if len(senses) > 1]
    width = words[0][0].shape[1]
    change = torch.zeros(width, width, requires_grad=True)
    slope, middle = torch.tensor(4.0, requires_grad=True), torch.tensor(0.4, requires_grad=True)
    optimiser = torch.optim.Adam([{"params": [change], "lr": LEARNING_RATE}, {"params": [slope, middle], "lr": 0.03}])
    for _ in range(EPOCHS):
        order = random.permutation(len(words))
        for start in range(0, len(order), WORDS_PER_STEP):
            vectors, senses, owners = _draw([words[at] for at in order[start : start + WORDS_PER_STEP]], random)
            vectors, senses, owners = map(torch.from_numpy, (vectors, senses, owners))
            mapped = functional.normalize(vectors + vectors @ change, dim=1)
            # Only pairs within a word count, and each line counts once however many partners it has.
            pairs = (owners == owners[:, None]).float().fill_diagonal_(0)
            loss = functional.binary_cross_entropy_with_logits(
                slope * (mapped @ mapped.T - middle),
                (senses == senses[:, None]).float(),
                pairs / pairs.sum(1, keepdim=True) / len(senses),
                reduction="sum",
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
    left, strengths, right = np.linalg.svd(change.detach().numpy())
    return np.stack((left[:, :RANK], right[:RANK].T)) * np.sqrt(strengths[:RANK])


def _draw(words: list[tuple[np.ndarray, np.ndarray]], random: np.random.Generator) -> list[np.ndarray]:
    parts = []
    for owner, (vectors, senses) in enumerate(words):
        drawn = random.permutation(len(senses))[:LINES_PER_WORD]
        parts.append((vectors[drawn], senses[drawn], np.full(len(drawn), owner)))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]
