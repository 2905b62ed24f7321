"""Lines that are not wishes: questions, choices, undo and the like. Their patterns are in the prompts."""

import re

from sentirank.chat import answers, introduction, references, summary
from sentirank.chat.conversation import Conversation
from sentirank.chat.editor import MORE
from sentirank.chat.questions import PAGE
from sentirank.chat.state import Wants
from sentirank.chat.vocabulary import Vocabulary
from sentirank.explaining.graph import outranking_graph
from sentirank.explaining.sureness import reviews_changed, shift_lines, sureness, sureness_lines
from sentirank.ranking.checking import checked
from sentirank.records.criteria import ASPECT_PREFIX, TOPIC_PREFIX
from sentirank.records.item import value_to_json
from sentirank.records.profile import Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, prompts, say

Lines = list[str] | None
"""What to say; None if the line only looked like this command."""


class Commands:
    def __init__(self, talk: Conversation) -> None:
        self._talk, self._state, self._turn, self._snapshot = (talk, talk.state, talk.turn, talk.snapshot)

    def run(self, command: str, given: dict[str, str]) -> bool:
        lines: Lines = getattr(self, command)(**given)
        self._turn.said += lines or []
        return lines is not None

    def reset(self) -> Lines:
        state = self._state
        state.wants, state.shown, state.focus, state.asked, state.offset = Wants(), [], None, [], 0
        self._turn.show = True
        return [say("chat.reset")]

    def undo(self) -> Lines:
        if not self._state.history:
            return [say("chat.nothing_to_undo")]
        self._state.wants, self._turn.undone = self._state.history.pop(), True
        return [say("chat.undone"), *(self.me() or [])]

    def quit(self) -> Lines:
        self._turn.done = True
        return [say("chat.bye")]

    def help(self) -> Lines:
        return introduction.help_lines(self._snapshot)

    def thanks(self) -> Lines:
        return [say("chat.thanks")]

    def show(self) -> Lines:
        self._state.offset, self._turn.show = 0, True
        return []

    def more(self) -> Lines:
        if not self._state.shown:
            return self.show()
        if self._state.offset + PAGE >= self._talk.ranking().considered:
            return [say("chat.no_more")]
        self._state.offset += PAGE
        self._turn.show = self._turn.paging = True
        return []

    def me(self) -> Lines:
        parts = summary.everything(self._snapshot, self._state.wants)
        lines = [say("chat.me", parts="; ".join(parts)) if parts else say("chat.me_nothing")]
        for person, profile in self._state.group.items():
            wants = Wants(profile=checked(self._snapshot.domain, profile))
            lines.append(say("chat.detail", label=person, value="; ".join(summary.everything(self._snapshot, wants))))
        return lines

    def sure(self) -> Lines:
        return (
            sureness_lines(sureness(self._talk.ranking().standings))
            if self._talk.ranking().considered
            else [say("chat.none")]
        )

    def without_reviews(self) -> Lines:
        return (
            shift_lines(reviews_changed(self._talk.ranking().standings))
            if self._talk.ranking().shown
            else [say("chat.none")]
        )

    def ignore_reviews(self) -> Lines:
        return self._set_social(False)

    def use_reviews(self) -> Lines:
        return self._set_social(True)

    def graph(self) -> Lines:
        return outranking_graph(self._talk.ranking().standings).to_text().split("\n")

    def save(self, name: str | None = None) -> Lines:
        if (
            name
            and (Vocabulary.of(self._snapshot).tokens(name)[0].is_any("name", "filler") or name.count(" ") > 2)
            and "as" not in self._turn.line.split()
        ):
            return None  # "save money", "remember I am vegan"
        if not (shelf := self._talk.host.shelf) or not name:
            return [say("chat.save_how" if shelf else "chat.no_saving")]
        name = name.replace(" ", "-")
        shelf.save(name, self._state.wants.profile)
        return [say("chat.saved", name=name)]

    def load(self, name: str) -> Lines:
        if not (shelf := self._talk.host.shelf):
            return [say("chat.no_saving")]
        domain, name = self._snapshot.domain, name.replace(" ", "-")
        if name not in (known := shelf.names()):
            return [say("chat.no_profile", name=name, names=joined(sorted(known)) or say("words.none"))]
        self._state.wants, self._turn.show = (Wants(profile=checked(domain, shelf.load(name))), True)
        return [say("chat.loaded", name=name), *(self.me() or [])]

    def compare(self, item: str = "first", other: str = "second") -> Lines:
        first, second = self._find(item), self._find(other)
        if not first and not second and self._wishes_in(f"{item} {other}"):
            return None
        return answers.comparison(self._talk.ranking(), first or self._require(item), second or self._require(other))

    def why(self, item: str = "it") -> Lines:
        return answers.why(self._talk.ranking(), self._require(item), list(self._state.group.values()))

    def why_not(self, item: str) -> Lines:
        # "Why not Thai?" is a suggestion, unless something is called just that.
        return (
            None
            if self._wishes_in(item) and not self._find(item, loosely=False) and self._all_known(item)
            else self.why(item)
        )

    def bad(self, item: str = "it") -> Lines:
        return self._opinions(item, ("negative",))

    def good(self, item: str = "it") -> Lines:
        return self._opinions(item, ("positive",)) if self._state.shown else None

    def quotes(self, about: str = "it") -> Lines:
        return self._opinions(about, ("positive", "negative"))

    def not_that(self, item: str = "it") -> Lines:
        if not (key := self._find(item, loosely=not self._all_known(item))) or (
            self._all_known(item) and self._wishes_in(item)
        ):
            return None
        self._state.wants.profile.exclude = [*self._state.wants.profile.exclude[-999:], key]
        self._turn.understood.append(say("wish.exclude", name=self._talk.name(key)))
        return []

    def like(self, item: str, rest: str = "") -> Lines:
        if not (key := self._find(item, loosely=not self._all_known(item))):
            return None
        profile, attributes = (self._state.wants.profile, self._snapshot.items[self._snapshot.position[key]].attributes)
        for name, attribute in self._snapshot.domain.attributes.items():
            if attribute.kind == "categorical" and not attribute.tags and name in attributes:
                if not profile.wishes.get(name, Wish()).must:
                    refused = profile.wishes.get(name, Wish()).not_
                    profile.wishes[name], profile.weights[name] = (
                        Wish.model_validate({"any": value_to_json(attributes[name])[:200], "not": refused}),
                        MORE,
                    )
                break
        profile.exclude = [*profile.exclude[-999:], key]
        self._turn.understood.append(say("wish.like", name=self._talk.name(key)))
        self._talk.listen(rest, key)
        return []

    def choose(self, item: str) -> Lines:
        """A bare name or number. Words that are also a wish ("Thai", "best") stay a wish."""
        key = references.by_position(item, self._state.shown, self._state.offset, self._state.focus)
        if not key and not self._all_known(item):
            key = references.by_name(self._snapshot, item, self._state.shown, loosely=False)
        return self._details(key) if key else None

    def details(self, item: str = "it") -> Lines:
        key = self._find(item, loosely=not self._all_known(item)) if self._state.shown or item != "it" else None
        return self._details(key) if key and not (self._all_known(item) and self._wishes_in(item)) else None

    def _details(self, key: str) -> list[str]:
        self._state.focus, ranking = key, self._talk.ranking()
        noticed = self._talk.host.notices(ranking, key)
        return [
            *answers.details(self._snapshot, ranking.profile, key),
            *(f"  {line}" for line in noticed),
        ]

    def _opinions(self, text: str, sides: tuple[str, ...]) -> list[str]:
        """`text` is an item, something about the item in focus, or "the service at <item>"."""
        patterns, about = prompts("phrases")["references"], None
        split = re.fullmatch(patterns["at"], text)
        if not (key := self._find(text, loosely=False)):
            if split and (key := self._find(split["item"])):
                about = split["topic"]
            elif self._all_known(text) or not (key := self._find(text)):
                key, about = (self._require(split["item"] if split and not self._all_known(text) else "it"), text)
        self._state.focus = key
        criterion = about and self._criterion(re.sub(patterns["article"], "", about))
        return answers.opinions(self._snapshot, self._state.wants.profile, key, criterion, sides)

    def _criterion(self, text: str) -> str:
        tokens = Vocabulary.of(self._snapshot).tokens(text)
        names = [name for token in tokens for name in (*token.meanings.get("name", ()), token.meanings.get("cue", ""))]
        aspects = [name for name in names if name.startswith(ASPECT_PREFIX)]
        return aspects[0] if aspects and len(tokens) == 1 else TOPIC_PREFIX + text

    def _set_social(self, social: bool) -> Lines:
        self._state.wants.profile.social, self._turn.show = social, True
        self._turn.understood.append(say("wish.reviews" if social else "wish.no_reviews"))
        return []

    def _find(self, text: str, loosely: bool = True) -> str | None:
        state = self._state
        shown = state.shown or [item.id for item in self._talk.ranking().shown]
        return references.by_position(text, shown, state.offset, state.focus) or references.by_name(
            self._snapshot, text, shown, loosely
        )

    def _require(self, text: str) -> str:
        if not (key := self._find(text)):
            raise SentiRankError(say("chat.no_item", text=text))
        self._state.focus = key
        return key

    def _all_known(self, text: str) -> bool:
        return all(token.meanings for token in Vocabulary.of(self._snapshot).tokens(text))

    def _wishes_in(self, text: str) -> bool:
        return any(
            token.is_any("value", "term", "name", "cue") and "weak" not in token
            for token in Vocabulary.of(self._snapshot).tokens(text)
        )
