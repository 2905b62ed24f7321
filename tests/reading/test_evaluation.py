import json

from labelled_rows import labelled


def test_evaluate_counts_as_the_benchmarks_do(cli):
    rows = [
        {"text": "The food was good.", "labels": {"food": "positive"}},
        {"text": "The staff and the food were bad.", "labels": {"service": "positive"}},
        {"text": "It was bad, like the decor.", "labels": {"price": "negative"}, "unjudged": ["ambience"]},
    ]
    (result,) = json.loads(
        cli("evaluate", "restaurants", labelled(rows=rows), "--analyser", "affect", "--format", "json")
    )
    # Two of three said are gold, two of three gold are said, and the second row's polarity is wrong.
    assert (result["detection_f1"], result["polarity_accuracy"], result["confusion"]["positive"]["negative"]) == (
        66.67,
        66.67,
        1,
    )
