"""The export layouts that people have, a module for each service."""

from typing import TYPE_CHECKING

from sentirank.plugin import hookimpl

if TYPE_CHECKING:
    from sentirank.plugin import Layout


@hookimpl
def sentirank_layouts() -> "dict[str, Layout]":
    from sentirank_layouts import amazon, google, map_scrapers, open_data, travel, yelp

    modules = (yelp, google, map_scrapers, amazon, travel, open_data)
    return {name: layout for module in modules for name, layout in module.LAYOUTS.items()}
