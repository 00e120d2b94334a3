"""Finding the line of a wordnet's file on which a literal stands."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from synclean.editing.formats import EDITABLE, WordnetFile, format_of
from synclean.io.files import StrPath
from synclean.text.languages import canonical_language
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import canonical_id


def lines_of(
    path: StrPath, pairs: Iterable[tuple[str, str]], lang: str = "", encoding: str = ""
) -> dict[tuple[str, str], int]:
    """Find the line, or the workbook's row, that first lists each pair. In WN-LMF that is the line of its `Sense`.

    Args:
        path: The wordnet's file. A WNDB folder or a lexicon in the wn database gives no lines.
        pairs: Synset ids and literals, spelt as in the wordnet. Those that it lacks are left out.
        lang: The wordnet's language. Giving it saves reading the file twice.
        encoding: The file's encoding, if it is not Unicode. By default it is detected.
    """
    pairs = list(pairs)
    if not pairs or (name := format_of(path)) not in EDITABLE:
        return {}
    file = WordnetFile(Path(path), canonical_language(lang) or load_wordnet(path, "", encoding).lang, encoding)
    lines: dict[tuple[str, str], int] = {}
    for place in import_module(f"synclean.editing.formats.{name}").locate(file):
        lines.setdefault((canonical_id(place.synset), place.literal), place.line)
    return {pair: line for pair in pairs if (line := lines.get((canonical_id(pair[0]), pair[1])))}
