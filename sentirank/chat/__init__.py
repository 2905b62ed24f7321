"""A conversation, free of any terminal: a line changes the wishes, and gets a reply as data."""
