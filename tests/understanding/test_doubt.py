from sentirank.understanding.acts import Limit, Unsure, Want
from sentirank.understanding.doubt import decided

UNDER, OVER = Limit("price", high=120), Limit("price", low=120)
FIRM, SOFT = Want("cuisine", ("thai",)), Want("cuisine", ("thai",), soft=True)


def acts_for(role):
    return [{"max": UNDER, "min": OVER, "want": FIRM, "prefer": SOFT}[role]]


def test_opposite_roles_in_doubt_are_asked_about_likeliest_first():
    assert decided("120", {"max": 0.45, "min": 0.55}, acts_for) == [Unsure("120", (OVER, UNDER))]


def test_roles_that_differ_only_in_degree_are_not():
    assert decided("thai", {"want": 0.52, "prefer": 0.48}, acts_for) == [FIRM]


def test_what_may_be_chatter_is_only_offered():
    assert decided("thai", {"want": 0.5, "none": 0.5}, acts_for) == [Unsure("thai", (FIRM,))]
    assert decided("thai", {"want": 0.05, "none": 0.95}, acts_for) == []
