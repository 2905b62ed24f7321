"""A file at a URL, copied to a temporary folder so that it can be read twice like any other."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError
from sentirank.support.progress import progress

TIMEOUT = 30.0  # seconds without a byte
LARGEST_DOWNLOAD = 8 * 2**30
_LONGEST_NAME = 100


def is_url(given: object) -> bool:
    return isinstance(given, str) and given.lower().startswith(("http://", "https://"))


def without_secrets(url: str) -> str:
    """A password or a signed query must reach no message and no history."""
    return re.sub(r"(?<=//)[^/]*@", "", re.split("[?#]", url)[0], count=1)


@contextmanager
def downloaded(url: str) -> Iterator[Path]:
    """An error that names the copy is raised again with the URL in its place."""
    shown = without_secrets(url)
    with tempfile.TemporaryDirectory(prefix="sentirank-") as folder:
        # The name's ending says what kind of file it is.
        name = re.sub(r"[^\w.-]", "_", shown.rpartition("/")[2])[-_LONGEST_NAME:]
        copy = Path(folder, f"copy-{name}")
        _fetch(url, shown, copy)
        try:
            yield copy
        except SentiRankError as error:
            error.args = (str(error).replace(str(copy), shown),)
            raise


def _fetch(url: str, shown: str, copy: Path) -> None:
    import httpx

    # Bytes are kept as they come, so that the limit on decompression holds for what a server compresses too.
    request = httpx.stream("GET", url, headers={"Accept-Encoding": "identity"}, follow_redirects=True, timeout=TIMEOUT)
    try:
        with request as reply, copy.open("wb") as file:
            if not reply.is_success:
                raise SentiRankError(
                    say("download.refused", url=shown, status=reply.status_code, reason=reply.reason_phrase)
                )
            size = int(reply.headers.get("Content-Length", 0))
            _check_size(size, shown)
            with progress(say("download.title", host=urlsplit(shown).hostname), size or None) as advance:
                for chunk in reply.iter_raw():
                    _check_size(reply.num_bytes_downloaded, shown)
                    advance(file.write(chunk))
    except httpx.TimeoutException as error:
        raise SentiRankError(say("download.timeout", url=shown, seconds=TIMEOUT)) from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise SentiRankError(say("download.failed", url=shown, cause=str(error).rstrip("."))) from error


def _check_size(size: int, shown: str) -> None:
    if size > LARGEST_DOWNLOAD:
        raise SentiRankError(say("download.large", url=shown, limit=LARGEST_DOWNLOAD >> 30))
