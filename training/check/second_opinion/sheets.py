"""Write the product's own prompts about the judged pairs, with the control pairs mixed in and no label or score.

    python -m training.check.second_opinion.sheets ../shared/data sheets/

Beside each sheet goes its key, with the questions of each request. The ratings given to them are in `answers/`.
"""

import json
import random
import sys
from pathlib import Path

from synclean import Checker, Wordnet, load_wordnet, read_decisions
from synclean.checking.combined.encoder_use import EncoderUse
from synclean.checking.combined.method import Combined
from synclean.checking.combined.model.weights import shipped_weights
from synclean.checking.second_opinion.choosing import question_of
from synclean.checking.second_opinion.controls import controls_for
from synclean.checking.second_opinion.questions import in_batches, messages_for
from synclean.editing.decisions import pair_key
from synclean.running.progress import no_progress
from training.check.datasets import knowledge_files, wordnet_file

SETS = ("wolf", "dutch")

_MOST_PAIRS = 1_500


def judged_pairs(data: Path, name: str, wordnet: Wordnet) -> dict[tuple[str, str], bool]:
    """Whether people found each pair wrong, by `pair_key`. Of a large set these are 1,500 random pairs."""
    listed = {pair_key(synset.id, literal) for synset in wordnet.synsets for literal in synset.literals}
    decisions = read_decisions(data / f"literals/{name}.gold.tsv")
    wrong = {pair_key(each.synset, each.literal): each.wrong for each in decisions}
    pairs = sorted(wrong.keys() & listed)
    return {pair: wrong[pair] for pair in random.Random(0).sample(pairs, min(len(pairs), _MOST_PAIRS))}


def main(data: Path, folder: Path) -> None:
    combined = Combined(Checker(*knowledge_files(data)).knowledge, shipped_weights(), EncoderUse(False))
    for name in SETS:
        wordnet = load_wordnet(wordnet_file(data, name))
        judged = judged_pairs(data, name, wordnet)
        synsets = [synset for synset in wordnet.synsets if synset.literals]
        (_, context), _, rounds = combined.contexts.prepare(synsets, wordnet.lang, None, no_progress)
        questions = [
            question_of(pairs, pair)
            for pairs in (first.pairs for first in rounds)
            for pair, literal in enumerate(pairs.literals)
            if pair_key(pairs.synsets[pairs.synset_of[pair]].id, literal) in judged
        ]
        batches = in_batches([*filter(None, questions), *(control.question for control in controls_for(context))])
        chats = [messages_for(batch) for batch in batches]
        requests = [f"# {number}\n{user['content']}" for number, (_, user) in enumerate(chats, 1)]
        (folder / f"{name}.txt").write_text("\n".join([chats[0][0]["content"], *requests, ""]), "utf-8")
        (folder / f"{name}.key").write_text(json.dumps(batches), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
