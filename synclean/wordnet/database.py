"""Lexicons in the user's `wn` database.

They are read with a few queries, and read-only. Through `wn`'s objects the English wordnet takes a million queries.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from synclean.errors import InputError, SyncleanError
from synclean.io.cache import files_fingerprint
from synclean.running.progress import Progress, no_progress
from synclean.text.languages import declared_language
from synclean.wordnet.model import Relation, Sense, Synset, Wordnet, published_pos

_SPECIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w.+*-]+)?")

_LEXICONS = "SELECT rowid, specifier, language, label FROM lexicons WHERE specifier GLOB ? ORDER BY rowid"
_WHOLE_LEXICONS = """
    SELECT specifier, language, label, (SELECT count(*) FROM synsets WHERE lexicon_rowid = lexicons.rowid)
    FROM lexicons WHERE rowid NOT IN (SELECT extension_rowid FROM lexicon_extensions) ORDER BY rowid DESC"""
_SYNSETS = """
    SELECT synsets.rowid, synsets.id, pos, ilis.id, lexfiles.name FROM synsets
    LEFT JOIN ilis ON ilis.rowid = ili_rowid LEFT JOIN lexfiles ON lexfiles.rowid = lexfile_rowid
    WHERE lexicon_rowid = ?1 OR synsets.rowid IN (SELECT synset_rowid FROM senses WHERE lexicon_rowid = ?1)
    ORDER BY synsets.rowid"""
_SENSES = """
    SELECT synset_rowid, form, entry_rank, (SELECT total(count) FROM counts WHERE sense_rowid = senses.rowid)
    FROM senses JOIN forms ON forms.entry_rowid = senses.entry_rowid AND forms.rank = 0
    WHERE senses.lexicon_rowid = ? ORDER BY synset_rank, senses.rowid"""
# A synset that is shared with another lexicon keeps that one's gloss, unless it has its own.
_GLOSSES = """
    SELECT synset_rowid, definition FROM definitions JOIN synsets ON synsets.rowid = synset_rowid
    WHERE definitions.lexicon_rowid = ?1 OR (
        definitions.lexicon_rowid = synsets.lexicon_rowid
        AND synset_rowid IN (SELECT synset_rowid FROM senses WHERE lexicon_rowid = ?1)
    ) ORDER BY definitions.lexicon_rowid != ?1, definitions.rowid"""
_EXAMPLES = "SELECT synset_rowid, example FROM synset_examples WHERE lexicon_rowid = ? ORDER BY rowid"
_RELATIONS = """
    SELECT link.source_rowid, type, synsets.id FROM (
        SELECT source_rowid, target_rowid, type_rowid FROM synset_relations WHERE lexicon_rowid = ?1
        UNION ALL
        SELECT DISTINCT one.synset_rowid, other.synset_rowid, type_rowid FROM sense_relations
        JOIN senses AS one ON one.rowid = source_rowid JOIN senses AS other ON other.rowid = target_rowid
        WHERE sense_relations.lexicon_rowid = ?1
    ) AS link
    JOIN relation_types ON relation_types.rowid = link.type_rowid JOIN synsets ON synsets.rowid = link.target_rowid"""


def is_specifier(name: str) -> bool:
    """Whether a name looks like `omw-fr` or `omw-fr:2.0` rather than like a file."""
    return _SPECIFIER.fullmatch(name) is not None


def _database_path() -> Path:
    from wn._config import config

    return config._data_directory / "wn.db"  # `config.database_path` would create the folder


@contextmanager
def _connection() -> Iterator[sqlite3.Connection]:
    path = _database_path()
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise InputError(
            f"{path}: your wn database cannot be read ({error}); rebuild it with wn.reset_database(), "
            "or do without it by naming files and, if need be, --source none"
        ) from None


def _lexicons(pattern: str) -> list[tuple[int, str, str, str]]:
    """The row, specifier, language and label of each matching lexicon, the latest last."""
    if not _database_path().is_file():
        return []
    with _connection() as connection:
        return connection.execute(_LEXICONS, [pattern if ":" in pattern else f"{pattern}:*"]).fetchall()


def _lexicon(specifier: str) -> tuple[int, str, str, str]:
    if not (found := _lexicons(specifier)):
        raise InputError(f"{specifier}: no such file, and no such lexicon in your wn database; --download fetches one")
    return found[-1]


def _whole_lexicons() -> list[tuple[str, str, str, int]]:
    """The specifier, language, label and number of synsets of each lexicon that is no extension, the latest first."""
    if not _database_path().is_file():
        return []
    with _connection() as connection:
        rows = connection.execute(_WHOLE_LEXICONS).fetchall()
    return [(specifier, declared_language(lang), label, size) for specifier, lang, label, size in rows]


def english_lexicon() -> str | None:
    """The specifier of the user's whole English wordnet, or None.

    Of several, OMW's goes first, since other wordnets were made from its WordNet 3.0; then the latest.
    """
    sizes = {specifier: size for specifier, lang, _, size in _whole_lexicons() if lang == "en"}
    # A supplement need not declare itself an extension, but it is far smaller than a wordnet.
    whole = [specifier for specifier, size in sizes.items() if 2 * size >= max(sizes.values())]
    return max(whole, key=lambda specifier: specifier.startswith("omw-en:"), default=None)


def lexicons() -> list[tuple[str, str, str]]:
    """The specifier, language and label of each whole lexicon that is not English, by specifier.

    Of a lexicon's releases only the one added last is listed, so that a wordnet does not vouch twice.
    """
    latest: dict[str, tuple[str, str, str]] = {}
    for specifier, lang, label, _ in _whole_lexicons():
        if lang != "en":
            latest.setdefault(specifier.partition(":")[0], (specifier, lang, label))
    return sorted(latest.values())


def lexicon_fingerprint(specifier: str) -> str:
    """Changes when the lexicon may have."""
    return f"{_lexicon(specifier)[1]} {files_fingerprint([_database_path()])}"


def read_lexicon(specifier: str) -> Wordnet:
    lexicon, _, lang, label = _lexicon(specifier)
    with _connection() as connection:

        def by_synset(query: str) -> dict[int, list[tuple]]:  # type: ignore[type-arg]
            rows = defaultdict(list)
            for row in connection.execute(query, [lexicon]):
                rows[row[0]].append(row[1:])
            return rows

        senses, glosses, examples, relations = map(by_synset, (_SENSES, _GLOSSES, _EXAMPLES, _RELATIONS))
        synsets = [
            Synset(
                [literal for literal, _, _ in senses[row]],
                synset_id,
                published_pos(pos or ""),
                ili or "",
                next((gloss.strip() for (gloss,) in glosses[row] if gloss), ""),
                relations=[Relation(*relation) for relation in relations[row]],
                examples=[example.strip() for (example,) in examples[row] if example],
                lexfile=lexfile or "",
                senses=[Sense(rank or 0, int(uses)) for _, rank, uses in senses[row]],
            )
            for row, synset_id, pos, ili, lexfile in connection.execute(_SYNSETS, [lexicon])
        ]
    return Wordnet(synsets, declared_language(lang), label)


def download(name: str, progress: Progress = no_progress) -> str:
    """Fetch a lexicon that the database lacks, by its specifier or URL, and give its specifier. A file stays a file."""
    is_url = name.startswith(("http://", "https://"))
    if not is_url and (Path(name).exists() or not is_specifier(name) or _lexicons(name)):
        return name
    import httpx
    import wn
    import wn.lmf
    import wn.project

    progress(f"Downloading {name}", 0, 0)
    try:
        path = wn.download(name, progress_handler=None)
        if not is_url:
            return name
        packages = wn.project.iterpackages(path)
        found = [lexicon for package in packages for lexicon in wn.lmf.scan_lexicons(package.resource_file())]
    except wn.ProjectError as error:
        raise InputError(f"{name}: wn knows no such lexicon ({error})") from None
    except (wn.Error, httpx.HTTPError, httpx.InvalidURL) as error:
        raise SyncleanError(f"{name} could not be downloaded: {str(error).splitlines()[0]}") from None
    if len(found) != 1:
        raise InputError(f"{name} holds {len(found)} lexicons, which are now in your wn database; name one of them")
    return f"{found[0]['id']}:{found[0]['version']}"
