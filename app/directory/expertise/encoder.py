"""A sentence encoder on ONNX Runtime, from a folder or the Hugging Face hub."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer, Truncation

from app.contracts.errors import StateError
from app.core.arrays import Floats
from app.core.progress import Progress

HUB_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MAX_TOKENS = 256  # all-MiniLM-L6-v2 was trained on no more
MAX_CHARACTERS = 10 * MAX_TOKENS
_OTHER_WAYS = (
    "Set COLLABCAST_ENCODER to a folder that holds an .onnx model and its tokenizer.json. "
    "Keywords work without it."
)


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        weights = model.read_bytes()
        self.digest = hashlib.sha256(weights).hexdigest()[:16]
        options = SessionOptions()
        options.intra_op_num_threads = 1  # texts are shared out among threads instead
        try:
            self._session = InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            settings = Tokenizer.from_file(tokenizer)
            settings.padding, settings.truncation = None, Truncation(MAX_TOKENS)
            self._tokenizer = settings.compile()
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise StateError(f"The sentence encoder at {model} is damaged. {_OTHER_WAYS}") from error
        self._inputs = [one.name for one in self._session.get_inputs()]

    def encode(self, text: str) -> Floats:
        """The mean of the tokens' vectors, at length 1.

        One text at a time, since a quantised model scales by batch, and a vector must not depend on its company.
        """
        ids = np.array([self._tokenizer.encode(text[:MAX_CHARACTERS].encode(errors="replace").decode()).ids])
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        return unit(tokens.mean(axis=0))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def encoder_of(name: str, progress: Progress) -> Encoder:
    """`name` is a folder, or else a model on the hub, which is downloaded once."""
    folder = Path(name).expanduser()
    return _opened(*(_in_folder(folder) if _is_folder(name) else _from_hub(name, progress)))


def needs_download(name: str) -> bool:
    return not _is_folder(name) and not all(_downloaded(name))


def _is_folder(name: str) -> bool:
    return Path(name).expanduser().is_dir() or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name)


def _downloaded(name: str) -> list[str]:
    """The path of each of HUB_FILES, or "" where it is not on this machine."""
    from huggingface_hub import try_to_load_from_cache

    paths = (try_to_load_from_cache(name, file) for file in HUB_FILES)
    return [path if isinstance(path, str) else "" for path in paths]


_opened = cache(Encoder)


def _in_folder(folder: Path) -> list[Path]:
    models = [*folder.glob(HUB_FILES[0]), *sorted(folder.glob("*.onnx")), *folder.glob("onnx/model.onnx")]
    if not models or not (folder / HUB_FILES[1]).is_file():
        raise StateError(f"There is no sentence encoder in {folder}. {_OTHER_WAYS}")
    return [models[0], folder / HUB_FILES[1]]


def _from_hub(name: str, progress: Progress) -> list[Path]:
    """The hub is asked only for what is missing, so later searches need no network."""
    if all(held := _downloaded(name)):
        return list(map(Path, held))
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def display(self, *_: Any, **__: Any) -> None:
            progress("Downloading the sentence encoder", self.n, self.total or 0)

    try:
        return [Path(hf_hub_download(name, file, tqdm_class=Bar)) for file in HUB_FILES]
    except Exception as error:  # the hub's client passes on whatever its transport raises
        raise StateError(
            f"Matching a text needs the sentence encoder {name}, which could not be downloaded from the "
            f"Hugging Face hub. {_OTHER_WAYS}"
        ) from error
