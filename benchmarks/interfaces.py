"""Each feature through Python, RPC and the command, on the examples and on inputs that nothing was tuned to.

Python and RPC are warm; the command includes its start-up. Caches are filled first. Takes about three minutes.
"""

import os
import tempfile
import time
from pathlib import Path

import synclean
from measure import DATA, SYNCLEAN, run_measured, serving
from synclean_client import Client

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SIZES = {
    "small": (EXAMPLES / "wordnet.tab", EXAMPLES / "corpus.txt", "fr", "partie"),
    "large": (DATA / "wordnets/references/wn-data-cmn.tab.xz", DATA / "corpora/zh-gsd.conllu.xz", "zh", "的"),
}


def seconds(work) -> str:
    if work is None:
        return "-"
    work()
    started = time.perf_counter()
    work()
    return f"{time.perf_counter() - started:.3f}"


def features(client: Client, wordnet: Path, text: Path, lang: str, word: str, folder: Path) -> dict:
    """For each feature: its Python call, its RPC call, and its command line."""
    index, decisions = folder / "served.index", folder / "decisions.tsv"
    corpus, loaded, checker = synclean.open_corpus(index), synclean.load_wordnet(wordnet), synclean.Checker()
    synset, settings = loaded.synsets[0], synclean.CheckSettings()
    rows = (f"{each.id}\t{each.literals[0]}\twrong\n" for each in loaded.synsets[:1_000] if each.literals)
    decisions.write_text("synset\tliteral\tlabel\n" + "".join(rows), "utf-8")
    check = "check", wordnet, "--corpus", index
    return {
        "index": (
            lambda: synclean.build_index(text, folder / "i", lang),
            None,
            ("index", text, "--lang", lang, "--out", folder / "i"),
        ),
        "check": (
            lambda: synclean.check(wordnet, corpus),
            lambda: client.check_synsets(loaded.synsets, corpus="corpus"),
            (*check, "--out", folder / "r.tsv"),
        ),
        "check, with the page": (
            lambda: synclean.write_review_page(synclean.check(wordnet, corpus), folder / "r.html", corpus),
            None,
            (*check, "--out", folder / "r.html"),
        ),
        "check one synset": (
            lambda: checker.check_synset(synset, corpus, settings),
            lambda: client.check_synset(synset, corpus="corpus"),
            ("check", "--literals", ",".join(synset.literals), "--corpus", index),
        ),
        "group": (
            lambda: synclean.group(word=word, corpus=corpus, model="none"),
            lambda: client.group_concordance(word=word, corpus="corpus"),
            ("group", "--word", word, "--corpus", index, "--model", "none"),
        ),
        "keywords": (lambda: synclean.keywords(corpus), None, ("keywords", index)),
        "apply": (
            lambda: synclean.apply_decisions(wordnet, decisions, folder / "w.tab"),
            None,
            ("apply", wordnet, decisions, "--out", folder / "w.tab"),
        ),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"XDG_CACHE_HOME": scratch, "WN_DATA_DIR": scratch}
        print("seconds: Python, RPC, command")
        for size, inputs in SIZES.items():
            synclean.build_index(inputs[1], Path(scratch) / "served.index", inputs[2])
            with (
                serving("--corpus", f"corpus={scratch}/served.index", "--model", "none") as (address, _),
                Client(address) as client,
            ):
                for name, (python, rpc, command) in features(client, *inputs, Path(scratch)).items():
                    times = seconds(python), seconds(rpc), f"{run_measured([*SYNCLEAN, *command]).seconds:.2f}"
                    print(f"{size:6}{name:22}" + "".join(f"{figure:>9}" for figure in times), flush=True)
