"""Pick the best restaurant, hotel or phone for one person, from their wishes and the reviews."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sentirank.api.catalogue import Catalogue, open
    from sentirank.api.storing import backup, catalogues, create, import_files, remove
    from sentirank.chat.chat import Chat
    from sentirank.chat.reply import Reply
    from sentirank.electre.outranking import Linear, electre3
    from sentirank.explaining.explanation import Explanation
    from sentirank.explaining.results import Ranked, Ranking
    from sentirank.records.profile import Profile, Wish
    from sentirank.support.errors import SentiRankError

__all__ = [
    "Catalogue",
    "Chat",
    "Explanation",
    "Linear",
    "Profile",
    "Ranked",
    "Ranking",
    "Reply",
    "SentiRankError",
    "Wish",
    "backup",
    "catalogues",
    "create",
    "electre3",
    "import_files",
    "open",
    "remove",
]

# Each name is imported when it is first used, so that importing SentiRank loads nothing heavy.
_ELSEWHERE = {
    "Catalogue": "api.catalogue",
    "Chat": "chat.chat",
    "Explanation": "explaining.explanation",
    "Linear": "electre.outranking",
    "Profile": "records.profile",
    "Ranked": "explaining.results",
    "Ranking": "explaining.results",
    "Reply": "chat.reply",
    "SentiRankError": "support.errors",
    "Wish": "records.profile",
    "electre3": "electre.outranking",
    "open": "api.catalogue",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'sentirank' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"sentirank.{_ELSEWHERE.get(name, 'api.storing')}"), name)
        return value
