"""Which of a file's columns is which, where their headings alone do not settle it."""
