"""The readable summary of a check."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from synclean.checking.results import CheckResult, Clustering, Row, SynsetResult
from synclean_client.terminal import console, pipe_table, printable

SHOWN_SUSPECTS = 20

_STYLES = {"suspect": "bold red", "fits": "green", "unknown": "dim"}


def show(result: CheckResult, rows: Sequence[Row]) -> None:
    """A pipe gets the whole table, and a terminal what fits on a screen."""
    if not sys.stdout.isatty():
        pipe_table(Row._fields, rows)
    elif len(result.synsets) == 1:
        _show_synset(result.synsets[0], rows)
    else:
        _show_suspects(rows)


def _show_suspects(rows: Sequence[Row]) -> None:
    suspects = [row for row in rows if row.verdict == "suspect" and not row.is_settled]
    if suspects:
        table = _table("score", "synset", "literal", "reason")
        for row in suspects[:SHOWN_SUSPECTS]:
            literal = Text(printable(row.literal), _STYLES[row.verdict])
            table.add_row(_score(row), printable(row.synset), literal, _reason(row))
        console().print(table)
    if len(suspects) > SHOWN_SUSPECTS:
        console().print(f"… and {len(suspects) - SHOWN_SUSPECTS:,} more. To review them: --out review.html")


def _show_synset(result: SynsetResult, rows: Sequence[Row]) -> None:
    table = _table("literal", "verdict", "score", "hits", "reason")
    for row in rows:
        hits = "" if row.occurrences is None else f"{row.occurrences:,}"
        table.add_row(printable(row.literal), Text(row.verdict, _STYLES[row.verdict]), _score(row), hits, _reason(row))
    console().print(table)
    if result.clustering:
        console().print(printable("\n".join(["", *dendrogram_lines(result.clustering), "", *_ties(result.clustering)])))


def summary(result: CheckResult, rows: Sequence[Row], is_news: bool) -> Iterator[str]:
    """The counts, the evidence and the remarks. `is_news` says that the rows are only those since a release."""
    counts = Counter("settled" if row.is_settled else row.verdict for row in rows)
    parts = [f"{counts['suspect']:,} suspect", f"{counts['fits']:,} fit", f"{counts['unknown']:,} unknown"]
    if counts["settled"]:
        wrong = sum(row.is_settled and row.verdict == "suspect" for row in rows)
        parts.append(f"{counts['settled']:,} settled" + (f" ({wrong:,} as wrong, not yet applied)" if wrong else ""))
    yield f"{len(rows):,} {'new literals' if is_news else 'literals'}: {', '.join(parts)}."
    if forms := Counter(row.form for row in rows if row.form and not row.is_settled):
        yield f"Faults of form: {', '.join(f'{count:,} {form}' for form, count in forms.most_common())}."
    yield f"Evidence: {'; '.join(result.evidence)}."
    if refused := [judged for judged in result.synsets if judged.error]:
        yield f"Synsets not judged: {len(refused):,}, such as {refused[0].synset.id} ({refused[0].error})."
    yield from result.remarks


def located(suspects: Sequence[Row], wordnet: str, lang: str, encoding: str) -> Iterator[str]:
    """A line for each suspect, in the form that editors and CI services link to the file."""
    from synclean.editing.locating import lines_of

    lines = lines_of(wordnet, [(row.synset, row.literal) for row in suspects], lang, encoding) if suspects else {}
    for row in suspects:
        line = lines.get((row.synset, row.literal))
        yield f"{wordnet}{f':{line}' if line else ''}: {row.synset} {row.literal}: {row.reason} ({_score(row)})"


def dendrogram_lines(clustering: Clustering) -> Iterator[str]:
    """The tree with its root first. Each fork shows its height, and each cluster that the cut leaves is named."""
    merges, leaves = clustering.dendrogram.merges, clustering.leaves
    under = [frozenset([leaf]) for leaf in range(len(leaves))]
    for merge in merges:
        under.append(under[merge.left] | under[merge.right])
    cluster_names = {
        frozenset(cluster.leaves): f"  ◂ cluster {cluster.number}{' (core)' * (cluster.number == 1)}"
        for cluster in clustering.clusters
    }
    yield f"Dendrogram, cut at distance {clustering.dendrogram.cut_height:.2f}:"
    waiting = [(len(under) - 1, "", "")]
    while waiting:
        node, branch, indent = waiting.pop()
        name = cluster_names.get(under[node], "")
        if node < len(leaves):
            yield f"{branch}─ {' = '.join(leaves[node])}{name}"
        else:
            merge = merges[node - len(leaves)]
            yield f"{branch}┐ {merge.height:.2f}{name}" if branch else f"╷ {merge.height:.2f}{name}"
            waiting += [(merge.right, f"{indent}└──", f"{indent}   "), (merge.left, f"{indent}├──", f"{indent}│  ")]


def _ties(clustering: Clustering) -> Iterator[str]:
    for cluster in clustering.clusters:
        if cluster.features:
            yield f"Cluster {cluster.number} goes with: {', '.join(cluster.features)}"
    if total := sum(clustering.features_by_pos.values()):
        by_count = sorted(clustering.features_by_pos.items(), key=lambda item: (-item[1], item[0]))
        yield f"{total:,} features: " + ", ".join(f"{tag} {count / total:.0%}" for tag, count in by_count[:6])


def _table(*columns: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(column, justify="right" if column in ("score", "hits") else "left", overflow="fold")
    return table


def _score(row: Row) -> str:
    return "" if row.score is None else f"{row.score:.2f}"


def _reason(row: Row) -> str:
    text = row.reason + (f" → {row.better_synset}" if row.better_synset else "")
    if row.form:
        text += f" [{row.form}: {row.suggestion}]" if row.suggestion else f" [{row.form}]"
    elif row.suggestion:
        text += f" [better: {row.suggestion}]"
    return printable(text)
