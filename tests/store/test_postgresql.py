import time

import pytest
from sqlalchemy import text

import sentirank
from helpers import REVIEWS, make
from sentirank import SentiRankError
from sentirank.store.database import database


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_with_the_cause(postgresql, encoding):
    postgresql(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(SentiRankError, match=f"encoding {encoding}.*UTF-8"):
        make(None, REVIEWS[:1])


def test_the_import_lock_outlasts_the_servers_timeouts(postgresql):
    postgresql(idle_in_transaction_session_timeout="300ms")
    make(None, REVIEWS[:5])
    with database().exclusively("town"):
        time.sleep(0.6)
        with database().read_transaction() as connection:
            time.sleep(0.6)
            ours = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
            assert connection.scalar(text(f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND {ours}")) == 1


def test_a_read_makes_no_tables(postgresql):
    postgresql()
    assert sentirank.catalogues() == [] and sentirank.open("hotels").scores() and not database().exists()
