"""Generates tokens with a causal language model of transformers."""

import itertools
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
import numpy.typing as npt

from lowtune._arrays import is_tensor
from lowtune._compile import compile
from lowtune._core import InputError


class Decoder:
    """A prefill and a one-token step, on one set of weights and one cache, for one sequence.

    `max_tokens` counts the prompt too. A prompt is read in chunks of `chunk` tokens, so that its
    length compiles nothing. `options` are those of `compile`; a budget is spent on each of the two.
    """

    def __init__(self, model: Any, max_tokens: int = 512, chunk: int = 32, **options: Any) -> None:
        from lowtune._decoder_step import Step

        if max_tokens < 1 or chunk < 1:
            raise InputError(f"max_tokens and chunk must be at least 1, not {max_tokens}, {chunk}")
        self.max_tokens = max_tokens
        self.length = 0  # The tokens in the cache.
        self._chunk = min(chunk, max_tokens)
        step = Step(model, max_tokens)
        self._vocabulary: int = model.get_input_embeddings().weight.shape[0]
        self._stops = step.stop_tokens()
        self._cache = step.new_cache(max_tokens + -max_tokens % self._chunk)
        self._place = step.place
        self._compiled = compile(step, self._inputs([0], 1), **options)
        budget = {key: options[key] for key in ("time", "trials", "seed") if key in options}
        prefill = self._inputs([0], self._chunk)
        if budget.get("time") is None and budget.get("trials") is None:
            self._compiled(*prefill)
        else:
            self._compiled.tune(*prefill, **budget)

    def prefill(self, prompt: Any) -> npt.NDArray[np.float32]:
        """Starts a sequence, and gives the logits of the token that follows the prompt."""
        tokens = self._checked(prompt, 0)
        self.length = 0
        for start in range(0, len(tokens), self._chunk):
            logits = self._advance(tokens[start : start + self._chunk], self._chunk)
        return logits

    def step(self, token: int) -> npt.NDArray[np.float32]:
        """Appends a token, and gives the logits of the next."""
        return self._advance(self._checked([int(token)], self.length), 1)

    def stream(self, prompt: Any, *, stop: Collection[int] | None = None) -> Iterator[int]:
        """The likeliest tokens, up to one of `stop` (by default the model's) or a full cache."""
        stops = self._stops if stop is None else stop
        logits = self.prefill(prompt)
        while True:
            yield (token := int(logits.argmax()))
            if token in stops or self.length == self.max_tokens:
                return
            logits = self.step(token)

    def generate(
        self, prompt: Any, max_new_tokens: int = 50, *, stop: Collection[int] | None = None
    ) -> list[int]:
        """The new tokens of greedy decoding."""
        tokens = self._checked(prompt, 0)
        if not 0 <= max_new_tokens <= (room := self.max_tokens + 1 - len(tokens)):
            raise InputError(
                f"max_new_tokens is {max_new_tokens}, and after {len(tokens)} tokens it may be "
                f"0 to {room}; make a Decoder with max_tokens above {self.max_tokens} for more"
            )
        return list(itertools.islice(self.stream(tokens, stop=stop), max_new_tokens))

    def _checked(self, given: Any, start: int) -> list[int]:
        array = np.asarray(given.cpu() if is_tensor(given) else given)
        array = array[0] if array.ndim == 2 and len(array) == 1 else array
        if array.ndim != 1 or array.size == 0 or array.dtype.kind not in "iu":
            raise InputError("a prompt is one sequence of token ids, with at least one")
        tokens: list[int] = array.tolist()
        if strays := [token for token in tokens if not 0 <= token < self._vocabulary]:
            raise InputError(f"token {strays[0]} is outside the vocabulary of {self._vocabulary}")
        if start + len(tokens) > self.max_tokens:
            raise InputError(
                f"{start + len(tokens)} tokens do not fit; make a Decoder with max_tokens above "
                f"{self.max_tokens}"
            )
        return tokens

    def _inputs(self, tokens: list[int], width: int) -> tuple[Any, ...]:
        padded = np.array([tokens + [0] * (width - len(tokens))], np.int64)
        span = np.array([self.length, len(tokens)], np.int64)
        return self._place(padded), self._place(span), *self._cache

    def _advance(self, tokens: list[int], width: int) -> npt.NDArray[np.float32]:
        logits = self._compiled(*self._inputs(tokens, width))
        self.length += len(tokens)
        return np.asarray(logits.cpu().numpy())
