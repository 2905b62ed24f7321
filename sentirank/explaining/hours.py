"""Opening hours as a person writes them: "Tue–Sat 12:00–15:00 and 18:00–22:30; closed Sun and Mon"."""

from itertools import groupby

from sentirank.records.hours import DAY, DAYS, Hours, Moment
from sentirank.support.wording import joined, say

_SHORTEST_RUN = 3  # days that are written as a range


def moment_in_words(moment: Moment) -> str:
    day = None if moment.day is None else say["hours"]["days"][moment.day]
    if moment.minute is None:
        return say("hours.on", day=day)
    return say("hours.on_at" if day else "hours.at", day=day, time=_clock(moment.minute))


def hours_in_words(hours: Hours) -> str:
    if not hours.openings:
        return hours.text
    days_by_times: dict[str, list[int]] = {}
    for day in range(len(DAYS)):
        days_by_times.setdefault(times_on(hours, day), []).append(day)
    closed = days_by_times.pop("", None)
    parts = [f"{_days(days)} {times}" for times, days in days_by_times.items()]
    if closed:
        parts.append(say("hours.closed", days=_days(closed)))
    return "; ".join(parts)


def times_on(hours: Hours, day: int) -> str:
    """Empty if it does not open that day."""
    return joined(
        say("hours.all_day") if closes - opens >= DAY else f"{_clock(opens)}–{_clock(closes)}"
        for opens, closes in hours.openings
        if opens // DAY == day
    )


def _clock(minutes: int) -> str:
    hour, minute = divmod(minutes % DAY, 60)
    return f"{hour:02}:{minute:02}"


def _days(days: list[int]) -> str:
    if len(days) == len(DAYS):
        return say("hours.daily")
    names = say["hours"]["short_days"]
    parts: list[str] = []
    for _, consecutive in groupby(days, key=lambda day: day - days.index(day)):
        run = [names[day] for day in consecutive]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return joined(parts)
