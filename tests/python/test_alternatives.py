"""A build takes the partition that was tuned."""

import logging
from pathlib import Path

import lowtune
from lowtune import _core, _engine

ATTENTION = Path(__file__).parents[1] / "inputs/kinds/tm_attention.mlir"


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
