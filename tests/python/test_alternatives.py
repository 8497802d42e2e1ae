"""A build takes the partition that was tuned, or the one that is forced."""

import logging
from pathlib import Path

import numpy as np
import pytest
import torch

import lowtune
from lowtune import _core, _engine

ATTENTION = Path(__file__).parents[1] / "inputs/kinds/tm_attention.mlir"
UNFUSED = "fuse_attention=no"
ONE_THREAD = {"target": "cpu", "threads": 1}


def test_a_model_takes_the_tuned_partition(tmp_path, caplog):
    options = {"target": "cpu", "threads": 1, "db": tmp_path / "a.db"}

    def lacks_winners():
        caplog.clear()
        with caplog.at_level(logging.INFO, "lowtune"):
            _engine.build(_core.Model(), _engine.Source(ATTENTION), _engine.Options(**options))
        return "has no winner" in caplog.text

    assert lacks_winners()
    [pinned] = lowtune.tune(ATTENTION, trials=1, knobs=["fuse_attention=no"], **options).programs
    assert (pinned.alternatives, pinned.contests) == ("fuse_attention=no", [])
    assert not lacks_winners()
    [free] = lowtune.tune(ATTENTION, trials=1, **options).programs
    assert [contest.challenger for contest in free.contests] == ["fuse_attention=yes"]


def test_compile_forces_alternatives_and_a_saved_model_keeps_them():
    q = np.random.default_rng(0).standard_normal((2, 9, 16), np.float32)
    fast = lowtune.compile(ATTENTION, alternatives=UNFUSED, trials=1, **ONE_THREAD)
    [program] = lowtune.best(ATTENTION, **ONE_THREAD).programs
    assert (program.alternatives, program.contests) == (UNFUSED, [])
    weights = np.exp(q @ q.mT / 4)
    np.testing.assert_allclose(fast(q, q, q), weights / weights.sum(-1)[..., None] @ q, atol=1e-5)
    fast.save("model.lowtune")
    assert lowtune.load("model.lowtune")._options.alternatives == UNFUSED

    fused = {"alternatives": "fuse_attention=yes", **ONE_THREAD}
    assert not lowtune.best(ATTENTION, **fused).rankings
    assert len(lowtune.profile(ATTENTION, by="task", **fused).rows) == 1


def test_a_build_takes_forced_alternatives_and_refuses_unknown_ones():
    bad = "fuse=no"
    with pytest.raises(lowtune.InputError, match="unknown knob 'fuse'"):
        lowtune.compile(ATTENTION, alternatives=bad)
    with pytest.raises(Exception, match="unknown knob 'fuse'"):
        torch.compile(torch.sin, backend="lowtune", options={"alternatives": bad})(torch.ones(2))
