"""The report's section on trends."""

from collections import Counter
from html import escape

from sentirank import plugin
from sentirank.plugin import SentiRankError, Snapshot
from sentirank_trends import changes
from sentirank_trends.series import over_time

MOST_GROUPS, FEWEST_OPINIONS, MOST_CHANGES = 5, 5, 6


def section(snapshot: Snapshot) -> str:
    with plugin.needs_extra("report"):
        import altair as alt
    attributes = snapshot.domain.attributes
    kinds = (n for n, a in attributes.items() if a.kind == "categorical" and not a.tags and snapshot.facts.records(n))
    by = "brand" if snapshot.facts.records("brand") else next(kinds, "all")
    points, undated = over_time(snapshot, by, "year")
    if len({point.interval for point in points}) < 3:
        points = over_time(snapshot, by, "quarter")[0]
    sizes = Counter[str]()
    for point in points:
        sizes[point.group] += point.count
    largest = [group for group, _ in sizes.most_common(MOST_GROUPS)]
    points = [point for point in points if point.group in largest and point.count >= FEWEST_OPINIONS]
    intervals = sorted({point.interval for point in points})
    if len(intervals) < 2:
        raise SentiRankError("Too few reviews have dates.")
    colours = alt.Scale(domain=largest, range=list(plugin.COLOURS))
    reach = max(abs(point.mean) for point in points)
    figures = []
    for aspect in snapshot.domain.aspects:
        if values := [point._asdict() for point in points if point.aspect == aspect]:
            chart = alt.Chart(alt.Data(values=values), title=aspect, width=240, height=110).mark_line(point=True)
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
            figures.append(f"<figure>{plugin.chart_svg(chart)}</figure>")
    key = " ".join(
        f'<span class="key"><b style="color:{colour}">●</b> {escape(group)}</span>'
        for group, colour in zip(largest, plugin.COLOURS, strict=False)
    )
    found = sorted(changes.in_groups(snapshot, by), key=lambda change: -abs(change.after - change.before))[
        :MOST_CHANGES
    ]
    listed = "".join(
        f"<li>{escape(c.sentence())}{''.join(f'<blockquote>{escape(q)}</blockquote>' for q in c.quotes[:1])}</li>"
        for c in found
    )
    return (
        f"<p>Mean polarity, weighted by helpfulness, where there are {FEWEST_OPINIONS} opinions or more. "
        f"{f'{undated:,} reviews have no date.' if undated else ''}</p><p>{key}</p>"
        f'<div class="grid">{"".join(figures)}</div>'
        + (f"<h3>Changes beyond noise</h3><ul>{listed}</ul>" if found else "<p>No change is beyond noise.</p>")
    )
