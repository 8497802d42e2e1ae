"""A causal language model as a function of some tokens and a cache of fixed size."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import cache_utils

from lowtune._core import InputError


class Step(torch.nn.Module):  # type: ignore[misc]
    """Padding is written to the cache too. The causal mask hides it until it is overwritten."""

    def __init__(self, model: Any, max_tokens: int) -> None:
        super().__init__()
        is_causal = hasattr(model, "generate") and hasattr(model, "config")
        if not is_causal or model.config.is_encoder_decoder:
            raise InputError(
                f"{type(model).__name__} is not a causal language model of transformers"
            )
        limit = getattr(model.config, "max_position_embeddings", max_tokens)
        if max_tokens > limit:
            raise InputError(f"max_tokens is {max_tokens}, and the model has {limit} positions")
        self.model = model
        self.device = model.device  # A search through the model, too slow for each step.
        self.max_tokens = max_tokens
        self.keywords = set(inspect.signature(model.forward).parameters)
        self.cache_name = "cache" if "cache" in self.keywords else "past_key_values"

    def stop_tokens(self) -> list[int]:
        stops = self.model.generation_config.eos_token_id
        return [stops] if isinstance(stops, int) else list(stops or ())

    def place(self, array: Any) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def new_cache(self, length: int) -> list[Tensor]:
        """Keys and values of each layer in turn, in the shapes that one call of the model shows."""
        with torch.no_grad():
            token = torch.zeros((1, 1), dtype=torch.int64, device=self.device)
            layers = getattr(self.model(token, use_cache=True).get(self.cache_name), "layers", [])
        plain = (cache_utils.DynamicLayer, cache_utils.DynamicSlidingWindowLayer)
        if not layers or any(type(layer) not in plain or layer.keys is None for layer in layers):
            raise InputError(f"{type(self.model).__name__} keeps other state than keys and values")
        parts = (part for layer in layers for part in (layer.keys, layer.values))
        return [part.new_zeros(*part.shape[:2], length, part.shape[3]) for part in parts]

    def forward(self, tokens: Tensor, span: Tensor, *cache: Tensor) -> Tensor:
        """`span` has the position of the first token, and the count of tokens before padding."""
        positions = span[0] + torch.arange(tokens.shape[1], device=tokens.device)
        options = {
            self.cache_name: _static_cache(cache, span[0]),
            "position_ids": positions.clamp(max=self.max_tokens - 1)[None],
            "use_cache": True,
        }
        last = span[1:] - 1
        if tokens.shape[1] == 1:
            logits = self.model(tokens, **options).logits
        elif "logits_to_keep" in self.keywords:
            logits = self.model(tokens, logits_to_keep=last, **options).logits
        else:
            logits = self.model(tokens, **options).logits[:, last]
        return logits.flatten().float()


def _static_cache(tensors: Sequence[Tensor], length: Tensor) -> Any:
    layers = []
    for keys, values in zip(tensors[::2], tensors[1::2], strict=True):
        layer = cache_utils.StaticLayer(keys.shape[2])
        layer.keys, layer.values, layer.device = keys, values, keys.device
        layer.cumulative_length = length.clone()
        layer.is_initialized = True
        layers.append(layer)
    return cache_utils.Cache(layers=layers)
