import shutil
from pathlib import Path

import sentirank
from helpers import REVIEWS, both, make
from sentirank.store.database import database, file_url
from sentirank.store.schema import review


def test_after_any_write_the_one_file_holds_everything(home):
    def copied(name):
        shutil.copy(home / "sentirank.db", name)
        return sentirank.open("town", db=file_url(Path(name).resolve())).scores()

    town = make(None, REVIEWS[:50])
    assert copied("imported.db") == town.scores()
    town.add_reviews(REVIEWS[50:55])
    assert copied("added.db") == town.scores()
    town.undo()
    assert copied("undone.db") == town.scores()


@both
def test_a_backup_made_during_a_write_is_whole_and_can_be_written_to(cli):
    make(None, REVIEWS[:50])
    town = make(None, REVIEWS[:40], replace=True)
    with database().write_transaction() as connection:
        connection.execute(review.update().values(text="half written"))
        cli("catalogue", "backup", "safe/copy.db")
        connection.rollback()
    copy = sentirank.open("town", db=file_url(Path("safe/copy.db").resolve()))
    assert copy.scores() == town.scores()
    assert (copy.quotes("i1"), copy.history()) == (town.quotes("i1"), town.history())
    copy.undo()
    assert copy.snapshot().evidence.topic("food", sentirank.Profile()).mentions == 30
    assert "exists" in cli("catalogue", "backup", "safe/copy.db", fails=True)
