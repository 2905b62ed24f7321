"""How the shipped review models are made, a stage at a time."""
