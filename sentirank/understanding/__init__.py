"""From a line to its acts."""
