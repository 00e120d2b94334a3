"""`synclean cache`: what the cache holds, and emptying it."""

import time

import click

from synclean_client.terminal import printable


@click.command()
@click.option("--clear", is_flag=True, help="Remove every entry that is not in use.")
def cache(clear: bool) -> None:
    """Show or empty the cache of indexes and prepared wordnets.

    When it grows past SYNCLEAN_CACHE_GB gigabytes (10 by default), the least recently used entries go. Whatever is
    removed is built again when it is needed.
    """
    from synclean.io.cache_entries import cache_root, entries, is_in_use, shrink, size_limit

    limit = size_limit()
    if clear:
        removed = shrink(0)
        click.echo(f"Removed {_count(len(removed))}, {_size(sum(entry.size for entry in removed))}.")
    listed = entries()
    total = _size(sum(entry.size for entry in listed))
    click.echo(printable(f"{cache_root()}: {_count(len(listed))}, {total} of at most {_size(limit)}."))
    for entry in reversed(listed):
        used = time.strftime("used %Y-%m-%d %H:%M", time.localtime(entry.last_used)) if entry.last_used else ""
        state = ", ".join(filter(None, [used, "in use" if is_in_use(entry.folder) else ""])) or "left over"
        click.echo(printable(f"  {entry.kind + '/' + entry.folder.name:<32} {_size(entry.size):>9}  {state}"))


def _count(entries: int) -> str:
    return "1 entry" if entries == 1 else f"{entries:,} entries"


def _size(size: int) -> str:
    from rich.filesize import decimal

    return decimal(size)
