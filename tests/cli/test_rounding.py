def test_a_score_that_ends_in_a_half_goes_up_in_every_place(sample, cli):
    hotels = sample("hotels")
    halves = (
        (item, name, each.score)
        for item in hotels.scores()
        for name, each in item.aspects.items()
        if each.score and each.score % 2 == 0.5 and not hotels.domain.aspects[name].overall
    )
    item, aspect, score = next(halves)  # `round` would take it down
    up, down = str(int(score) + 1), str(int(score))
    chat = hotels.chat(candidates=[item.id, next(each.id for each in hotels.scores() if each.id != item.id)])
    told = chat.do({"act": "quotes", "item": item.id, "about": f"reviews.{aspect}"}).text
    assert f"{up} of 100" in told and f"{down} of 100" not in told
    assert f"{aspect} ({up}, " in chat.do({"act": "ask", "item": item.id}).text
    differences = chat.do({"act": "compare", "first": item.id}).comparison.differences
    assert next(each.first for each in differences if each.criterion == f"reviews.{aspect}") == up
    assert f"{up} ({item.aspects[aspect].mentions})" in cli("scores", "hotels")
