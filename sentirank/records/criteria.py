"""The names that criteria go by, in profiles and in JSON. An attribute goes by its own."""

ASPECT_PREFIX, TOPIC_PREFIX = "reviews.", "topic."
DISTANCE, RATING, ADDRESS, OPEN = "distance", "rating", "address", "open"


def aspect_criterion(aspect: str) -> str:
    return ASPECT_PREFIX + aspect


def topic_criterion(phrase: str) -> str:
    return TOPIC_PREFIX + phrase
