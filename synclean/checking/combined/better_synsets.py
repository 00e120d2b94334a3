"""Where a suspect belongs instead: `banque` goes from the shores to the firms."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from synclean.checking.combined.measuring import Measured
from synclean.checking.combined.prescored import Move
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.checking.results import Verdict
from synclean.wordnet.model import Synset


def better_synsets(
    parts: Sequence[Measured], verdicts: Sequence[Sequence[Verdict]], fitting: Callable[[set[Move]], Collection[Move]]
) -> list[list[str]]:
    """For each pair, the id of a synset of the wordnet where its literal is no suspect, or an empty string.

    `fitting` tells which of some moves, to pairs that are not among the parts', would not be flagged.
    """
    wanted = [candidate_moves(measured, each) for measured, each in zip(parts, verdicts, strict=True)]
    judged: dict[tuple[int, str], Verdict] = {}
    for (pairs, _, _), each in zip(parts, verdicts, strict=True):
        judged.update(zip(zip(pairs.nodes.tolist(), pairs.keys.tolist(), strict=True), each, strict=True))
    fits = fitting(
        {
            move
            for (pairs, _, _), moves in zip(parts, wanted, strict=True)
            for pair, move in moves.items()
            if (move[0], pairs.keys[pair]) not in judged
        }
    )

    ids = [[""] * len(measured.pairs) for measured in parts]
    for found, (pairs, _, _), moves in zip(ids, parts, wanted, strict=True):
        for pair, move in moves.items():
            verdict = judged.get((move[0], pairs.keys[pair]))
            if verdict == "fits" or (verdict is None and move in fits):
                found[pair] = pairs.wordnet.synset_at[move[0]].id
    return ids


def candidate_moves(measured: Measured, verdicts: Sequence[Verdict]) -> dict[int, Move]:
    """For each suspect, a move to the first node that its clues name and the wordnet has."""
    pairs, clues, synset_at = measured.pairs, measured.clues, measured.pairs.wordnet.synset_at
    suspects = [pair for pair, verdict in enumerate(verdicts) if verdict == "suspect"]
    named = np.array([clues.rival, clues.in_dictionary.node, clues.in_wordnet.node]).T[suspects]
    moves = {}
    for pair, nodes in zip(suspects, named.tolist(), strict=True):
        if present := [node for node in nodes if node in synset_at]:
            key = pairs.keys[pair]
            moves[pair] = present[0], key if _has_key(pairs.wordnet, present[0], key) else pairs.literals[pair]
    return moves


def synset_after(move: Move, wordnet: WordnetTable) -> Synset:
    """The node's synset, with the literal added unless it has that word."""
    node, literal = move
    synset = wordnet.synset_at[node]
    return synset if _has_key(wordnet, node, literal) else replace(synset, literals=[*synset.literals, literal])


def _has_key(wordnet: WordnetTable, node: int, key: str) -> bool:
    return key in map(wordnet.vocabulary.key_of, wordnet.synset_at[node].literals)
