"""How one import treats what is already stored."""

from dataclasses import dataclass

from sentirank.records.identity import UNNAMED


@dataclass(frozen=True)
class Rules:
    source: str = UNNAMED
    currency: str | None = None
    replace: bool = False
    """What the source has stored, and the files lack, is removed."""
    dry_run: bool = False
    yes: bool = False
    """The file's word is taken where it clashes with what is stored."""
    match_names: bool = False
    """A name alone finds an item of another source."""
    catalogue_ids: bool = False
    """An id that the source does not know may be the catalogue's."""
    by_program: bool = False
    """`add_items` and `add_reviews`: None clears a value, and a review of an unknown item is an error."""
