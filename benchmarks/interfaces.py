"""Each feature through Python, RPC and the command, on the examples and on inputs that nothing was tuned to.

Python and RPC are warm; the command includes its start-up. Caches are filled first. Takes about six minutes.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import synclean
from measure import DATA, EVIDENCE, REFERENCES, SOURCE, SYNCLEAN, run_measured, serving
from synclean.io.tables.writing import write_table
from synclean_client import Client

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SIZES = {
    "small": (EXAMPLES / "wordnet.tab", EXAMPLES / "corpus.txt", "fr", "partie"),
    "large": (DATA / "wordnets/references/wn-data-cmn.tab.xz", DATA / "corpora/zh-gsd.conllu.xz", "zh", "的"),
}


def seconds(work) -> str:
    """After a first call, the median of as many as fit into a second."""
    if work is None:
        return "-"
    work()
    times = []
    while sum(times) < 1:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return f"{statistics.median(times):.3f}"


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


def with_knowledge(client: Client, wordnet: Path, lang: str, word: str, folder: Path) -> dict:
    """The same for the features that use the source, the references and Wiktionary."""
    index, decisions, dictionary = folder / "served.index", folder / "reviewed.tsv", folder / "dictionary.tsv"
    corpus, loaded = synclean.open_corpus(index), synclean.load_wordnet(wordnet)
    inputs, checker = {"source": SOURCE, "references": REFERENCES}, synclean.Checker(SOURCE, REFERENCES)
    synset, settings = loaded.synsets[0], synclean.CheckSettings()
    judged = checker.check(loaded, corpus, settings)
    rows = [(each.synset, each.literal, "wrong" if each.verdict == "suspect" else "right") for each in judged.rows()]
    write_table(decisions, ("synset", "literal", "label"), rows[:: len(rows) // 1_000 + 1])
    pairs = [
        (each.synset.literals[0], each.source_words[0])
        for each in judged.synsets
        if each.literals and each.source_words
    ]
    write_table(dictionary, (lang, "en"), pairs)
    check, group = ("check", wordnet, "--corpus", index, *EVIDENCE), ("group", "--word", word, "--corpus", index)

    def grouped() -> synclean.GroupResult:
        return synclean.group(word=word, corpus=corpus, model="none", **inputs)

    found = {
        "check": (
            lambda: checker.check(loaded, corpus, settings),
            lambda: client.check_synsets(loaded.synsets, corpus="corpus"),
            (*check, "--out", folder / "r.tsv"),
        ),
        "check one synset": (
            lambda: checker.check_synset(synset, corpus, settings),
            lambda: client.check_synset(synset, corpus="corpus"),
            ("check", "--literals", ",".join(synset.literals), "--id", synset.id, "--corpus", index, *EVIDENCE),
        ),
        "check, a dictionary": (
            lambda: synclean.check(loaded, corpus, dictionaries=dictionary, **inputs),
            None,
            (*check, "--dictionary", dictionary, "--out", folder / "r.tsv"),
        ),
        "check, decisions, since": (
            lambda: synclean.check(loaded, corpus, decisions=decisions, since=wordnet, **inputs),
            None,
            (*check, "--decisions", decisions, "--since", wordnet, "--out", folder / "r.tsv"),
        ),
        "check, with the page": (
            lambda: synclean.write_review_page(checker.check(loaded, corpus, settings), folder / "r.html", corpus),
            None,
            (*check, "--out", folder / "r.html"),
        ),
        "group": (
            grouped,
            lambda: client.group_concordance(word=word, corpus="corpus"),
            (*group, "--model", "none", *EVIDENCE),
        ),
        "group, page, entries": (
            lambda: (
                synclean.write_review_page(x := grouped(), folder / "g.html"),
                synclean.write_entries(x, folder / "g.xml"),
            ),
            None,
            (*group, "--model", "none", *EVIDENCE, "--out", folder / "g.html", "--out", folder / "g.xml"),
        ),
    }
    if len(rows) >= 50:
        found["learn"] = (
            lambda: synclean.learn(loaded, decisions, corpus, **inputs),
            None,
            ("learn", wordnet, decisions, "--corpus", index, *EVIDENCE, "--out", folder / f"{lang}.npz"),
        )
    return found


def report(title: str, found: dict) -> None:
    for name, (python, rpc, command) in found.items():
        times = seconds(python), seconds(rpc), f"{run_measured([*SYNCLEAN, *command]).seconds:.2f}"
        print(f"{title:18}{name:26}" + "".join(f"{figure:>9}" for figure in times), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"XDG_CACHE_HOME": scratch, "WN_DATA_DIR": scratch}
        print("seconds: Python, RPC, command")
        for size, inputs in SIZES.items():
            synclean.build_index(inputs[1], Path(scratch) / "served.index", inputs[2])
            served = "--corpus", f"corpus={scratch}/served.index", "--model", "none"
            with serving(*served) as (address, _), Client(address) as client:
                report(size, features(client, *inputs, Path(scratch)))
            with serving(*served, *EVIDENCE) as (address, _), Client(address) as client:
                report(f"{size}, knowledge", with_knowledge(client, inputs[0], *inputs[2:], Path(scratch)))
