"""What the model says of a line. The README beside the training lines gives each label's meaning."""

KINDS = (
    "value", "term", "name", "cue", "amount", "time", "place", "item", "topic", "period", "count", "party", "label",
)  # fmt: skip
ROLES = (
    "none", "want", "prefer", "also", "refuse", "drop", "max", "min", "about", "exact", "near", "most", "up", "down",
    "ignore", "must", "better", "more", "less", "big", "small", "of", "asked", "choose", "like",
)  # fmt: skip
PRICE_LEVELS = ("very cheap", "cheap", "moderate", "expensive", "very expensive")
OTHER = "other"
COMMON_MEANINGS = (OTHER, "price", "distance", "rating", "hours", "address", "link", "contact", "area", *PRICE_LEVELS)
"""What a mention may mean in any domain. Context settles these: "how much", "where", "skint"."""
INTENTS = (
    "ask", "which", "details", "why", "compare", "sure", "pros", "cons", "quotes", "choose", "more", "show", "yes",
    "no", "any", "first", "second", "undo", "reset", "me", "help", "graph", "save", "load", "deaf", "heed", "whatif",
    "hello", "thanks", "quit", "foreign",
)  # fmt: skip
"""What a line does as a whole. It may do several of these, or none."""
EDGES = OUTSIDE, BEGINS, CONTINUES = range(3)

HEADS = {"edge": EDGES, "kind": KINDS, "role": ROLES, "meaning": COMMON_MEANINGS, "intent": INTENTS}
"""The model's outputs for each token, side by side in this order."""

HINTED_KINDS = ("value", "term", "name", "cue", "item")
NO_HINT, PHRASE_HINT, _FIRST_KIND_HINT = range(3)
HINT_COUNT = _FIRST_KIND_HINT + 2 * len(HINTED_KINDS)


def hints_for(kind: str, length: int) -> list[int]:
    """What the model is told of the words of a phrase that the vocabulary lists as this kind."""
    first = _FIRST_KIND_HINT + 2 * HINTED_KINDS.index(kind)
    return [first, *[first + 1] * (length - 1)]
