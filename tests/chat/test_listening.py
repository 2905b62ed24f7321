from helpers import ids
from sentirank import plugin


def test_sentirank_understand_goes_before_the_built_in_understander(town, install):
    class Shorthand:
        @plugin.hookimpl
        def sentirank_understand(self, line):
            return [plugin.acts.Want("cuisine", ["greek"])] if line == "the usual" else None

    install(Shorthand())
    assert ids(town.rank("the usual")) == ids(town.chat().say("the usual").ranking) == ["c"]
    assert ids(town.rank("Thai")) == ["a", "b"]


def test_an_understander_that_returns_no_acts_is_left_out(town, install, caplog):
    class Broken:
        @plugin.hookimpl
        def sentirank_understand(self):
            return ["greek"]

    install(Broken())
    assert ids(town.rank("Thai")) == ["a", "b"] and "is broken" in caplog.text
