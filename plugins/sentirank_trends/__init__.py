"""Opinion over time: a command, a warning and a chart."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from typer import Argument, Option

import sentirank
from sentirank import plugin

say = plugin.Wording("sentences", __package__)

CHAT_FALSE_ALARMS = 0.01  # stricter than the command's, since a leader has many aspects
WATCHED_LEADERS = 3


def trends(
    catalogue: Annotated[str, Argument()],
    by: Annotated[
        str | None, Option(metavar="ATTRIBUTE", help="An attribute, item or all. By default brand, else item.")
    ] = None,
    every: Annotated[str, Option(metavar="month|quarter|year|Nd")] = "year",
    changes: Annotated[bool, Option("--changes", help="As JSON or CSV, list the changes instead.")] = False,
    format: Literal["table", "json", "csv"] = "table",
) -> None:
    """Mean and variance of opinion over time, and the changes that are large and beyond noise."""
    from sentirank_trends import changes as detection
    from sentirank_trends.series import Point, over_time
    from sentirank_trends.sparklines import print_sparklines

    snapshot = sentirank.open(catalogue).snapshot()
    points, undated = over_time(snapshot, by, every)
    remarks = []
    if snapshot.fictional:
        remarks.append(say("command.fictional"))
    if undated:
        remarks.append(say("command.undated", count=undated))
    plugin.print_lines(remarks, stderr=format != "table")
    if format == "table":
        print_sparklines(points)
        for change in detection.in_groups(snapshot, by):
            plugin.print_lines(["", *change.lines(snapshot.domain)])
        return
    rows = [each._asdict() for each in (detection.in_groups(snapshot, by) if changes else points)]
    if format == "json":
        plugin.print_json(rows)
    else:
        plugin.print_csv((detection.Change if changes else Point)._fields, (list(row.values()) for row in rows))


@plugin.hookimpl
def sentirank_commands() -> dict[str, Any]:
    return {"trends": trends}


@plugin.hookimpl
def sentirank_notices(catalogue: Any, ranking: Any, item: str | None) -> Iterator[str]:
    from sentirank_trends.changes import Change, of_item

    snapshot = catalogue.snapshot()

    def changes(key: str) -> list[Change]:
        return of_item(snapshot, key, CHAT_FALSE_ALARMS) if key in snapshot.position else []

    if item:
        for change in changes(item):
            yield change.sentence(snapshot.domain, "change.worse" if change.fell else "change.better")
        return
    profile = ranking.profile
    if not profile.social or profile.recent_months:
        return
    for leader in ranking.ranking[:WATCHED_LEADERS]:
        falls = [each for each in changes(leader.id) if each.fell and profile.weights.get(f"reviews.{each.aspect}", 1)]
        if falls:
            yield falls[0].sentence(snapshot.domain, "change.worsening")


@plugin.hookimpl
def sentirank_report_sections() -> dict[str, Any]:
    def section(catalogue: Any, ranking: Any) -> str:
        from sentirank_trends.chart import section

        return section(catalogue.snapshot())

    return {say("report.title"): section}
