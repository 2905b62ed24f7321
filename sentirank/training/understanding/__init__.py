"""Training the model that understands lines."""
