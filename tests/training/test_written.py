from sentirank.ingest.domains import find_domain
from sentirank.training.recipe.written import blocks_in


def test_every_label_names_an_aspect_and_no_check_is_trained_on():
    built_in = {name: find_domain(name).aspects for name in ("restaurants", "hotels", "phones")}
    training, checks = blocks_in("reviews") + blocks_in("reviews/drills"), blocks_in("checks")
    for block in training + checks:
        assert {aspect for row in block.rows for aspect in row.labels} <= set(block.aspects or built_in[block.domain])
    assert len({block.domain for block in training}) > 30 + len(built_in)
    trained_on, checked = (
        {row.text.casefold().rstrip(".") for b in blocks for row in b.rows} for blocks in (training, checks)
    )
    assert not trained_on & checked
