"""How well the model-labelled ratings agree with people's judgements of the same pairs.

python -m training.check.agreement ../shared/data
"""

import sys
from pathlib import Path

from sklearn.metrics import cohen_kappa_score, roc_auc_score

from synclean.editing.decisions import pair_key
from training.check.datasets import LABELS, read_judgements, read_ratings

_WRONG_FROM = 3


def main(data: Path) -> None:
    judged = read_judgements(data)
    for path in sorted(LABELS.glob("agreement-*.tsv")):
        gold = judged[path.stem.removeprefix("agreement-")]
        rated = {pair_key(row["synset"], row["literal"]): int(row["rating"]) for row in read_ratings(path)}
        wrong, ratings = zip(*((gold[pair], rating) for pair, rating in rated.items() if pair in gold), strict=True)
        called_wrong = [rating >= _WRONG_FROM for rating in ratings]
        same = sum(one == other for one, other in zip(wrong, called_wrong, strict=True)) / len(wrong)
        kappa, auc = cohen_kappa_score(wrong, called_wrong), roc_auc_score(wrong, ratings)
        print(f"{path.stem}: {len(wrong)} pairs, agreement {same:.2f}, kappa {kappa:.2f}, AUC {auc:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
