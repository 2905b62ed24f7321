"""Models on the Hugging Face hub, named OWNER/NAME or OWNER/NAME@REVISION. A cached one costs no request."""

import re
from pathlib import Path

from sentirank.reading.runtime import CONFIG, TOKENIZER, WEIGHTS
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("reading")

PATIENCE_SECONDS = 10  # for each answer of the hub
_HUB_ID = re.compile(r"\w[\w.-]*/[\w.-]+(?:@[\w./-]+)?")
_COMMIT = re.compile(r"[0-9a-f]{40}")
_FILES = (CONFIG, TOKENIZER, WEIGHTS)


def is_hub_id(model: str) -> bool:
    return bool(_HUB_ID.fullmatch(model)) and not Path(model).exists()


def pinned(model: str) -> str:
    """With the commit that it was fetched at, so that it goes on meaning the same weights."""
    repository, _, _ = model.partition("@")
    return f"{repository}@{folder_of(model).name}"


def folder_of(model: str) -> Path:
    """Naming a branch or a tag asks the hub where that stands now."""
    _, _, revision = model.partition("@")
    may_have_moved = revision and not _COMMIT.fullmatch(revision)
    return (None if may_have_moved else cached(model)) or _download(model)


def cached(model: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    repository, _, revision = model.partition("@")
    paths = [try_to_load_from_cache(repository, file, revision=revision or None) for file in _FILES]
    return Path(paths[0]).parent if isinstance(paths[0], str) and all(isinstance(each, str) for each in paths) else None


def _download(model: str) -> Path:
    # File by file, since `snapshot_download` begins with a request that has no timeout.
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    repository, _, revision = model.partition("@")
    try:
        # Asked first, as a download would try a silent hub again for minutes.
        get_hf_file_metadata(hf_hub_url(repository, CONFIG, revision=revision or None), timeout=PATIENCE_SECONDS)
        for file in _FILES:
            path = hf_hub_download(repository, file, revision=revision or None, etag_timeout=PATIENCE_SECONDS)
            revision = Path(path).parent.name  # the commit, so that all the files are of one
    except Exception as error:
        raise SentiRankError(say("model.not_on_hub", model=model, cause=type(error).__name__)) from error
    return Path(path).parent
