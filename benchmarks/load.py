"""A server under 32 clients, and its throughput on one core and on two. Linux only; takes about five minutes."""

import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import synclean
from measure import DATA, clustered_synsets, own_megabytes, serving
from synclean_client import CheckSettings, Client

WORDNET = DATA / "wordnets/wn-data-slv.tab.xz"
CLIENTS = 32
CALLS = 50_000
ROUNDS = 5
HEAVY_CALLS = 600
CLUSTER = CheckSettings(method="cluster")


def mixed_calls(synsets: list, sentences: list[str]) -> list:
    """Distinct calls of every kind, each a function of a client."""
    words = [synset.literals[0] for synset in synsets]
    return [
        *(lambda c, s=s: c.check_synset(s, corpus="sl", settings=CLUSTER) for s in synsets[:400]),
        *(lambda c, s=s: c.check_synset(s, corpus="sl", wordnet="sl") for s in synsets[400:700]),
        *(lambda c, w=w: c.list_concordance_lines(w, corpus="sl", page_size=10) for w in words[:250]),
        *(lambda c, s=s: c.check_synset(s, sentences=sentences, lang="sl") for s in synsets[:10]),
        *(lambda c, n=n: c.check_synsets(synsets[n : n + 20], corpus="sl") for n in range(0, 200, 20)),
        *(lambda c, w=w: c.group_concordance(word=w, corpus="sl") for w in ("grič", "možak", "ključ", "list", "koš")),
        *[lambda c: c.list_corpora()] * 25,
    ]


def by_clients(address: str, clients: int, work, items: list) -> list:
    def serve_share(share: list) -> list:
        with Client(address) as client:
            return [work(client, item) for item in share]

    with ThreadPoolExecutor(clients) as threads:
        return [
            result
            for share in threads.map(serve_share, (items[n::clients] for n in range(clients)))
            for result in share
        ]


def soak(index: Path, synsets: list) -> None:
    lines = synclean.open_corpus(index).concordance("mož", limit=100)
    calls = mixed_calls(synsets, [line.left + line.keyword + line.right for line in lines])
    with serving("--corpus", f"sl={index}", "--wordnet", f"sl={WORDNET}", "--model", "none") as (address, server):
        with Client(address) as client:
            alone = [call(client) for call in calls]
        for number in range(ROUNDS):
            chosen = random.Random(number).choices(range(len(calls)), k=CALLS // ROUNDS)
            started = time.perf_counter()
            differing = sum(by_clients(address, CLIENTS, lambda client, n: calls[n](client) != alone[n], chosen))
            rate = len(chosen) / (time.perf_counter() - started)
            made, memory = (number + 1) * len(chosen), own_megabytes(server)
            print(f"{made:,} calls: {rate:.0f} a second, {differing} differ, {sum(memory)} MB {memory}")
            if differing:  # as does any error, by its exception
                raise SystemExit("an answer under load differs from a lone call's")


def throughput(index: Path, cores: int) -> float:
    """Heavy calls a second, with server and clients held to this many cores."""
    literals = ["biti", "on", "in", "da", "ne", "na", "pa", "reči"]
    settings = CheckSettings(method="cluster", normalise=False, max_sentences=10_000)
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    with serving("--corpus", f"sl={index}") as (address, _):
        for count in (50, HEAVY_CALLS):
            started = time.perf_counter()
            by_clients(address, 8, lambda c, _: c.check_synset(literals, corpus="sl", settings=settings), [0] * count)
        seconds = time.perf_counter() - started
    os.sched_setaffinity(0, allowed)
    return HEAVY_CALLS / seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        folder = Path(scratch) / "sl.index"
        synclean.build_index(DATA / "corpora/sl-novels.txt.xz", folder, "sl")
        one, two = throughput(folder, 1), throughput(folder, 2)
        print(f"heavy calls a second: {one:.1f} on one core, {two:.1f} on two, {two / one:.2f}x")
        soak(folder, clustered_synsets(WORDNET, folder))
