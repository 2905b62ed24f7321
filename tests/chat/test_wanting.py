from helpers import ids


def test_not_that_one_speaks_of_the_leader_so_far_and_is_refused_before_there_is_one(town):
    assert ids(town.rank(["Thai", "not that one"])) == ["b"]
    refused = town.rank("not that one")
    assert (refused.considered, refused.not_understood) == (3, ["not that one"])


def test_top_two_lists_two(town):
    ranking = town.rank("top 2")
    assert (len(ranking), ranking.considered, ranking.not_understood) == (2, 3, [])


def test_a_question_is_refused_with_the_cause(town):
    ranking = town.rank("why?")
    assert ranking.not_understood == ["why?"] and "needs a chat" in ranking.notes[0]
