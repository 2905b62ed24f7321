"""What the head learns from: the frozen encoder's states for each token, and a teacher's vectors."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from sentirank.reading.runtime import TOKENIZER, WEIGHTS

_TEXTS_PER_CALL = 32
_TEXTS_PER_FILE = 5000


def layer_outputs(model: onnx.ModelProto, layers: Sequence[int]) -> list[str]:
    """The names of those layers' states in the encoder's graph."""
    by_weight = {name: node.output[0] for node in model.graph.node for name in node.input}
    return [by_weight[f"encoder.encoder.layer.{layer}.output.LayerNorm.weight"] for layer in layers]


def token_states(folder: Path, layers: Sequence[int], texts: Sequence[str]) -> list[Tensor]:
    """For each text, (tokens, layers × hidden), from the int8 file itself."""
    model = onnx.load(folder / WEIGHTS)
    names = layer_outputs(model, layers)
    encoder = onnx.helper.make_graph(
        [node for node in model.graph.node if node.output[0].startswith("encoder.")],
        "encoder",
        [value for value in model.graph.input if value.name == "ids"],
        [onnx.helper.make_empty_tensor_value_info(name) for name in names],
        model.graph.initializer,
    )
    model.graph.CopyFrom(encoder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = torch.get_num_threads(), 3
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    tokens = [each.ids for each in Tokenizer.from_file(str(folder / TOKENIZER)).encode_batch_fast(list(texts))]
    states: dict[int, Tensor] = {}
    for _, same_length in groupby(
        sorted(range(len(texts)), key=lambda row: len(tokens[row])), lambda row: len(tokens[row])
    ):
        for rows in torch.split(torch.tensor(list(same_length)), _TEXTS_PER_CALL):
            outputs = session.run(names, {"ids": np.array([tokens[row] for row in rows])})
            states |= zip(rows.tolist(), torch.tensor(np.concatenate(outputs, axis=-1)).half(), strict=True)
    return [states[row] for row in range(len(texts))]


def teacher_vectors(name: str, texts: Sequence[str]) -> list[Tensor]:
    tokenizer, teacher = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    vectors = torch.zeros(len(texts), teacher.config.hidden_size)
    lengths = torch.tensor([len(ids) for ids in tokenizer(list(texts)).input_ids])
    for rows in torch.split(lengths.argsort(), _TEXTS_PER_CALL):
        batch = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt")
        with torch.no_grad():
            vectors[rows] = (teacher(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1)
    return list(torch.nn.functional.normalize(vectors))


def remembered(folder: Path, texts: Sequence[str], compute: Callable[[list[str]], list[Tensor]]) -> list[Tensor]:
    """What `compute` gives for each text. A rerun computes only the new ones."""
    folder.mkdir(parents=True, exist_ok=True)
    known = {text: value for part in folder.glob("*.pt") for text, value in torch.load(part).items()}
    new = [text for text in texts if text not in known]
    for start in range(0, len(new), _TEXTS_PER_FILE):
        some = new[start : start + _TEXTS_PER_FILE]
        computed = dict(zip(some, compute(some), strict=True))
        torch.save(computed, folder / "unfinished")
        (folder / "unfinished").rename(folder / f"{len(known)}.pt")
        known |= computed
    return [known[text] for text in texts]
