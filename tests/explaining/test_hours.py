import pytest

from helpers import make
from sentirank.explaining.hours import hours_in_words


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("Mo-Su 09:00-17:00", "daily 09:00–17:00"),
        (
            "Mon 8am-10pm; Tue 8am-10pm; Wed 8am-10pm; Sat 6pm-1am",
            "Mon–Wed 08:00–22:00; Sat 18:00–01:00; closed Thu, Fri and Sun",
        ),
        ("Tue-Sun 12:00-15:00, 18:00-22:30", "Tue–Sun 12:00–15:00 and 18:00–22:30; closed Mon"),
        ("24/7", "daily all day"),
    ],
)
def test_hours_read_as_a_person_writes_them(given, written):
    assert hours_in_words(make([{"id": "a", "hours": given}]).find("a").hours) == written
