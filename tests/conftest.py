import gc
import io
import os
import subprocess
import sys
from uuid import uuid4

import pytest
import sqlalchemy

import sentirank
from helpers import require
from sentirank.store import database
from sentirank.support import registry


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a home of its own, and works in an empty folder."""
    for name in [name for name in os.environ if name.startswith("SENTIRANK_") and "TEST" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SENTIRANK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    yield tmp_path / "home"
    for opened in database._opened.values():
        opened.engine.dispose()


@pytest.fixture
def postgresql(monkeypatch):
    """Makes an empty database, with any options of CREATE DATABASE and any settings, and has SentiRank use it."""
    address = os.environ.get("SENTIRANK_TEST_POSTGRES")
    require(address, "set SENTIRANK_TEST_POSTGRES to a PostgreSQL URL")
    url, names = sqlalchemy.make_url(address).set(drivername="postgresql+psycopg"), []
    engine = sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sqlalchemy.NullPool)

    def create(options="", **settings):
        names.append(name := f"t{uuid4().hex}")
        with engine.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name} {options}")
            for setting, value in settings.items():
                connection.exec_driver_sql(f"ALTER DATABASE {name} SET {setting} = '{value}'")
        monkeypatch.setenv("SENTIRANK_DB", url.set(database=name).render_as_string(False))

    yield create
    with engine.connect() as connection:
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request):
    if request.param == "postgresql":
        request.getfixturevalue("postgresql")()


@pytest.fixture
def sample():
    """Opens a domain's fictional sample."""
    return sentirank.open


@pytest.fixture
def analysed(monkeypatch):
    """The texts that were analysed, in batches of a few."""
    from sentirank.keeping import jobs
    from sentirank.reading import opinions

    seen, real = [], jobs.analyse_batch
    monkeypatch.setattr(opinions, "BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(jobs, "analyse_batch", lambda job, texts: seen.extend(texts) or real(job, texts))
    return seen


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process. Returns its output, or with `fails=True` its error."""
    from sentirank.cli import main
    from sentirank.support import progress

    def run(*arguments, typed="", fails=False):
        monkeypatch.setattr(sys, "argv", ["sentirank", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        progress.display.set(None)
        gc.unfreeze()
        out, run.stderr = capsys.readouterr()
        assert bool(stopped.value.code) == fails, (stopped.value.code, run.stderr)
        return str(stopped.value.code) if fails else out

    return run


@pytest.fixture
def shell():
    """Runs a command in a process of its own."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "sentirank", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=240, **options)

    return run


@pytest.fixture
def install():
    """Registers plugins for one test."""
    names = []

    def register(plugin):
        names.append(registry.manager().register(plugin, f"test-{len(names)}"))

    yield register
    for name in filter(registry.manager().has_plugin, names):
        registry.manager().unregister(name=name)
    registry.failures.clear()


@pytest.fixture(autouse=True, scope="session")
def compiled_kernel():
    """So that no command in a test starts a compiler of its own."""
    from sentirank.electre.outranking import warm_up

    warm_up()
