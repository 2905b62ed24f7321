"""Altair charts as pictures, with no browser and no network."""

from typing import Any

from sentirank.support.errors import needs_extra

COLOURS = ("#0f766e", "#d97706", "#2563eb", "#be185d", "#64748b", "#7c3aed", "#4d7c0f")


def chart_svg(chart: Any) -> str:
    with needs_extra("report"):
        import vl_convert
    styled = chart.configure(font="sans-serif", background="transparent").configure_view(stroke=None)
    return str(vl_convert.vegalite_to_svg(styled.to_dict(validate=False), allowed_base_urls=[]))
