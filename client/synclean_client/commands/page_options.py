"""The option of the review pages."""

from collections.abc import Callable
from typing import Any

import click


def page_items_option(default: int, items: str) -> Callable[[Any], Any]:
    return click.option(
        "--page-items",
        type=click.IntRange(min=1),
        default=default,
        show_default=True,
        metavar="N",
        help=f"The most {items} that a review page (--out FILE.html) holds.",
    )
