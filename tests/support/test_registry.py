import pytest

from installing import installed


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
