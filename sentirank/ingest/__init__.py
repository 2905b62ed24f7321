"""From users' files to items and reviews: datasets, columns, values and duplicates."""
