"""The model that reads what a person types: which words are mentions, in what role, and what the line does."""
