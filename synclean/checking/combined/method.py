"""The combined method from call to call: it gathers the inputs, and runs the pipeline on them."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from threadpoolctl import threadpool_limits

from synclean.checking.combined import remarks
from synclean.checking.combined.context import Context
from synclean.checking.combined.encoder_use import EncoderUse
from synclean.checking.combined.findings import kept_findings
from synclean.checking.combined.further import prescore
from synclean.checking.combined.keeping import Contexts
from synclean.checking.combined.measuring import FirstRound
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.pipeline import judge
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.sampling import shift_for
from synclean.checking.forms.faults import Proofread
from synclean.checking.results import CheckResult
from synclean.checking.second_opinion.asking import LanguageModel
from synclean.checking.second_opinion.opinion import weigh
from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus
from synclean.knowledge.knowledge import Knowledge
from synclean.running.progress import Progress
from synclean.wordnet.model import Synset, Wordnet

_FEWEST_TO_REMEMBER = 2_000  # Fewer synsets are clustered sooner than earlier findings are read.


class Combined:
    """Checks wordnets, and synsets of served wordnets, by the combined method. Safe to share between threads."""

    def __init__(
        self,
        knowledge: Knowledge,
        weights: Weights,
        encoder_use: EncoderUse,
        model: LanguageModel | None = None,
        remembers: bool = False,
    ) -> None:
        self._knowledge, self._weights, self._encoder_use, self._model = knowledge, weights, encoder_use, model
        self._remembers = remembers  # Whether findings in a corpus may go to the user's cache.
        self.contexts = Contexts(knowledge, weights)

    def check(
        self, synsets: Sequence[Synset], lang: str, corpus: Corpus | None, settings: CheckSettings, progress: Progress
    ) -> CheckResult:
        """Judge validated synsets as one wordnet."""
        guessed = "" if lang else self._knowledge.language_of(synsets, progress)
        is_worth_keeping = self._remembers and len(synsets) >= _FEWEST_TO_REMEMBER
        with kept_findings(corpus) if is_worth_keeping and corpus and corpus.folder else nullcontext() as findings:
            prepared, proofread, rounds = self.contexts.prepare(synsets, lang or guessed, corpus, progress, findings)
            result = self._judged(prepared.context, proofread, rounds, guessed, settings, progress)
            del prepared, rounds  # Their memory serves for writing the findings.
        return result

    def check_part(
        self,
        synsets: Sequence[Synset],
        wordnet: Wordnet | None,
        lang: str,
        corpus: Corpus | None,
        settings: CheckSettings,
        progress: Progress,
    ) -> CheckResult:
        """Judge each validated synset as if it alone had been edited in the wordnet, or else as a lone one."""
        guessed = "" if lang else self._knowledge.language_of(wordnet.synsets if wordnet else synsets, progress)
        proofreader, context = self.contexts.kept(wordnet, lang or guessed, corpus, progress)
        proofread = list(map(proofreader.proofread, synsets))
        rounds = first_rounds(context, [each.corrected for each in proofread])
        return self._judged(context, proofread, rounds, guessed, settings, progress)

    def _judged(
        self,
        context: Context,
        proofread: Sequence[Proofread],
        rounds: Sequence[FirstRound],
        guessed: str,
        settings: CheckSettings,
        progress: Progress,
    ) -> CheckResult:
        context, on_encoder = self.with_encoder(context, rounds, settings, progress)
        # The matrices are small, and the library's threads would only spin. Limiting them outlasts judging one synset.
        with threadpool_limits(1) if len(rounds) > 1 else nullcontext():
            judged = judge(context, proofread, rounds, shift_for(context, settings), self._model, settings, progress)
        parts = [first.pairs for first in rounds]
        noticed = remarks.remarks_on(context, parts, guessed, self._knowledge.lacks_defaults)
        evidence = [*remarks.evidence_used(context, parts), *judged.evidence]
        return CheckResult(judged.synsets, evidence, [*judged.remarks, *noticed, *on_encoder])

    def with_encoder(
        self, context: Context, rounds: Sequence[FirstRound], settings: CheckSettings, progress: Progress
    ) -> tuple[Context, list[str]]:
        """The context with the encoder, if that is wanted and can be had, and a remark if it cannot."""
        if not settings.encoder or "encoder" not in self._weights.score.groups:
            return context, []
        vectors, noticed = self._encoder_use.vectors_for([first.pairs for first in rounds], progress)
        return replace(context, text_vectors=vectors) if vectors else context, noticed

    def warm_up(self, wordnet: Wordnet | None, lang: str, corpus: Corpus | None, progress: Progress) -> None:
        """Prepare what is kept for a served wordnet or for lone synsets, and weigh the language model for it."""
        context, settings = self.contexts.kept(wordnet, lang, corpus, progress).context, CheckSettings()
        # The encoder would take minutes over a whole wordnet, so with it each call scores what it needs.
        if wordnet and not self._encoder_use.is_wanted:
            self.contexts.add_scores(wordnet, lang, corpus, prescore(context, shift_for(context, settings), progress))
        if self._model:
            weigh(self._model, context, progress)
