"""The report's section on trends."""

from collections import Counter
from html import escape

from sentirank import plugin
from sentirank.plugin import SentiRankError, Snapshot
from sentirank_trends import changes
from sentirank_trends.series import aspect_label, over_time

say = plugin.Wording("sentences", __package__)

MOST_GROUPS = 5
FEWEST_OPINIONS = 5  # behind a point
FEWEST_YEARS = 3  # with fewer, the chart is by quarter
MOST_CHANGES = 6


def section(snapshot: Snapshot) -> str:
    with plugin.needs_extra("report"):
        import altair as alt
    attributes = snapshot.domain.attributes
    kinds = (n for n, a in attributes.items() if a.kind == "categorical" and not a.tags and snapshot.facts.records(n))
    by = "brand" if snapshot.facts.records("brand") else next(kinds, "all")
    points, undated = over_time(snapshot, by, "year")
    if len({point.interval for point in points}) < FEWEST_YEARS:
        points, _ = over_time(snapshot, by, "quarter")
    sizes = Counter[str]()
    for point in points:
        sizes[point.group] += point.count
    largest = [group for group, _ in sizes.most_common(MOST_GROUPS)]
    points = [point for point in points if point.group in largest and point.count >= FEWEST_OPINIONS]
    intervals = sorted({point.interval for point in points})
    if len(intervals) < 2:
        raise SentiRankError(say("report.too_few"))
    colours = alt.Scale(domain=largest, range=list(plugin.COLOURS))
    reach = max(abs(point.mean) for point in points)
    figures = []
    for aspect in snapshot.domain.aspects:
        values = [point._asdict() for point in points if point.aspect == aspect]
        if len(values) > len({value["group"] for value in values}):  # some group has a line, not just a dot
            title = say("report.chart", aspect=aspect_label(snapshot.domain, aspect))
            chart = alt.Chart(alt.Data(values=values), title=title, width=240, height=110).mark_line(point=True)
            chart = chart.encode(
                x=alt.X(
                    "interval:O",
                    title=None,
                    scale=alt.Scale(domain=intervals),
                    axis=alt.Axis(labelAngle=0, labelOverlap=True),
                ),
                y=alt.Y("mean:Q", title=None, scale=alt.Scale(domain=[-reach, reach]), axis=alt.Axis(tickCount=4)),
                color=alt.Color("group:N", scale=colours, legend=None),
            )
            figures.append(f'<figure role="img" aria-label="{escape(title)}">{plugin.chart_svg(chart)}</figure>')
    key = " ".join(
        f'<span class="key"><b aria-hidden="true" style="color:{colour}">●</b> {escape(group)}</span>'
        for group, colour in zip(largest, plugin.COLOURS, strict=False)
    )
    opening = say("report.opening", fewest=FEWEST_OPINIONS)
    left_out = say("report.undated", count=undated) if undated else ""
    return f'<p>{opening} {left_out}</p><p>{key}</p><div class="grid">{"".join(figures)}</div>{_changes(snapshot, by)}'


def _changes(snapshot: Snapshot, by: str) -> str:
    largest_first = sorted(changes.in_groups(snapshot, by), key=lambda change: -abs(change.after - change.before))
    if not largest_first:
        return f"<p>{say('report.no_change')}</p>"
    listed = "".join(_list_item(snapshot, change) for change in largest_first[:MOST_CHANGES])
    return f"<h3>{say('report.changes')}</h3><ul>{listed}</ul>"


def _list_item(snapshot: Snapshot, change: changes.Change) -> str:
    quote = f"<blockquote>{escape(change.quotes[0])}</blockquote>" if change.quotes else ""
    return f"<li>{escape(change.sentence(snapshot.domain))}{quote}</li>"
