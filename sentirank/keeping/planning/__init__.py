"""Comparing an import's files with its catalogue. Nothing here writes, so a clash or a dry run changes nothing."""
