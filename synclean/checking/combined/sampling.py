"""How the pairs of a wordnet score in general, from a sample of its synsets."""

from weakref import WeakKeyDictionary

import numpy as np

from synclean.checking.combined.context import Context
from synclean.checking.combined.measuring import measure_all
from synclean.checking.combined.model.error_rate import stated_shift
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.reasons.signs import signs_of
from synclean.checking.settings import CheckSettings
from synclean.numeric.arrays import Floats
from synclean.running.progress import no_progress

_SAMPLED_SYNSETS = 2_000

_log_odds: WeakKeyDictionary[object, dict[bool, Floats]] = WeakKeyDictionary()


def sampled_inputs(context: Context) -> Floats:
    """The network's inputs for the sampled pairs that have evidence. They are the same under any settings."""
    synset_at, network = context.wordnet.synset_at, context.weights.score
    nodes = sorted(synset_at)
    synsets = [synset_at[node] for node in nodes[:: len(nodes) // _SAMPLED_SYNSETS + 1]]
    parts, _ = measure_all(context, first_rounds(context, synsets), CheckSettings(tie_features=0), no_progress)
    inputs = [network.inputs(each.features)[signs_of(each).is_known] for each in parts]
    return np.concatenate([np.zeros((0, len(network.linear)), np.float32), *inputs])


def shift_for(context: Context, settings: CheckSettings) -> float:
    """What to add to all log-odds, for the share of errors that the user or the weights state."""
    stated = settings.error_rate or context.weights.error_rate
    if stated is None:
        return 0.0
    # A served wordnet's sample is measured once for each corpus, with and without the encoder.
    known, with_encoder = _log_odds.setdefault(context.usage or context.trusted, {}), bool(context.text_vectors)
    if with_encoder not in known:
        known[with_encoder] = context.weights.score.log_odds(sampled_inputs(context))
    return stated_shift(known[with_encoder], stated)
