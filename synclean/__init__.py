"""Find the literals that don't belong in a wordnet, and group concordance lines by sense."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from synclean.checking.api import check as check
    from synclean.checking.api import check_synset as check_synset
    from synclean.checking.api import learn as learn
    from synclean.checking.checker import Checker as Checker
    from synclean.checking.combined.model.adapting import Gain as Gain
    from synclean.checking.combined.model.weights import Weights as Weights
    from synclean.checking.evaluation import evaluate_literals as evaluate_literals
    from synclean.checking.learning import Learned as Learned
    from synclean.checking.results import CheckResult as CheckResult
    from synclean.checking.results import Cluster as Cluster
    from synclean.checking.results import Clustering as Clustering
    from synclean.checking.results import LiteralResult as LiteralResult
    from synclean.checking.results import Row as Row
    from synclean.checking.results import SynsetResult as SynsetResult
    from synclean.checking.settings import CheckSettings as CheckSettings
    from synclean.concordance.loading import load_concordance as load_concordance
    from synclean.concordance.model import Line as Line
    from synclean.corpus.build import build_index as build_index
    from synclean.corpus.build import index_sentences as index_sentences
    from synclean.corpus.corpus import Corpus as Corpus
    from synclean.corpus.opening import open_corpus as open_corpus
    from synclean.editing.applying import apply_decisions as apply_decisions
    from synclean.editing.applying import write_confidence as write_confidence
    from synclean.editing.decisions import ConflictError as ConflictError
    from synclean.editing.decisions import Decision as Decision
    from synclean.editing.decisions import read_decisions as read_decisions
    from synclean.editing.plan import Plan as Plan
    from synclean.errors import InputError as InputError
    from synclean.errors import SyncleanError as SyncleanError
    from synclean.grouping.api import group as group
    from synclean.grouping.entries.drafting import draft_entries as draft_entries
    from synclean.grouping.entries.writing import write_entries as write_entries
    from synclean.grouping.evaluation.tables import evaluate_senses as evaluate_senses
    from synclean.grouping.grouper import Grouper as Grouper
    from synclean.grouping.keywords import keywords as keywords
    from synclean.grouping.results import Group as Group
    from synclean.grouping.results import GroupResult as GroupResult
    from synclean.grouping.settings import GroupSettings as GroupSettings
    from synclean.knowledge.download import download as download
    from synclean.knowledge.knowledge import Knowledge as Knowledge
    from synclean.review.api import write_review_page as write_review_page
    from synclean.wordnet.loading import load_wordnet as load_wordnet
    from synclean.wordnet.model import Relation as Relation
    from synclean.wordnet.model import Synset as Synset
    from synclean.wordnet.model import Wordnet as Wordnet

# Names load on first use, so that the client and `synclean --help` import no numerical library.
_NAMES_BY_MODULE = {
    "checking.api": ("check", "check_synset", "learn"),
    "checking.checker": ("Checker",),
    "checking.combined.model.adapting": ("Gain",),
    "checking.combined.model.weights": ("Weights",),
    "checking.evaluation": ("evaluate_literals",),
    "checking.learning": ("Learned",),
    "checking.results": ("CheckResult", "Cluster", "Clustering", "LiteralResult", "Row", "SynsetResult"),
    "checking.settings": ("CheckSettings",),
    "concordance.loading": ("load_concordance",),
    "concordance.model": ("Line",),
    "corpus.build": ("build_index", "index_sentences"),
    "corpus.corpus": ("Corpus",),
    "corpus.opening": ("open_corpus",),
    "editing.applying": ("apply_decisions", "write_confidence"),
    "editing.decisions": ("ConflictError", "Decision", "read_decisions"),
    "editing.plan": ("Plan",),
    "errors": ("InputError", "SyncleanError"),
    "grouping.api": ("group",),
    "grouping.entries.drafting": ("draft_entries",),
    "grouping.entries.writing": ("write_entries",),
    "grouping.evaluation.tables": ("evaluate_senses",),
    "grouping.grouper": ("Grouper",),
    "grouping.keywords": ("keywords",),
    "grouping.results": ("Group", "GroupResult"),
    "grouping.settings": ("GroupSettings",),
    "knowledge.download": ("download",),
    "knowledge.knowledge": ("Knowledge",),
    "review.api": ("write_review_page",),
    "wordnet.loading": ("load_wordnet",),
    "wordnet.model": ("Relation", "Synset", "Wordnet"),
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
