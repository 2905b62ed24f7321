import subprocess
import sys


def test_help_and_importing_load_nothing_heavy():
    code = "import sys, sentirank.cli; sentirank.cli.application()\n"
    code += "print({'numpy', 'pydantic', 'sqlalchemy', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
