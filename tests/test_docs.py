import re

import pytest

from helpers import ROOT
from sentirank.cli import application

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run_and_print_only_what_they_say(capsys):
    namespace = {}
    for source in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8"), re.S
    ):
        exec(source, namespace)
        assert capsys.readouterr() == ("".join(re.findall(r"^ *print\(.*\)  # (.*\n)", source, re.M)), "")


def test_the_readmes_chat_is_what_the_sample_says(cli):
    transcript = re.search(r"```text\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.S)[1]
    typed = "".join(re.findall(r"^> (.*\n)", transcript, re.M))
    shown = cli("chat", "restaurants", typed=typed)
    # Scores may differ by a point on another processor.
    assert re.sub(r"\d+", "0", transcript) in re.sub(r"\d+", "0", shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_and_options_exist(page):
    import typer

    text, root = page.read_text(encoding="utf-8"), typer.main.get_command(application())
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for line in re.findall(r"(?:^|`)sentirank ([a-z][^`\n]*)", text.replace("\\\n", ""), re.M):
        command, words = root, line.split()
        while hasattr(command, "commands") and words:
            command = command.commands[words.pop(0)]
        assert set(re.findall(r"--[a-z-]+", line.partition("#")[0])) <= {
            "--help",
            *(name for p in command.params for name in p.opts),
        }, line
