"""The readable summary of a check."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from synclean.checking.results import Clustering, Row, SynsetResult
from synclean.editing.settled import Queue
from synclean_client.terminal import console, printable

SHOWN_SUSPECTS = 20

_STYLES = {"suspect": "bold red", "fits": "green", "unknown": "dim"}


def show_suspects(rows: Sequence[Row]) -> None:
    suspects = [row for row in rows if row.verdict == "suspect"]
    if suspects:
        table = _table("score", "synset", "literal", "reason")
        for row in suspects[:SHOWN_SUSPECTS]:
            literal = Text(printable(row.literal), _STYLES[row.verdict])
            table.add_row(_score(row), printable(row.synset), literal, _reason(row))
        console().print(table)
    if len(suspects) > SHOWN_SUSPECTS:
        console().print(f"… and {len(suspects) - SHOWN_SUSPECTS:,} more. To review them: --out review.html")


def show_synset(result: SynsetResult, rows: Sequence[Row]) -> None:
    table = _table("literal", "verdict", "score", "hits", "reason")
    for row in rows:
        hits = "" if row.occurrences is None else f"{row.occurrences:,}"
        table.add_row(printable(row.literal), Text(row.verdict, _STYLES[row.verdict]), _score(row), hits, _reason(row))
    console().print(table)
    if result.clustering:
        console().print(printable("\n".join(["", *dendrogram_lines(result.clustering), "", *_ties(result.clustering)])))


def tally(queue: Queue) -> str:
    counts = Counter(row.verdict for row in queue.open)
    parts = [f"{counts['suspect']:,} suspect", f"{counts['fits']:,} fit", f"{counts['unknown']:,} unknown"]
    if queue.settled:
        wrong = sum(row.verdict == "suspect" for row in queue.settled)
        parts.append(f"{len(queue.settled):,} settled" + f" ({wrong:,} as wrong, not yet applied)" * bool(wrong))
    return f"{len(queue.rows):,} literals: {', '.join(parts)}."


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
    return printable(row.reason + (f" → {row.better_synset}" if row.better_synset else ""))
