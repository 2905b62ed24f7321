"""Opening a model's folder: an int8 ONNX graph, its tokenizer, and the settings that hold its checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("reading")

CONFIG, TOKENIZER, WEIGHTS, CARD = "model.json", "tokenizer.json", "model.onnx", "README.md"
_ERRORS_ONLY = 3  # ONNX Runtime's log level


def open_files(folder: Path) -> tuple[Any, Any]:
    """Its ONNX Runtime session and its tokenizer."""
    from tokenizers import Tokenizer

    try:
        checksum = json.loads((folder / CONFIG).read_bytes())["sha256"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise damaged(folder / CONFIG) from error
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception as error:
        raise damaged(folder / TOKENIZER) from error
    if not (folder / WEIGHTS).is_file() or _checksum_of(folder / WEIGHTS) != checksum:
        raise damaged(folder / WEIGHTS)
    return session_of(folder / WEIGHTS), tokenizer


def _checksum_of(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def session_of(graph: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a call per core is faster than cores sharing a call
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    options.log_severity_level = _ERRORS_ONLY
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def damaged(path: Path) -> SentiRankError:
    shipped = path.is_relative_to(Path(__file__).parent)
    return SentiRankError(say("model.shipped_damaged" if shipped else "model.damaged", path=path))
