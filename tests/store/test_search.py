from helpers import both, make
from sentirank.store import catalogues, sentences
from sentirank.store.database import database

TEXTS = [
    "We used the drive through and it was quick.",
    "It is a long drive from the town.",
    "We ordered it to go and it was hot.",
    "We will go there again for the food.",
    "The crème brûlée was a delight.",
    "The wi-fi was free, and so were the drive-thru's fries.",
    "They were running late at www.example.com/menu all day.",
]
HITS = {
    "drive through": [0],
    "to go": [2],
    "creme brulee": [4],
    "CRÈME": [4],
    "cre\u0300me": [4],
    "wi fi": [5],
    "drives": [0, 1, 5],
    "runs": [6],
    "menu": [6],
    "hot ordered": [2],
    "the": [0, 1, 3, 4, 5],
    "' & \\ !": [],
}


@both
def test_both_databases_find_the_same_sentences():
    make(None, [{"item": "a", "text": text} for text in TEXTS])
    with database().read_transaction() as connection:
        town = sentences.of_catalogue(catalogues.find(connection, "town").id)
        found = {phrase: {row.text for row in sentences.holding(connection, town, phrase)} for phrase in HITS}
    assert {phrase: sorted(map(TEXTS.index, texts)) for phrase, texts in found.items()} == HITS
