"""Fit the weights of `check`, and cross-validate them.

    python -m training.check.refit ../shared/data work/ --out synclean/checking/combined/model/weights.npz

Measured features are kept in the work folder, so an interrupted run goes on where it was. They are measured again when
the code or the labels that they come from change.
"""

import gc
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import torch
from filelock import FileLock, Timeout
from threadpoolctl import threadpool_limits

import synclean
from synclean.checking.combined.model.network import Network
from synclean.checking.combined.model.weights import Weights
from synclean.io.cache import file_checksum, fingerprint
from training.check import report
from training.check.datasets import LABELS, Subject, subjects
from training.check.examples import Examples, Measurer, joined
from training.check.fitting import SCORE, TRUST, fit
from training.check.folds import by_language, fold_of
from training.check.networks import Schedule
from training.check.scenarios import SCENARIOS, Stage

# The first round knows less of the inputs, so fewer scenarios teach it enough.
_FOR_TRUST = SCENARIOS[::3]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), help="Write the weights here.")
@click.option("--labels", type=click.Path(exists=True, path_type=Path), default=LABELS, help="A folder of labels.")
@click.option("--encoder/--no-encoder", default=True, help="Without it, the weights serve the plain install only.")
@click.option("--cross-validate", is_flag=True, help="Print the accuracy on held-out languages.")
@click.option("--effort", default=1.0, help="The share of the usual training steps to take.")
def refit(
    data: Path, work: Path, out: Path | None, labels: Path, encoder: bool, cross_validate: bool, effort: float
) -> None:
    """Fit the weights of check to the labelled pairs of the wordnets in DATA."""
    kept = work / _version(labels, encoder, effort)
    kept.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # The matrices are small. To use more cores, run this command several times at once.
    threadpool_limits(1)
    trust, score = (replace(each, steps=round(each.steps * effort)) for each in (TRUST, SCORE))
    stage, measurer, listed = Stage(data), Measurer(data, encoder), list(subjects(data, labels))
    gc.freeze()

    def first_round(subject: Subject) -> Iterable[Examples]:
        for scenario, run in stage.runs(subject, _FOR_TRUST):
            yield from measurer.first_round(subject, scenario, run)

    first = _measured(listed, first_round, kept / "first")
    *held_out_trust, final_trust = _kept(kept / "trust", lambda: _trust_networks(first, trust))

    def both_rounds(subject: Subject) -> Iterable[Examples]:
        # The trust in a language's pairs comes from a network that has not seen its labels, as it will for users.
        network = held_out_trust[fold_of(subject.wordnet.lang)]
        for scenario, run in stage.runs(subject, SCENARIOS):
            yield from measurer.both_rounds(subject, scenario, run, Weights(network, network))

    examples = _measured(listed, both_rounds, kept / "second")
    if out:
        Weights(final_trust, fit(examples, score)).save(out)
    if cross_validate:
        held_out = []
        for fold, (train, _) in enumerate(by_language(examples)):
            held_out.append(fit(examples.rows(train), score))
            # With these, what is built on the scores can be measured in an unseen language too.
            for lang in {subject.wordnet.lang for subject in listed if fold_of(subject.wordnet.lang) == fold}:
                Weights(held_out_trust[fold], held_out[fold]).save(work / f"held-out-{lang}.npz")
        click.echo(report.accuracy(examples, held_out, score))


def _version(labels: Path, *options: object) -> str:
    package = Path(synclean.__file__).parent
    folders = package / "checking/combined", package / "knowledge", package / "text", Path(__file__).parent
    sources = [file for folder in folders for file in sorted(folder.rglob("*.py"))]
    return fingerprint(list(map(file_checksum, [*sources, *sorted(labels.glob("*.tsv"))])), options)


def _trust_networks(examples: Examples, schedule: Schedule) -> list[Network]:
    """One for each fold, and then one that has seen every language."""
    return [*(fit(examples.rows(train), schedule) for train, _ in by_language(examples)), fit(examples, schedule)]


def _measured(listed: Sequence[Subject], measure: Callable[[Subject], Iterable[Examples]], prefix: Path) -> Examples:
    def of(subject: Subject, wait: bool) -> Examples:
        return _kept(Path(f"{prefix}-{subject.name}"), lambda: joined(list(measure(subject))), wait)

    for subject in listed:
        click.echo(f"Measuring {subject.name}, {prefix.name} round", err=True)
        try:
            of(subject, wait=False)
        except Timeout:
            continue  # Another run is at it.
    return joined([of(subject, wait=True) for subject in listed])


def _kept(path: Path, make: Callable[[], Any], wait: bool = True) -> Any:
    with FileLock(path.with_suffix(".lock"), timeout=-1 if wait else 0):
        if not path.exists():
            path.with_suffix(".part").write_bytes(pickle.dumps(make()))
            path.with_suffix(".part").rename(path)
        return pickle.loads(path.read_bytes())


if __name__ == "__main__":
    refit()
