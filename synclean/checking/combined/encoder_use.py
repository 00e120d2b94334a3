"""Whether a check uses the encoder. It is a small gain, so a check goes on without it where it cannot be had."""

import os
from collections.abc import Sequence
from functools import cached_property

from synclean.checking.combined.features.encoder import MODEL, texts_of
from synclean.checking.combined.tables.pairs import Pairs
from synclean.errors import InputError
from synclean.running.progress import Progress
from synclean.text.encoders import is_installed
from synclean.text.text_vectors import TextVectors

VARIABLE = "SYNCLEAN_CHECK_MODEL"


class EncoderUse:
    """Loads the encoder's vectors when a check first needs them."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted and os.environ.get(VARIABLE, "").lower() != "none" and is_installed()
        self._failure = ""  # It is remembered, so that a server without a network does not try again at each call.

    @cached_property
    def _vectors(self) -> TextVectors:
        return TextVectors(MODEL)

    def vectors_for(self, parts: Sequence[Pairs], progress: Progress) -> tuple[TextVectors | None, list[str]]:
        """Encode what these pairs need. Without source words there is nothing to compare a literal with."""
        if not self.is_wanted or not any(any(pairs.source_spellings) for pairs in parts):
            return None, []
        if not self._failure:
            try:
                self._vectors.prepare(
                    [text for pairs in parts for texts in texts_of(pairs) for text in texts], progress
                )
                return self._vectors, []
            except InputError as error:
                self._failure = str(error).partition(";")[0]
        return None, [f"The encoder is not used: {self._failure}. --model none saves the attempt."]
