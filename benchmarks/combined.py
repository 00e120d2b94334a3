"""The speed of the combined method with all evidence, beside the baseline: cold, after an edit, and one call.

With `--encoder` it also times the encoder, which needs the `neural` extra and some minutes more.
"""

import lzma
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import DATA, EVIDENCE, SYNCLEAN, baseline, own_megabytes, run_measured, serving, unpacked
from synclean import CheckSettings, load_wordnet
from synclean_client import Client

CALLS = 500


def whole_runs(wordnet: Path, corpus: Path) -> None:
    yardstick, _ = baseline(wordnet, "fr", corpus)
    command = [*SYNCLEAN, "check", wordnet, "--corpus", corpus, *EVIDENCE, "--out", wordnet.with_suffix(".tsv")]
    cold = run_measured(command)
    wordnet.write_text("".join(wordnet.read_text().splitlines(keepends=True)[:-1]))
    warm = run_measured(command)
    print(f"baseline: {yardstick.seconds:.1f} s, {yardstick.megabytes:.0f} MB")
    print(f"empty cache: {cold.seconds:.1f} s ({cold.seconds / yardstick.seconds:.2f} times), {cold.megabytes:.0f} MB")
    print(f"after an edit: {warm.seconds:.1f} s ({yardstick.seconds / warm.seconds:.1f}x), {warm.megabytes:.0f} MB")


def with_encoder(wordnet: Path, corpus: Path) -> None:
    """Everything else is in the cache by now."""
    command = [*SYNCLEAN, "check", wordnet, "--corpus", corpus, *EVIDENCE, "--out", wordnet.with_suffix(".tsv")]
    for name in ("first", "second"):
        run = run_measured(command, env=os.environ | {"SYNCLEAN_CHECK_MODEL": ""})
        if "encoder (" not in run.stderr:
            raise SystemExit(f"the encoder was not used:\n{run.stderr}")
        print(f"the encoder's {name} run: {run.seconds:.1f} s, {run.megabytes:.0f} MB")


def single_calls(wordnet: Path, corpus: Path) -> None:
    """Over synsets that the published method can cluster, since on the others it does nothing."""
    candidates = [synset for synset in load_wordnet(wordnet).synsets if len(synset.literals) >= 3]
    served = ("--corpus", f"fr={corpus}", "--wordnet", f"fr={wordnet}", *EVIDENCE)
    started = time.perf_counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(*served, env=os.environ | {"TMPDIR": folder}) as (address, server),
        Client(address) as client,
    ):
        print(f"the server starts in {time.perf_counter() - started:.0f} s")

        def call(synset, method):
            started = time.perf_counter()
            result = client.check_synset(synset, corpus="fr", wordnet="fr", settings=CheckSettings(method=method))
            return time.perf_counter() - started, result

        synsets = [synset for synset in candidates[::7] if call(synset, "cluster")[1].clustering][:CALLS]
        cluster, combined = (
            statistics.median(call(synset, method)[0] for synset in synsets) for method in ("cluster", "combined")
        )
        print(f"its shared tables take {sum(file.stat().st_size for file in Path(folder).rglob('*.npy')) >> 20} MB")
        print(f"each of its processes has so many MB of its own: {own_megabytes(server)}")
    print(f"CheckSynset: {combined * 1e3:.2f} ms, {combined / cluster:.1f} times the {cluster * 1e3:.2f} ms of cluster")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        wolf, novels = folder / "wolf.tab", unpacked("fr-novels", folder)
        wolf.write_bytes(lzma.decompress((DATA / "literals/wolf.tab.xz").read_bytes()))
        whole_runs(wolf, novels)
        single_calls(wolf, novels)
        if "--encoder" in sys.argv:
            with_encoder(wolf, novels)
