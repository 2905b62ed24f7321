"""Acts on the chat itself: more, undo, help and the like."""

from sentirank.chat import introduction
from sentirank.chat.conversation import Conversation
from sentirank.chat.editor import Editor
from sentirank.chat.state import Wants
from sentirank.chat.wishlist import wish_texts
from sentirank.explaining.graph import outranking_graph
from sentirank.explaining.reasons import why_lines
from sentirank.explaining.sureness import reviews_changed, shift_lines, sureness, sureness_lines
from sentirank.ranking.checking import checked
from sentirank.support.wording import joined, say
from sentirank.understanding.acts import Command

CHANGING = ("reset", "undo", "load", "ignore_reviews", "use_reviews")
"""The commands that change the wishes, and so come before the rest of their line."""


def obey(talk: Conversation, command: Command) -> list[str]:
    state, turn = talk.state, talk.turn
    match command.name:
        case "reset":
            state.start_over()
            turn.show = True
            return [say("chat.reset")]
        case "undo":
            if not state.history:
                return [say("chat.nothing_to_undo")]
            state.wants = state.history.pop()
            return [say("chat.undone")]
        case "ignore_reviews" | "use_reviews":
            state.wants.profile.social, turn.show = command.name == "use_reviews", True
            return []
        case "show":
            state.offset, turn.show = 0, True
            return []
        case "more":
            return _more(talk)
        case "wishes":
            return _wishes(talk)
        case "sure" | "graph" | "without_reviews":
            return _on_the_ranking(talk, command.name)
        case "save" | "load":
            return _shelve(talk, command)
        case "help":
            return introduction.help_lines(talk.pool.snapshot)
        case "hello":
            return [say("chat.hello", example=introduction.example(talk.pool.snapshot))]
        case "thanks":
            return [say("chat.thanks")]
        case "quit":
            turn.done = True
            return [say("chat.bye")]


def _more(talk: Conversation) -> list[str]:
    state, ranking = talk.state, talk.ranking()
    if not state.shown or talk.turn.show:  # the list is new anyway
        talk.turn.show = True
        return []
    if state.offset + state.page < ranking.considered:
        state.offset += state.page
        talk.turn.show = talk.turn.paging = True
        return []
    shown = [item.id for item in ranking.shown]
    later = shown[shown.index(talk.in_hand) + 1 :] if talk.in_hand in shown else []
    if not later:
        return [say("chat.no_more")]
    item, standings = talk.item(later[0]), ranking.standings
    (why,) = why_lines(standings, [standings.row_of(item.id)])
    return [say("chat.next_best", name=item.name, why=why)]


def _wishes(talk: Conversation) -> list[str]:
    own = wish_texts(talk.pool, talk.wants)
    lines = [say("chat.me", parts="; ".join(own)) if own else say("chat.me_nothing")]
    for person, profile in talk.state.group.items():
        lines.append(f"  {person}: {'; '.join(wish_texts(talk.pool, Wants(profile=profile)))}")
    return lines


def _on_the_ranking(talk: Conversation, name: str) -> list[str]:
    standings = talk.ranking().standings
    if not len(standings.pool):
        return [say("chat.none")]
    if name == "sure":
        return sureness_lines(sureness(standings))
    if name == "graph":
        return outranking_graph(standings).to_text().split("\n")
    return shift_lines(reviews_changed(standings))


def _shelve(talk: Conversation, command: Command) -> list[str]:
    shelf, name = talk.host.shelf, (command.label or "").strip().lower().replace(" ", "-")
    if shelf is None:
        return [say("chat.no_saving")]
    if command.name == "save":
        if not name:
            return [say("chat.save_how")]
        shelf.save(name, talk.wants.profile)
        return [say("chat.saved", name=name)]
    if name not in shelf.names():
        return [say("chat.no_profile", name=name, names=joined(shelf.names()) or say("words.none"))]
    editor = Editor(talk.pool, Wants(profile=checked(talk.pool.domain, shelf.load(name))))
    editor.recall_most()
    talk.state.wants, talk.turn.show = editor.wants, True
    return [say("chat.loaded", name=name)]
