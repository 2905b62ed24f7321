"""ELECTRE-III. Arrays in, arrays out."""
