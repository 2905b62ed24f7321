"""Evidence where sentences have no vectors: those that hold the words, each on the side of its own opinions."""

import re
from collections import Counter, defaultdict

import numpy as np
from sqlalchemy import Connection

from sentirank.keeping.found import SIDE_OF, Found
from sentirank.records.polarity import combined
from sentirank.store import sentences
from sentirank.support.wording import Wording

_STEM_LENGTH = 5  # enough of a word to know it in the plural
_patterns = Wording("evidence")


def found_by_words(connection: Connection, scope: sentences.Scope, phrase: str, is_desirable: bool) -> Found:
    """Praise affirms what `is_desirable`, and denies what is not."""
    rows = sentences.holding(connection, scope, phrase)
    lacking = re.compile(_patterns["topics"]["lacking"] + re.escape(phrase.split()[0][:_STEM_LENGTH]), re.I)
    # In "lovely biryani, rude waiter", the opinion that counts is on the topic's usual aspect.
    aspects = Counter(row.aspect for row in rows if row.aspect)
    usual = min(aspects, key=lambda aspect: (-aspects[aspect], aspect), default=None)
    by_sentence = defaultdict(list)
    for row in rows:
        by_sentence[row.sentence_id].append(row)
    columns, strengths = [], []
    for sentence, opinions in by_sentence.items():
        counted = [row for row in opinions if row.aspect == usual] or opinions
        row = counted[0]
        praise = SIDE_OF.get(combined(each.polarity or "neutral" for each in counted), 0)
        side = -1 if lacking.search(row.text) else praise if is_desirable else -praise
        columns.append((sentence, row.id, row.item_id, row.month, row.votes, side))
        strengths.append(min(each.confidence or 0 for each in counted))
    return Found._make([*np.array(columns, np.int64).reshape(-1, len(Found._fields) - 1).T, np.array(strengths, float)])
