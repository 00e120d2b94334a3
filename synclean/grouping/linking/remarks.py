"""What the user is told about links. A client that resumes a table needs this too, so it loads no numerical library."""

from collections.abc import Sequence

from synclean.grouping.results import WordGroups
from synclean.grouping.shortlist import shortlist


def on_links(words: Sequence[WordGroups]) -> list[str]:
    """Where the groups and the wordnet's synsets do not meet."""
    notes = []
    if missing := [f"{word.word} {group.number}" for word in words for group in word.groups if group.missing_sense]:
        notes.append(f"Groups that match no synset, so likely a missing sense: {shortlist(missing)}.")
    if unused := [f"{word.word} {synset.id}" for word in words for synset in word.unused_synsets]:
        notes.append(f"Synsets that match none of these lines: {shortlist(unused)}.")
    return notes
