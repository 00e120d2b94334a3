"""The typed Python client of the synclean service, and the `synclean` command."""

from typing import TYPE_CHECKING, Any

from synclean.checking.settings import CheckSettings
from synclean.concordance.model import Line
from synclean.errors import InputError, SyncleanError
from synclean.grouping.settings import GroupSettings
from synclean.wordnet.model import Relation, Synset

if TYPE_CHECKING:
    from synclean_client.client import Client

__all__ = ["CheckSettings", "Client", "GroupSettings", "InputError", "Line", "Relation", "SyncleanError", "Synset"]


def __getattr__(name: str) -> Any:
    if name == "Client":  # on first use, so that commands which need no server do not load gRPC
        from synclean_client.client import Client

        return Client
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
