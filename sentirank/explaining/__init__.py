"""From a ranking's data to words: reasons, notes, comparisons and sureness."""
