import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sentirank
from helpers import ROOT, write
from sentirank import plugin
from sentirank.support import hookspecs
from sentirank.testing import DomainConformance

HOOKS = [name for name in vars(hookspecs) if name.startswith("sentirank_")]


class TestRestaurants(DomainConformance):
    domain = "restaurants"


class TestHotels(DomainConformance):
    domain = "hotels"


class TestPhones(DomainConformance):
    domain = "phones"


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_has_a_doc_a_test_and_a_built_in_user(hook):
    def text(*patterns):
        return "".join(file.read_text(encoding="utf-8") for pattern in patterns for file in ROOT.glob(pattern))

    assert f"## `{hook}`" in text("docs/plugins.md") and f"def {hook}(" in text("docs/plugins.md")
    assert f"def test_{hook}_" in text("tests/**/test_*.py")
    assert f"def {hook}(" in text("plugins/*/__init__.py", "domains/*/__init__.py")
    assert inspect.getdoc(getattr(hookspecs, hook))


def test_built_in_plugins_import_only_what_outside_ones_may_and_the_host_imports_none():
    for file in [*ROOT.glob("plugins/*/*.py"), *ROOT.glob("domains/*/*.py")]:
        source = file.read_text(encoding="utf-8")
        assert set(re.findall(r"(?:from|import) (sentirank[\w.]*)", source)) <= {"sentirank", "sentirank.plugin"} | set(
            re.findall(rf"{file.parent.name}[\w.]*", source)
        ), file
    for file in ROOT.glob("sentirank/**/*.py"):
        assert not re.search(r"(?:from|import) sentirank_", file.read_text(encoding="utf-8")), file
    assert all(getattr(module, name) is not None for module in (plugin, sentirank) for name in module.__all__)


def installed(name, source):
    """The environment of a process in which this plugin is installed."""
    write(f"site/{name}.py", source)
    write(f"site/{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\n")
    write(f"site/{name}-1.dist-info/entry_points.txt", f"[sentirank]\n{name} = {name}\n")
    return os.environ | {"PYTHONPATH": str(Path("site").resolve())}


@pytest.mark.parametrize(
    "source",
    [
        "raise RuntimeError('no')",
        "import sys; sys.exit(3)",
        "from sentirank.plugin import hookimpl\n@hookimpl\ndef sentirank_commands(): return 1 / 0",
        "from sentirank.plugin import hookimpl\n@hookimpl\ndef sentirank_domains(wrong): return {}",
    ],
)
def test_a_broken_plugin_is_named_once_and_all_else_works(shell, source):
    environment = installed("faulty", source)
    helped, listed = shell("--help", env=environment), shell("domain", "list", env=environment)
    assert (helped.returncode, listed.returncode) == (0, 0) and "trends" in helped.stdout and "hotels" in listed.stdout
    assert [line.split("(")[0] for line in listed.stderr.splitlines()] == [
        "The plugin 'faulty' is broken and was left out "
    ]


def test_doctor(shell):
    report = shell("doctor", env=installed("faulty", "raise RuntimeError('no')")).stdout
    assert "BAD  plugin faulty" in report and report.count("BAD") == 1
    assert all(f"ok   {subject}" in report for subject in ("model", "database", "plugins", "extra server"))


def test_help_and_importing_load_nothing_heavy():
    code = "import sys, sentirank.cli; sentirank.cli.application()\n"
    code += "print({'numpy', 'pydantic', 'sqlalchemy', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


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
