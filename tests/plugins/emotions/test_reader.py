from sentirank_emotions import reader


def test_the_trained_reader():
    texts = [
        "That was disgusting.",
        "I was terrified.",
        "I love it, thank you!",
        "Wow, what a surprise!",
        "It is on the second floor.",
    ]
    assert [
        label in said
        for label, said in zip(["disgust", "fear", "joy", "surprise", "neutral"], reader.read(texts), strict=True)
    ] == [True] * 5
