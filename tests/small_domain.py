"""The least that a domain.toml may say, for tests to add to."""

CLOTHING = 'name = "clothing"\n[aspects.fit]\ndescription = "size and fit"\nsynonyms = ["sizing"]\n'
