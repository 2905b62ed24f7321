"""Profiles by name: those a person saved, and those that ship with a domain."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.records.profile import Profile
from sentirank.support.documents import read_document, validated
from sentirank.support.errors import SentiRankError, StorageError, unknown, writing
from sentirank.support.home import home
from sentirank.support.wording import Wording

say = Wording("profiles")

ProfileLike = Profile | Mapping[str, Any] | str | Path


def load_profile(domain: Domain, given: ProfileLike | None) -> Profile:
    if given is None or isinstance(given, Profile):
        return given or Profile()
    if isinstance(given, Mapping):
        return validated(Profile, dict(given), say("profile.given"))
    named = available(domain)
    path = named.get(str(given).lower(), Path(given).expanduser())
    if not path.exists() and not path.suffix and path.name == str(given):
        raise unknown("profile", str(given), named)
    return validated(Profile, read_document(path), path)


def available(domain: Domain) -> dict[str, Path]:
    folders = [domain.folder / "profiles"] if domain.folder else []
    folders.append(_folder(domain))  # last, so that a person's own profile wins
    return {path.stem: path for folder in folders for path in folder.glob("*.json")}


def save_profile(domain: Domain, name: str, profile: Profile) -> Path:
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise SentiRankError(say("profile.bad_name", name=name))
    path = _folder(domain) / f"{name.lower()}.json"
    with writing(path, StorageError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(profile.to_json(), indent=1) + "\n", encoding="utf-8")
        return partial.replace(path)


def _folder(domain: Domain) -> Path:
    return home() / "profiles" / domain.name
