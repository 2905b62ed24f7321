import inspect
import json
import re
import sys
from pathlib import Path

import pytest

from helpers import ROOT, write
from sentirank import plugin
from sentirank.support import hookspecs

HOOKS = [name for name in vars(hookspecs) if name.startswith("sentirank_")]


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_has_a_doc_a_test_and_a_built_in_user(hook):
    def text(*patterns):
        return "".join(file.read_text(encoding="utf-8") for pattern in patterns for file in ROOT.glob(pattern))

    assert f"## `{hook}`" in text("docs/plugins.md") and f"def {hook}(" in text("docs/plugins.md")
    assert f"def test_{hook}_" in text("tests/**/test_*.py")
    built_in_understander = hook == "sentirank_understand" and callable(plugin.understand)
    assert built_in_understander or f"def {hook}(" in text("plugins/*/__init__.py", "domains/*/__init__.py")
    assert inspect.getdoc(getattr(hookspecs, hook))


def test_sentirank_domains_and_the_other_documented_plugins_work(cli, install):
    page = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
    for source in re.findall(r"```python\n(.*?)```", page, re.S):
        if "@plugin.hookimpl" in source:
            module = type(sys)("documented")
            module.__file__ = str(Path("__init__.py").resolve())
            exec(source, vars(module))
            install(module)
    write(
        "domain.toml",
        'name = "campsites"\n[aspects.showers]\ndescription = "the showers"\n[attributes.price]\nkind = '
        '"numeric"\ngoal = "min"',
    )
    write(
        "r.csv",
        "site_ref,verdict,cents\nOak,Showers were great!,1500\nOak,Showers were fine!,1500\nElm,Cold showers.,900\n",
    )
    cli("import", "camps", "--domain", "campsites", "--reviews", "r.csv", "--analyser", "keywords")
    ranking = json.loads(cli("rank", "camps", "--want", "popular", "--method", "sum", "--format", "json"))["ranking"]
    assert [(item["id"], item["criteria"]["price"], item["criteria"]["popularity"]) for item in ranking] == [
        ("Oak", 15, 2),
        ("Elm", 9, 1),
    ]
    assert "has few reviews" in cli("chat", "camps", typed="\n") and cli("count", "camps") == "2\n"
    cli("report", "camps", "--out", "r.html")
    assert "Ranked 2 of 2" in Path("r.html").read_text(encoding="utf-8")
    assert "Aspects: showers, general" in cli(
        "domain", "new", "tents", "--from", write("t.txt", "The showers ran cold."), "--drafter", "first-noun"
    )
