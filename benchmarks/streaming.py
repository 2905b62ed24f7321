"""One city out of a made-up Yelp dump of 1 GB, with the import's data capped at 1 GB.

python benchmarks/streaming.py
"""

import json
import random
import resource
import tempfile
from pathlib import Path

from common import command, use_home
from sentirank import plugin
from sentirank.ingest.domains import find_domain

BUSINESSES, REVIEWS, IN_THE_CITY = 30_000, 2_000_000, 20


def main(folder):
    use_home(folder)
    texts = [text for _, text in plugin.read_texts(find_domain("restaurants").sample / "reviews.csv")]
    texts = [json.dumps(" ".join(random.sample(texts, 4))) for _ in range(1000)]
    with (folder / "business.json").open("w") as file:
        for n in range(BUSINESSES):
            city = "Philadelphia" if n < IN_THE_CITY else "Elsewhere"
            row = {
                "business_id": f"b{n:021}",
                "name": f"Place {n}",
                "city": city,
                "stars": 4,
                "review_count": 40,
                "is_open": 1,
            }
            print(json.dumps(row | {"categories": "Restaurants, Thai", "attributes": {"WiFi": "u'free'"}}), file=file)
    with (folder / "review.json").open("w") as file:
        for n in range(REVIEWS):
            keys = f'"review_id": "r{n:021}", "user_id": "u{n:021}", "business_id": "b{n % BUSINESSES:021}"'
            file.write(
                f'{{{keys}, "stars": 4, "useful": 0, "funny": 0, "cool": 0, '
                f'"text": {texts[n % 997]}, "date": "2020-01-02 03:04:05"}}\n'
            )
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    files = ["--items", folder / "business.json", "--reviews", folder / "review.json"]
    took, peak = command("import", "city", "--domain", "restaurants", *files, "--where", "city=Philadelphia")
    print(f"{(folder / 'review.json').stat().st_size / 1e9:.2f} GB, {REVIEWS:,} reviews: {took:.0f} s, {peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
