"""The chat in a terminal."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sentirank.cli import options
from sentirank.cli.output import console, print_json
from sentirank.support.wording import say

if TYPE_CHECKING:
    from sentirank.keeping.snapshot import Snapshot


def chat(
    catalogue: options.Catalogue = "restaurants",
    profile: options.Profiles = None,
    format: options.FormatOrLines = "table",
) -> None:
    """Say what you want, and see the best for you, with reasons."""
    from sentirank.api import catalogue as api
    from sentirank.cli.warming import compile_ahead, meanwhile

    opened = api.open(catalogue)
    compile_ahead()  # not before, as a sample's first opening needs every core
    from sentirank.cli import screens

    talk, screen = opened.chat(profile=profile, saving=True), console()
    meanwhile(talk.warm_up)
    if format == "table":
        screens.draw_lines(screen, talk.greeting())
    lines = _typed(opened.snapshot()) if format == "table" and sys.stdin.isatty() else _piped(format == "table")
    if profile and format == "table":
        screens.draw_reply(screen, talk.say(""))
    for line in lines:
        try:
            reply = talk.say(line)
        except KeyboardInterrupt:
            continue
        if format == "jsonl":
            print_json(reply.to_json(), indent=None)
        else:
            screens.draw_reply(screen, reply)
            if reply.done:
                break


def _piped(echo: bool) -> Iterator[str]:
    from sentirank.cli.output import print_lines

    for line in sys.stdin:
        if echo:
            print_lines([f"\n> {line.strip()}"])
        yield line


def _typed(snapshot: "Snapshot") -> Iterator[str]:
    """Ctrl-C clears the line, and twice running leaves; Ctrl-D leaves."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory

    from sentirank.chat.introduction import completions
    from sentirank.support.home import home

    home().mkdir(parents=True, exist_ok=True, mode=0o700)
    prompt: PromptSession[str] = PromptSession(
        "> ",
        history=FileHistory(home() / "history"),
        auto_suggest=AutoSuggestFromHistory(),
        completer=WordCompleter(completions(snapshot), ignore_case=True),
        complete_while_typing=False,
        reserve_space_for_menu=0,
    )
    interrupted = False
    while True:
        print()
        try:
            line = prompt.prompt()
        except EOFError:
            return
        except KeyboardInterrupt:
            if interrupted:
                return
            interrupted = True
            print(say("chat.leaving"))
        else:
            interrupted = False
            yield line


COMMANDS = {"chat": chat}
