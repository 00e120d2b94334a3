"""`index` and `check --method cluster` beside the baseline, and a warm `CheckSynset`. Takes about five minutes."""

import shutil
import tempfile
from pathlib import Path

from measure import DATA, SYNCLEAN, baseline, clustered_synsets, round_trips, run_measured, serving, unpacked

JOBS = [("fr", "fr-novels", "literals/wolf.tab.xz"), ("sl", "sl-novels", "wordnets/wn-data-slv.tab.xz")]
RUNS = 3


def compare(folder: Path, lang: str, corpus: str, wordnet: Path) -> None:
    text, index = unpacked(corpus, folder), folder / f"{lang}.index"
    theirs, stages, indexing, checking = [], [], [], []
    for _ in range(RUNS):
        measured, reported = baseline(wordnet, lang, text)
        theirs.append(measured)
        stages.append(reported)
        shutil.rmtree(index, ignore_errors=True)
        indexing.append(run_measured([*SYNCLEAN, "index", text, "--lang", lang, "--out", index]))
        checking.append(
            run_measured(
                [*SYNCLEAN, "check", wordnet, "--corpus", index, "--method", "cluster", "--out", folder / "r.tsv"]
            )
        )
    print(f"{corpus} with {wordnet.name}, the fastest of {RUNS} alternating runs")
    seconds = {}
    for name, runs in {"baseline": theirs, "index": indexing, "check": checking}.items():
        seconds[name] = min(run.seconds for run in runs)
        print(f"  {name:9}{seconds[name]:6.2f} s {max(run.megabytes for run in runs):6.0f} MB")
    stage = {name: min(reported[name] for reported in stages) for name in stages[0]}
    whole = seconds["baseline"] / (seconds["index"] + seconds["check"])
    print(f"  {whole:.1f}x the baseline; its stages took {stage['index']:.1f} s and {stage['check']:.1f} s")

    with serving("--corpus", f"corpus={index}") as (address, _):
        first, again = round_trips(address, clustered_synsets(wordnet, index))
    print(f"  CheckSynset: {first:.2f} ms for a new synset, {again:.2f} ms for a repeated one")
    print(f"  the baseline in process: {1000 * stage['check'] / stage['clustered']:.2f} ms a clustered synset")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for lang, corpus, wordnet in JOBS:
            compare(Path(scratch), lang, corpus, DATA / wordnet)
