from labelled_rows import needs_parser


def test_the_brand_papers_example_sentence():
    needs_parser()
    from sentirank_clusters.syntax import GENERAL, get_cluster, parser, preprocess

    text = "I really like my overall experience with my Samsung S6, but it runs out of battery power in no time."
    replaced = preprocess(text, {"battery": ["battery power", "power"], GENERAL: ["product"]}, "Samsung S6")
    assert replaced == "I really like my overall experience with my #General, but it runs out of battery in no time."
    assert preprocess("the batery and scren", {"battery": [], "screen": []}) == "the battery and screen"
    doc = parser()(replaced)
    assert {"runs", "out"} <= set(get_cluster(doc, "battery", [GENERAL])) and "like" not in get_cluster(
        doc, "battery", [GENERAL]
    )
    assert "like" in get_cluster(doc, GENERAL, ["battery"])
