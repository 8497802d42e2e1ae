"""torch.compile(model, backend="lowtune")."""

import copy

import pytest
import torch
from torch import nn
from torch.testing import assert_close

import lowtune
from lowtune import _engine


@pytest.fixture(autouse=True)
def fresh():
    torch.manual_seed(0)
    torch.compiler.reset()


@pytest.fixture
def built(monkeypatch):
    """The text of each graph that the engine compiles."""
    texts, build = [], _engine.build

    def record(model, source, options):
        function = build(model, source, options)
        texts.extend([source.contents.decode()] if source.path == "graph.mlir" else [])
        return function

    monkeypatch.setattr(_engine, "build", record)
    return texts


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(4, 3)
        self.register_buffer("scale", torch.rand(3))

    def forward(self, x):
        y = (self.linear(x) * self.scale).tanh()
        return y, y[:, 0]


@torch.no_grad()
def test_each_real_shape_is_compiled_once(built, caplog):
    model = Net()
    fast = torch.compile(model, backend="lowtune")
    for rows in (2, 3, 5, 3, 2):
        x = torch.randn(rows, 4)
        assert_close(fast(x), model(x))
    assert len(built) <= 4 and all(text.count("dense_resource") == 3 for text in built)
    assert "stays in PyTorch" not in caplog.text


@torch.no_grad()
def test_other_weights_compile_nothing(built):
    first, second, x = Net(), Net(), torch.randn(2, 4)
    run = torch.compile(lambda model: model(x), backend="lowtune")
    for change in (
        lambda: None,
        lambda: first.linear.weight.mul_(2),
        lambda: setattr(first.linear, "bias", nn.Parameter(torch.randn(3))),
        lambda: setattr(first.linear.weight, "data", torch.randn(3, 4)),
        lambda: setattr(second, "scale", torch.rand(3)),
    ):
        change()
        assert_close((run(first), run(second)), (first(x), second(x)))
    assert len(built) == 1


@torch.no_grad()
def test_a_buffer_that_keeps_changing_becomes_an_input(built):
    model, x = Net(), torch.randn(2, 4)
    fast = torch.compile(model, backend="lowtune")
    for _ in range(6):
        model.scale += 1
        assert_close(fast(x), model(x))
    assert [text.count("dense_resource") for text in built] == [3, 2]


def test_training_has_the_gradients_of_pytorch(built):
    model = Net()
    twin, x = copy.deepcopy(model), torch.randn(2, 4)
    for run, owner in ((torch.compile(model, backend="lowtune"), model), (twin, twin)):
        optimiser = torch.optim.SGD(owner.parameters(), lr=0.5)
        for _ in range(2):
            y, column = run(x)
            (y.square().sum() + column.sum()).backward()
            optimiser.step()
    assert_close(model.state_dict(), twin.state_dict())
    assert len(built) == 1


@torch.no_grad()
def test_changes_that_keep_the_version_are_seen():
    model, x = nn.Sequential(nn.Linear(4, 3), nn.BatchNorm1d(3)).eval(), torch.randn(2, 4)
    fast = torch.compile(model, backend="lowtune")
    weight = model[0].weight
    weight.grad = torch.arange(12.0).view(3, 4)  # The first element stays.
    for change in (
        lambda: None,
        torch.optim.SGD([weight], lr=0.1, fused=True).step,
        lambda: weight.data.mul_(2),
        lambda: (model.train()(x), model.eval()),
    ):
        change()
        assert_close(fast(x), model(x))


def test_gradients_of_a_strided_input():
    def f(x):
        return x.contiguous(), x.sin()

    x = torch.randn(3, 6, requires_grad=True)
    runs = (torch.compile(f, backend="lowtune"), f)
    assert_close(*(torch.autograd.grad(sum(run(x[:, :2])).sum(), x) for run in runs))


def test_gradients_through_dropout_stay_in_pytorch(caplog):
    x = torch.ones(64, requires_grad=True)
    y = torch.compile(lambda x: nn.functional.dropout(x), backend="lowtune")(x)
    y.sum().backward()
    assert_close(x.grad, y)
    assert "needs gradients and draws random numbers" in caplog.text


def test_mutation_views_and_strides(built, caplog):
    def f(x, y):
        x[0].add_(y[1])
        z = x * y
        return x[1], y.T, z, z[0], (z + 1).T

    fast = torch.compile(f, backend="lowtune")
    x, y = torch.randn(2, 3), torch.randn(3, 2).T
    twin = x.clone()
    results = fast(x, y)
    assert_close((results, x), (f(twin, y), twin), check_stride=True)
    shared = [x[1], y, results[2], results[2]]
    assert [r.data_ptr() for r in results[:4]] == [s.data_ptr() for s in shared]
    assert x._version and len(built) == 1 and "stays in PyTorch" not in caplog.text


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_views_of_a_tensor_that_is_not_returned(mode):
    def f(x):
        y = nn.functional.scaled_dot_product_attention(*[x.transpose(1, 2)] * 3)
        return y[:, 1], y[:, 0], x.sum(0).expand(2, 3, 2, 4)

    x = torch.randn(1, 3, 2, 4)
    with mode():
        assert_close(torch.compile(f, backend="lowtune")(x), f(x), check_stride=True)


@torch.no_grad()
def test_the_fused_layers_of_torch_nn_are_compiled(caplog):
    first = nn.TransformerEncoderLayer(8, 2, 8, batch_first=True).eval()
    second = nn.TransformerEncoderLayer(
        8, 2, 8, 0, "gelu", batch_first=True, norm_first=True
    ).eval()
    padding = torch.tensor([[False, False, True], [False, False, False]])
    causal = torch.ones(3, 3, dtype=torch.bool).triu(1)

    def f(x):
        x = second(first(x, src_key_padding_mask=padding), causal)
        return first.self_attn(x, x, x, need_weights=False)[0], first.self_attn(x, x, x)

    x = torch.randn(2, 3, 8)
    assert_close(torch.compile(f, backend="lowtune")(x), f(x))
    assert "stays in PyTorch" not in caplog.text


def test_floats_that_vary_are_built_in(caplog):
    def f(x, eps):
        return nn.functional.layer_norm(x, [4], eps=eps) * eps

    fast, x = torch.compile(f, backend="lowtune", dynamic=True), torch.randn(3, 4)
    for eps in (0.5, 0.25):
        assert_close(fast(x, eps), f(x, eps))
    assert "stays in PyTorch" not in caplog.text


def test_an_updated_input_that_overlaps_another(caplog):
    def f(a, b):
        return a.add_(1) * b

    x = torch.ones(3)
    assert_close(torch.compile(f, backend="lowtune")(x, x[:]), torch.full([3], 4.0))
    assert "shares memory" in caplog.text


def test_ops_that_cannot_be_imported_stay_in_pytorch(built, caplog):
    def f(x, count):
        count += 1
        return torch.linalg.inv(x.exp() + torch.eye(3)).median(1).values.tanh() + count

    x, count = torch.randn(3, 3), torch.zeros(3)
    assert_close(torch.compile(f, backend="lowtune")(x, count), f(x, torch.zeros(3)))
    assert count.tolist() == [1, 1, 1]
    assert "aten.median.dim stays in PyTorch" in caplog.text
    assert "math.exp" in built[0] and "math.tanh" in built[-1]


def test_an_op_that_the_engine_refuses_is_found(monkeypatch, built, caplog):
    build = _engine.build

    def without_sine(model, source, options):
        if b"math.sin" in source.contents:
            raise lowtune.InputError("no sine")
        return build(model, source, options)

    monkeypatch.setattr(_engine, "build", without_sine)
    x = torch.randn(3)
    assert_close(
        torch.compile(lambda x: x.exp().sin().tanh(), backend="lowtune")(x), x.exp().sin().tanh()
    )
    assert "aten.sin.default stays in PyTorch" in caplog.text and len(built) == 2


@torch.no_grad()
def test_options():
    model, x = Net(), torch.randn(2, 4)
    fast = torch.compile(model, backend="lowtune", options={"trials": 2, "db": "own.db"})
    assert_close(fast(x), model(x))
    assert lowtune.best(db="own.db").rankings
    for options, message in (({"tiem": 1}, "no option tiem"), ({"target": "tpu"}, "tpu")):
        torch.compiler.reset()
        with pytest.raises(Exception, match=message):
            torch.compile(model, backend="lowtune", options=options)(x)
