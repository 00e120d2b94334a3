"""Join the answers to the sheets with the sheets' keys, into the tables in `labels/`.

python -m training.check.collecting sheets/ answers/
"""

import csv
import sys
from pathlib import Path

from training.check.datasets import LABELS


def collect(key: Path, answers: Path) -> list[list[str]]:
    """A sheet may be answered in parts: `slv.1.txt`, `slv.2.txt` and so on."""
    pairs = [line.split("\t") for line in key.read_text("utf-8").splitlines()]
    given = {}
    for part in answers.glob(f"{key.stem}.*.txt"):
        for line in filter(str.strip, part.read_text("utf-8").splitlines()):
            number, rating, form, correction = [*line.split(maxsplit=3), "", ""][:4]
            given[int(number)] = [rating, form, correction]
    return sorted(pair + given[number] for number, pair in enumerate(pairs, 1))


def main(sheets: Path, answers: Path) -> None:
    for key in sorted(sheets.glob("*.key")):
        with (LABELS / f"{key.stem}.tsv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            writer.writerow(["synset", "literal", "rating", "form", "correction"])
            writer.writerows(collect(key, answers))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
