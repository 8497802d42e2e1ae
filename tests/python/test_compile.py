"""lowtune.compile on PyTorch's models, and what it gives: shapes, state, weights, saving."""

import copy
import gc
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
import torch.nn.functional as F
import transformers
from torch import nn
from torch.testing import assert_close

import lowtune


@pytest.fixture(autouse=True)
def inference():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def mlp():
    return nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2)).eval()


def llama():
    config = transformers.LlamaConfig(
        vocab_size=50,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=4,
        num_key_value_heads=2,
        max_position_embeddings=14,
        tie_word_embeddings=True,
        initializer_range=0.5,
    )
    return transformers.LlamaForCausalLM(config).eval()


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("total", torch.zeros(3))

    def forward(self, x, add=True):
        if add:
            self.total += x
        return self.total * 2


def test_shapes_are_compiled_once_each_from_any_thread():
    model = mlp()
    fast = lowtune.compile(model, torch.randn(3, 4))
    inputs = [torch.randn(rows, 4) for rows in (3, 5, 5, 5, 3, 5)]
    with ThreadPoolExecutor(4) as pool:
        assert_close(list(pool.map(fast, inputs)), list(map(model, inputs)))
    assert_close(fast(input=inputs[1]), model(inputs[1]))
    assert_close(fast(inputs[0].numpy()), model(inputs[0]).numpy())
    assert isinstance(fast(inputs[0].numpy()), np.ndarray)
    assert fast.shapes == ["(float32[3, 4])", "(float32[5, 4])"]


def test_the_program_names_its_weights_and_layers_and_holds_no_data():
    x = torch.randn(3, 4)
    text = lowtune.compile(nn.Sequential(mlp()), x).mlir(x).decode()
    assert 'dense_resource<"0.2.weight">' in text and 'loc("0.2")' in text
    assert "dialect_resources" not in text


def test_only_a_budget_searches():
    model, x = nn.Linear(4, 2), torch.randn(3, 4)
    fast = lowtune.compile(model, x)
    assert not Path("lowtune.db").exists()
    fast.tune(x, trials=2)
    assert lowtune.best().rankings
    assert_close(fast(x), model(x))
    assert len(fast.shapes) == 1


def test_structures_and_constants():
    def f(pair, *, scale=None, bias):
        total = pair[0] * torch.tensor([1, 2, 3]) + pair[1]["y"] - bias
        return {"sum": total * (scale or 1), "rest": [total.max(0), None, 7]}

    pair, bias = (torch.randn(3), {"y": torch.randn(3)}), torch.randn(3)
    fast = lowtune.compile(f, {"bias": bias, "pair": pair})
    assert_close(fast(pair, bias=bias), f(pair, bias=bias))
    assert fast(pair, bias=bias)["rest"][0].indices == f(pair, bias=bias)["rest"][0].indices
    for scale in (2, 3):
        assert_close(fast(pair, scale=scale, bias=bias), f(pair, scale=scale, bias=bias))
    assert len(fast.shapes) == 3


def test_one_tensor_given_twice_stays_two_arguments():
    x, y = torch.randn(2, 3)
    fast = lowtune.compile(lambda a, b: a - 2 * b, (x, x))
    assert_close(fast(x, y), x - 2 * y)
    assert_close(fast(b=y, a=x), x - 2 * y)
    assert_close(fast(b=x, a=y), y - 2 * x)


def test_ops_that_lowtune_decomposes_itself():
    def f(q, k, mask, pixels):
        return (
            F.scaled_dot_product_attention(q, k, k, is_causal=True, enable_gqa=True),
            F.scaled_dot_product_attention(q, q, q, mask),
            F.layer_norm(q, [3, 2]),
            F.adaptive_max_pool2d(pixels.float(), (2, 3), return_indices=True),
            torch.cdist(k, k + 1),
            F.embedding_bag(
                pixels[0, 0].long() % 3, q[0, 0], torch.tensor([0, 2, 2]), padding_idx=1
            ),
            F.embedding_bag(pixels[0].long() % 3, q[0, 0], mode="sum"),
            torch.cat([torch.empty(0), k], 2),
            pixels + pixels,
        )

    mask = torch.tensor([[1, 1, 0], [0, 0, 0], [1, 0, 1]]).bool()
    pixels = torch.randint(256, (1, 5, 7), dtype=torch.uint8)
    inputs = torch.randn(1, 4, 3, 2), torch.randn(1, 2, 3, 2), mask, pixels
    assert_close(lowtune.compile(f, inputs)(*inputs), f(*inputs))


def test_an_index_out_of_range_is_an_error():
    table = nn.Embedding(5, 2)

    def f(ids, rows):
        return table(ids)[rows]

    ids, rows = torch.tensor([4, 0, 1]), torch.tensor([-3, 2])
    lowtune.compile(f, (ids, rows)).save("lookup")
    for fast in (lowtune.load("lookup"), torch.compile(f, backend="lowtune")):
        assert_close(fast(ids, rows), f(ids, rows))
        for wrong in ((ids + 1, rows), (ids - 1, rows), (ids * 10**9, rows), (ids, rows - 1)):
            with pytest.raises(IndexError, match="out of range"):
                fast(*wrong)


def test_a_sequence_beyond_the_table_of_positions_is_an_error():
    table = nn.Embedding(4, 2)

    def f(x):
        return x + table(torch.arange(len(x)))

    x = torch.randn(4, 2)
    for fast in (lowtune.compile(f, x), torch.compile(f, backend="lowtune")):
        assert_close(fast(x), f(x))
        with pytest.raises(IndexError, match="out of range"):
            fast(torch.randn(5, 2))


def test_later_shapes_keep_the_autocast_of_the_first():
    model, x = mlp(), torch.randn(3, 4)
    fast = lowtune.compile(model, x)
    with torch.autocast("cpu"):
        fast(x[:1])
    assert_close(fast(x[:1]), model(x[:1]))
    with pytest.raises(TypeError, match="use save"):
        copy.deepcopy(fast)


def test_complex_boolean_and_unsigned_buffers():
    class Odd(nn.Module):
        def __init__(self):
            super().__init__()
            self.register_buffer("turn", torch.randn(3, dtype=torch.complex64))
            self.register_buffer("keep", torch.tensor([[True], [False], [True]]))
            self.register_buffer("level", torch.tensor([200, 3], dtype=torch.uint8))

        def forward(self, x):
            turned = torch.view_as_real(torch.view_as_complex(x) * self.turn)
            return turned * self.keep + self.level

    model, x = Odd(), torch.randn(3, 2)
    lowtune.compile(model, x).save("odd")
    assert_close(lowtune.load("odd")(x), model(x))


def test_strided_inputs_are_copied_and_written_back(caplog):
    fast = lowtune.compile(lambda x, y: x.mul_(y), (torch.ones(2, 3), torch.ones(2, 3)))
    y = torch.randn(3, 2).T
    for x in (torch.randn(2, 3), torch.randn(3, 2).T):
        expected = x * y
        assert fast(x, y) is x
        assert_close(x, expected)
    assert caplog.text.count("not contiguous") == 1


def test_buffers_are_updated_in_place_and_saved():
    model, x = Counter(), torch.ones(3)
    fast = lowtune.compile(model, (x, False))
    fast(x), fast(x)
    assert_close(model.total, 2 * x)
    assert_close(fast(x, False), 4 * x)
    fast.save("counter")
    assert_close(lowtune.load("counter")(x), 6 * x)
    fast.load_weights({"total": 10 * x})
    assert_close(fast(x), 22 * x)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (nn.Sequential(nn.Dropout()), r"0 is a Dropout in training mode.*eval\(\)"),
        (nn.BatchNorm1d(4), "BatchNorm1d in training mode"),
        (lambda x: x + torch.rand_like(x), "rand.* draws random numbers"),
        (lambda x: x.median(1), r"aten\.median.*cannot be imported.*torch\.compile"),
        (lambda x: x if x.sum() > 0 else -x, "control flow depends on data"),
        (lambda x: x[x > 0], "depends on data"),
        (nn.Linear(4, 2).double(), "float32 and float64"),
        (nn.Linear(5, 2), r"cannot trace Linear\(float32\[3, 4\]\)"),
        (lambda x, y: x, "missing 1 required"),
        (7, "cannot compile a int"),
    ],
)
def test_refusals(model, message):
    with pytest.raises(lowtune.InputError, match=message):
        lowtune.compile(model, torch.randn(3, 4))


def test_a_saved_model_runs_without_torch():
    model, x = mlp(), torch.randn(3, 4)
    lowtune.compile(model, x).save("mlp.lowtune")
    np.save("x.npy", x)
    script = (
        "import sys, numpy, lowtune\n"
        "numpy.save('y.npy', lowtune.load('mlp.lowtune')(numpy.load('x.npy')))\n"
        "assert not {'torch', 'torch_mlir'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert_close(np.load("y.npy"), model(x).numpy())
    with pytest.raises(lowtune.InputError, match=r"for \(float32\[3, 4\]\), not for \(float32\[2,"):
        lowtune.load("mlp.lowtune")(x[:2])


def test_saving_replaces_only_a_saved_model():
    first, second, x = mlp(), mlp(), torch.randn(3, 4)
    fast = lowtune.compile(first, x)
    fast.save("model")
    live = lowtune.load("model")
    fast.load_weights(second.state_dict())
    fast.save("model")
    assert_close((live(x), lowtune.load("model")(x)), (first(x), second(x)))
    live.save("model")
    assert_close(lowtune.load("model")(x), first(x))

    safetensors.torch.save_file(first.state_dict(), "plain")
    Path("notes").write_text("mine")
    Path("folder").mkdir()
    for path in ("plain", "notes", "folder"):
        with pytest.raises(lowtune.InputError, match="not a saved model"):
            fast.save(path)
        with pytest.raises(lowtune.InputError, match=path):
            lowtune.load(path)
    assert Path("notes").read_text() == "mine"
    assert sorted(os.listdir()) == ["folder", "model", "notes", "plain"]


def test_code_from_elsewhere_is_built_again(monkeypatch, caplog):
    model, x = mlp(), torch.randn(3, 4)
    lowtune.compile(model, x).save("model")
    monkeypatch.setattr(lowtune._core.Model, "restore", lambda self, saved: None)
    assert_close(lowtune.load("model")(x), model(x))
    assert "compiled again" in caplog.text


def test_weights_that_do_not_fit_change_nothing():
    model, x = mlp(), torch.randn(3, 4)
    fast = lowtune.compile(model, x)
    other = mlp().state_dict()
    with pytest.raises(lowtune.InputError, match=r"2.bias is float32\[3\].*float32\[2\]"):
        fast.load_weights(other | {"2.bias": torch.zeros(3)})
    del other["0.bias"]
    with pytest.raises(lowtune.InputError, match="lack 1 of 4: 0.bias"):
        fast.load_weights(other)
    assert_close(fast(x), model(x))


def test_a_new_shape_may_bring_a_large_constant():
    def f(x):
        return x + torch.from_numpy(np.arange(len(x), dtype=np.float32))

    fast = lowtune.compile(f, torch.ones(5000))
    for x in (torch.randn(6000), torch.randn(5000)):
        assert_close(fast(x), f(x))


def test_nothing_outlives_the_compiled_model():
    model = mlp()
    weight = weakref.ref(model[0].weight)
    fast = lowtune.compile(model, torch.randn(3, 4))
    del model, fast
    gc.collect()
    assert weight() is None


def test_a_language_model_as_it_is_loaded():
    model, ids = llama(), torch.randint(50, (1, 5))
    inputs = {"input_ids": ids, "attention_mask": torch.tensor([[0, 1, 1, 1, 1]])}
    fast = lowtune.compile(model, inputs)
    fast.save("llama")
    expected = model(**inputs)
    for result in (fast(**inputs), lowtune.load("llama")(**inputs)):
        assert type(result) is type(expected) and result.keys() == expected.keys()
        assert_close(result.logits, expected.logits, atol=1e-4, rtol=1e-4)
        went_on = model(ids[:, :1], cache=result.cache).logits
        reference = model(ids[:, :1], cache=copy.deepcopy(expected.cache)).logits
        assert_close(went_on, reference, atol=1e-4, rtol=1e-4)
    with pytest.raises(lowtune.InputError, match="lowtune.Decoder"):
        fast(ids[:, :1], cache=expected.cache)

    # This checkpoint is in bfloat16, and lacks the tied head and the rotary frequencies.
    llama().bfloat16().save_pretrained("other")
    other = transformers.AutoModelForCausalLM.from_pretrained("other", dtype=torch.float32)
    fast.load_weights("other")
    assert_close(fast(**inputs).logits, other(**inputs).logits, atol=1e-4, rtol=1e-4)


def test_decoding_gives_the_tokens_of_transformers():
    model = llama()
    model.generation_config.eos_token_id = None
    decoder = lowtune.Decoder(model, max_tokens=14, chunk=4)
    for length in (13, 1, 4, 6):
        prompt = torch.randint(3, 50, (1, length))
        assert_close(
            decoder.prefill(prompt), model(prompt).logits[0, -1].numpy(), atol=1e-4, rtol=1e-4
        )
        expected = model.generate(prompt, max_length=14, do_sample=False)[0, length:].tolist()
        assert decoder.generate(prompt, 14 - length) == expected
    assert decoder.generate(prompt, 8, stop=expected[:1]) == expected[:1]
    assert len(decoder._compiled.shapes) == 2
    for prompt, message in (([], "at least one"), ([50], "vocabulary of 50"), ([1] * 15, "fit")):
        with pytest.raises(lowtune.InputError, match=message):
            decoder.prefill(prompt)
    with pytest.raises(lowtune.InputError, match="may be 0 to 13"):
        decoder.generate([1, 2], 14)
