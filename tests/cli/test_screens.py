import pytest

from helpers import make

LINES = {
    "restaurants": ["cheap, service matters most", "vegan with a terrace under 12", "tell me about the first one"],
    "hotels": ["4 stars with a pool, a gym and parking under 90, must be clean", "start over", "compare 1 and 2"],
    "phones": [
        "camera over battery, at least 128 GB",
        "what do people say about it?",
        "why?",
        "anything else?",
        "help",
    ],
}


@pytest.mark.parametrize("name", LINES)
def test_every_answer_fits_24_rows_of_80_columns(sample, cli, name):
    for answer in cli("chat", name, typed="\n".join(LINES[name])).split("\n\n> "):
        rows = answer.splitlines()
        assert len(rows) < 24 and max(map(len, rows)) <= 80, answer


def test_a_runner_up_takes_one_line_however_long_its_name(cli):
    make([{"id": n, "name": f"{n} " + "Very Long Name " * 9, "price": 10 + n} for n in range(5)], domain="hotels")
    runners_up = cli("chat", "town", typed="\n").split("\n\n")[-1].splitlines()
    assert [row[:4] for row in runners_up] == [" 2. ", " 3. ", " 4. ", " 5. "] and "price 14" in runners_up[-1]
