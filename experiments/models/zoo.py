"""The suite's models, with their published weights, as Hugging Face's libraries load them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import timm
import torch
import transformers

TOKENS = 128
TEXT = "A tuner tries many ways to lower a kernel, checks each, and keeps the one that is fastest. "
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Case:
    model: Any
    inputs: tuple[Any, ...]


def noise(*shape: int) -> Any:
    return torch.randn(shape, generator=torch.Generator().manual_seed(0))


def tokens(name: str, count: int) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    return tokenizer(TEXT * count, truncation=True, max_length=count, return_tensors="pt")


def minilm_inputs(count: int) -> tuple[Any, ...]:
    """The last quarter is masked, as padding is."""
    batch = tokens(MINILM, count)
    batch.attention_mask[:, count - count // 4 :] = 0
    return batch.input_ids, batch.attention_mask


def pretrained(name: str) -> Any:
    return transformers.AutoModel.from_pretrained(name, dtype=torch.float32)


def language_model(name: str) -> Case:
    """The logits of a whole prompt, with no cache."""
    load = transformers.AutoModelForCausalLM.from_pretrained
    return Case(load(name, dtype=torch.float32, use_cache=False), (tokens(name, TOKENS).input_ids,))


def classifier(name: str) -> Case:
    return Case(timm.create_model(name, pretrained=True).eval(), (noise(1, 3, 224, 224),))


MODELS: dict[str, Callable[[], Case]] = {
    "minilm": lambda: Case(pretrained(MINILM), minilm_inputs(TOKENS)),
    "dinov2": lambda: Case(pretrained("facebook/dinov2-small"), (noise(1, 3, 224, 224),)),
    "whisper": lambda: Case(pretrained("openai/whisper-tiny").encoder, (noise(1, 80, 3000),)),
    "distilgpt2": lambda: language_model("distilbert/distilgpt2"),
    "smollm2": lambda: language_model("HuggingFaceTB/SmolLM2-135M-Instruct"),
    "resnet50": lambda: classifier("resnet50.a1_in1k"),
    "mobilenet": lambda: classifier("mobilenetv3_small_100.lamb_in1k"),
}
