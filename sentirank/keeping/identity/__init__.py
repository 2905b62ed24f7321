"""Which stored item, and which stored review, a row of a file is. Nothing here touches the database."""
