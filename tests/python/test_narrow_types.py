"""Models in bf16, and with int8 weights."""

import pytest
import torch
from torch import nn
from torch.testing import assert_close

import lowtune


@pytest.fixture(autouse=True)
def inference():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.mark.parametrize("rows", [1, 5])
def test_a_quantised_model_has_bytes_and_is_near_the_original(rows):
    model = nn.Sequential(nn.Linear(70, 40), nn.ReLU(), nn.Linear(40, 9, bias=False)).eval()
    model[0].weight[3] = 0
    x = torch.randn(rows, 70)
    original = model(x)
    assert lowtune.quantize(model) is model
    assert model[0].weight.dtype == model[2].weight.dtype == torch.int8
    assert_close(model(x), original, atol=0.02, rtol=0)
    assert_close(lowtune.compile(model, x)(x), model(x))


def test_quantize_refuses_and_changes_nothing():
    with pytest.raises(lowtune.InputError, match="takes a torch module, not a str"):
        lowtune.quantize("model.onnx")
    with pytest.raises(lowtune.InputError, match="ReLU has no nn.Linear"):
        lowtune.quantize(nn.ReLU())
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    model[1].weight[0, 0] = torch.inf
    with pytest.raises(lowtune.InputError, match="model.1 has weights that are not finite"):
        lowtune.quantize(model)
    assert type(model[0]) is nn.Linear


def test_the_narrow_products_of_pytorch():
    a, b = (torch.randint(-128, 128, (rows, 64), dtype=torch.int8) for rows in (20, 32))
    x, scales = torch.randn(20, 64).bfloat16(), torch.rand(32).bfloat16() / 64

    def products(a, b, x, scales):
        return torch._int_mm(a, b.T), x @ x.T, torch._weight_int8pack_mm(x, b, scales)

    inputs = a, b, x, scales
    assert_close(lowtune.compile(products, inputs)(*inputs), products(*inputs))
