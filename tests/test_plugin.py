import re

import sentirank
from helpers import ROOT
from sentirank import plugin


def test_built_in_plugins_import_only_what_outside_ones_may_and_the_host_imports_none():
    for file in [*ROOT.glob("plugins/*/*.py"), *ROOT.glob("domains/*/*.py")]:
        source = file.read_text(encoding="utf-8")
        assert set(re.findall(r"(?:from|import) (sentirank[\w.]*)", source)) <= {"sentirank", "sentirank.plugin"} | set(
            re.findall(rf"{file.parent.name}[\w.]*", source)
        ), file
    for file in ROOT.glob("sentirank/**/*.py"):
        assert not re.search(r"(?:from|import) sentirank_", file.read_text(encoding="utf-8")), file
    assert all(getattr(module, name) is not None for module in (plugin, sentirank) for name in module.__all__)
