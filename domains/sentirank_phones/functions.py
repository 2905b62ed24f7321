"""Shops put a phone's facts in its title: "Pixel 3a, 64GB, 5.6" screen, Unlocked"."""

import math
import re
from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]

# Makers all of whose phones run Android, and others, of whom only some lines do.
_ANDROID_BRANDS = (
    "google|pixel|xiaomi|redmi|poco|oneplus|oppo|vivo|realme|iqoo|infinix|tecno|meizu|fairphone|nothing(?= phone)"
)
_BRANDS = (
    f"{_ANDROID_BRANDS}|apple|iphone|samsung|galaxy|motorola|moto|sony|asus|huawei|honor|lg|nokia|htc|zte|lenovo|"
    "alcatel|blackberry|tcl|itel|micromax|lava"
)
_ANDROID_LINES = r"galaxy|xperia|zenfone|rog phone|nexus|droid|\bmoto [egxz]|huawei (?:p\d|mate|y\d)"
_SYSTEMS = {
    "ios": r"iphone|\bios\b",
    "windows": r"lumia|windows",
    "android": rf"android|\b(?:{_ANDROID_BRANDS})\b|{_ANDROID_LINES}",
}
_SMARTPHONE_STORAGE = r"(?<![\d.])(?:8|16|32|64|128|256|512) ?gb"  # more than any feature phone has
_FEATURES = r"5g|nfc|wireless charging|water ?(?:resistant|proof)|ip6[78]|dual[ -]sim|esim|unlocked|renewed|refurbished"
_SIZE = r"(?<![\w.])(?<!up to )(?<!upto )(?<!ram )(?<!ram: )(\d{1,4}) ?(gb|tb)\b(?! ?(?:of )?(?:ram|micro|sd))"
_SPECIFICATIONS = re.compile(r"(?i)descr|spec|detail|feature|highlight|\bram\b")
_LONGEST_LIST = 600  # characters; a longer text may speak of other phones
_INCHES, _MILLIAMPERE_HOURS = (0.5, 25), (100, 40_000)  # the first allows for centimetres
_UNREADABLE = "out of range"
_NETWORK_COLUMN = re.compile(r"(?i)technology|network")


def _title(row: Row) -> str:
    return str(row.get("name") or "").lower()


def _specified(pattern: str, row: Row) -> str | None:
    """What the title says or, if it is silent, the one thing that the shop's short list of specifications does."""
    if found := re.search(pattern, _title(row)):
        return found[1]
    lists = (str(cell).lower() for column, cell in row.items() if _SPECIFICATIONS.search(column))
    values = {value for text in lists if len(text) <= _LONGEST_LIST for value in re.findall(pattern, text)}
    return values.pop() if len(values) == 1 else None


def _within(cell: Any, bounds: tuple[float, float]) -> Any:
    """A bare number that no phone has is a score, or a slip."""
    least, most = bounds
    return _UNREADABLE if re.fullmatch(r"\d+(?:\.\d\d?)?", str(cell)) and not least <= float(cell) <= most else cell


def _sizes(text: str) -> list[int]:
    """In GB, leaving out working memory and cards."""
    return [int(size) * (1024 if unit == "tb" else 1) for size, unit in re.findall(_SIZE, text)]


def storage(cell: Any, row: Row) -> Any:
    """Of two sizes, the smaller is working memory. Of several versions, the first is the one that is priced."""
    if cell is None:
        return max(_sizes(_title(row)), default=None) or _specified(r"(?<![\d.])(\d+ ?[gtm]b) rom", row)
    text = str(cell).lower()
    if "ram" in text:
        return next(iter(_sizes(text.replace("ram ", "ram, ") if re.search(r"[gm]b ram", text) else text)), "")
    return cell


def screen_size(cell: Any, row: Row) -> Any:
    return (
        _specified(r"""(?<![\w.])([1-7](?:\.\d+)?) ?(?:"|”|''|-?inch)""", row)
        if cell is None
        else _within(cell, _INCHES)
    )


def battery_capacity(cell: Any, row: Row) -> Any:
    return (
        _specified(r"(?<![\d,])(\d,?\d{2,3}|1\d,?\d{3}) ?mah", row)
        if cell is None
        else _within(cell, _MILLIAMPERE_HOURS)
    )


def brand(cell: Any, row: Row) -> Any:
    found = re.search(rf"\b(?:{_BRANDS})\b", _title(row))
    return found[0] if cell is None and found else cell


def operating_system(cell: Any, row: Row) -> Any:
    """Without its version: "Android 11, upgradable to Android 12" is Android."""
    if cell is not None:
        return next((name for name in _SYSTEMS if re.search(rf"\b{name}", str(cell).lower())), cell)
    title = f"{row.get('brand') or ''} {_title(row)}".lower()
    if named := next((name for name, signs in _SYSTEMS.items() if re.search(signs, title)), None):
        return named
    return "android" if "motorola" in title and re.search(_SMARTPHONE_STORAGE, title) else None


def features(cell: Any, row: Row) -> Any:
    if cell is not None:
        return cell
    networks = " ".join(str(value).lower() for column, value in row.items() if _NETWORK_COLUMN.search(column))
    return re.findall(rf"\b(?:{_FEATURES})\b", _title(row)) + re.findall(r"\b5g\b", networks) or None


def doublings(size: Any, wish: Any) -> float | None:
    """Going from 64 to 128 GB is worth as much as going from 256 to 512."""
    return round(math.log2(size), 2) if isinstance(size, float | int) and size > 0 else None
