from sentirank_lexicon.corpus import Corpus, distinct


def test_pairs_keep_negation_and_stay_in_their_clause():
    teaching = ["The screen is very bright.", "The keyboard is so loud.", "The fan was really cheap."] * 3
    corpus = Corpus(
        [teaching, ["The screen is not bright, cheap keyboard.", "The fan of the thing is far away and loud."]]
    )
    assert corpus.pairs[-2:] == [[("screen", "not bright"), ("keyboard", "cheap")], []]


def test_near_duplicates_are_removed():
    essay = "The screen is bright and the battery lasts all day although the speaker is rather quiet for films"
    assert distinct([essay, "Slow and heavy.", essay.upper() + " for", "The screen is dim."]) == [0, 1, 3]
