"""Training the head that gives each sentence, and each question, a vector of its meaning."""
