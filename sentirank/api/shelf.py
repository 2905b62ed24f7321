"""A domain's saved profiles, as a chat is given them."""

from sentirank.api.profiles import available, load_profile, save_profile
from sentirank.domain.domain import Domain
from sentirank.records.profile import Profile


class SavedProfiles:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def names(self) -> list[str]:
        return sorted(available(self._domain))

    def load(self, name: str) -> Profile:
        return load_profile(self._domain, available(self._domain)[name])

    def save(self, name: str, profile: Profile) -> None:
        save_profile(self._domain, name, profile)
