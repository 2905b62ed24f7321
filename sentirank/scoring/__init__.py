"""From tallies of votes to scores. Arrays in, arrays out."""
