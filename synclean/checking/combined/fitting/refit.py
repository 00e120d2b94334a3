"""Fitting a network for every combination of inputs."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from threadpoolctl import threadpool_limits

from synclean.checking.combined.evidence import FROM_CORPUS
from synclean.checking.combined.fitting.examples import Examples, joined
from synclean.checking.combined.fitting.fit import Fit, fit_trust
from synclean.checking.combined.fitting.material import FEWER_REFERENCES, REFERENCES, RELEASED, WORDNETS, Material
from synclean.checking.combined.network import Network
from synclean.checking.combined.weights import ALL_INPUTS, Inputs, Weights
from synclean.running.progress import Progress, no_progress

_CORPUS_FIGURES = tuple(f"{kind.name}." for kind in FROM_CORPUS)
_SHARE_OF_QUESTIONS = 0.4  # that are asked again of each part of a wordnet, and with each smaller set of references


def refit(data: Path, progress: Progress = no_progress) -> Weights:
    """The weights that are shipped, from the folder of evaluation data."""
    material = Material(data, progress)
    networks: dict[str, Network] = {}
    with threadpool_limits(1):
        for source, references in product((True, False), repeat=2):
            trust, prepared = fits(material, source, references)
            for inputs, fit in prepared.items():
                progress(f"Fitting for {inputs.name}", 0, 0)
                networks |= {inputs.trust_name: trust, inputs.name: fit.network(fit.judged)}
    return Weights(networks)


def fits(material: Material, source: bool, references: bool) -> tuple[Network, dict[Inputs, Fit]]:
    """The network for trust, and all that is needed for those with and without a corpus and a whole wordnet."""
    sets = (REFERENCES, *FEWER_REFERENCES) if references else ((),)
    concepts = [material.concepts(source, languages) for languages in sets]
    surveys = {
        (name, whole, place): material.surveys(name, each, whole)
        for place, each in enumerate(concepts)
        for name in (RELEASED if place else WORDNETS)
        for whole in (True, False)
    }
    for_trust = [survey for (name, whole, _), some in surveys.items() if name == "wolf" for survey in some[-1:]]
    trust = fit_trust(material.for_trust(for_trust))
    weights = Weights({inputs.trust_name: trust for inputs in ALL_INPUTS})

    def examples(whole: bool) -> Iterator[Examples]:
        for name, _, place in [key for key in surveys if key[1] == whole]:
            for survey in surveys.pop((name, whole, place)):
                yield material.examples(name, survey, weights, 1 if whole and not place else _SHARE_OF_QUESTIONS)

    prepared = {}
    for whole in (True, False):
        found = joined(list(examples(whole)))
        for corpus in (True, False):
            names = [name for name in found.names if corpus or not name.startswith(_CORPUS_FIGURES)]
            inputs = Inputs(source, references, corpus, whole)
            prepared[inputs] = Fit(found, names, inputs)
    return trust, prepared
