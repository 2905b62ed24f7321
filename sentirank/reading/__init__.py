"""Reading reviews: from a text to its sentences and their opinions."""
