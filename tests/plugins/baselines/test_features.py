from sentirank_baselines.features import normalise


def test_the_papers_normalisation():
    text = "<b>Paid</b> $12.50 for 2 on 3/4/24 at 7:30pm, see http://a.example, @chef or a@b.example"
    assert [token for token in normalise(text) if "<" in token] == [
        "<MONEY>",
        "<NUMBER>",
        "<DATE>",
        "<TIME>",
        "<URL>",
        "<USER>",
        "<EMAIL>",
    ]
