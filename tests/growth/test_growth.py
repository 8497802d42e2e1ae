"""Long programs give right results, and code in proportion to their length.

Nothing is timed. Work that grows exponentially, or as the fourth power, would not end on these.
"""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from experiments.growth.kinds import KINDS
from experiments.growth.program import Program, Value

CPU, GPU = ["--target=cpu"], ["--target=cuda:sm_90", "--emulate"]
INPUTS = Path(__file__).parent / "inputs"


def tangle(seed):
    """Updates in place, views and overwrites, among which old versions are now and then used."""
    rng, p = random.Random(seed), Program()
    versions = [p.argument(8, 4)]
    rows = [p.argument(1, 4)]
    loyalty = [1, 0.97, 0.8][seed % 3]

    def pick(values):
        return values[-1] if rng.random() < loyalty else rng.choice(values)

    def fill(x):
        value = rng.randrange(9)
        constant = p.scalar(f"arith.constant {value}.0 : f32")
        op = f"linalg.fill ins({constant} : f32) outs({x.name} : {x.type}) ->"
        return p.tensor(op, np.full_like(x.data, value))

    for _ in range(90):
        row = p.extract(pick(versions), [rng.randrange(8), 0], [1, 4])
        if rng.random() < 0.15:
            row = fill(row)
        elif rng.random() < 0.5:
            row = p.binary("add", row, rng.choice(rows) if rng.random() > loyalty else rows[0])
        rows.append(row)
        versions.append(p.insert(pick(rows), pick(versions), [rng.randrange(8), 0]))
        if rng.random() > loyalty:
            p.results.append(fill(rng.choice(versions[:-1])))
    p.results += [versions[-1], pick(versions), pick(rows)]
    return p


class Growth(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def lowtune(self, verb, text, *flags):
        (self.folder / "program.mlir").write_text(text)
        command = [os.environ["LOWTUNE"], verb, "program.mlir", *flags]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def check(self, program, target, text=None):
        flags = [*target, "--variant=default", "--output-dir=out"]
        for i, data in enumerate(program.inputs):
            np.save(self.folder / f"{i}.npy", data)
            flags += ["--input", f"{i}.npy"]
        self.lowtune("run", text or program.text(), *flags)
        expected = {f"result{i}": value for i, value in enumerate(program.results)}
        for i, value in enumerate(program.arguments):
            if not np.array_equal(value.data, program.inputs[i]):
                expected[f"arg{i}"] = value
        self.assertTrue(expected)
        for name, value in expected.items():
            np.testing.assert_array_equal(
                np.load(self.folder / f"out/{name}.npy"), value.data, name
            )

    def launches(self, kind, length):
        space = self.lowtune("space", KINDS[kind].program(length).text(), *CPU, "--json")
        return sum(task["count"] for task in json.loads(space)["tasks"])

    def emitted(self, kind, length, *flags):
        return self.lowtune("emit", KINDS[kind].program(length).text(), *CPU, *flags)

    def test_reported_files(self):
        for name in ["long_chain", "shuffles", "insert_chain"]:
            program = KINDS[name].program(KINDS[name].length)
            for target in (CPU, GPU):
                with self.subTest(name=name, target=target):
                    self.check(program, target, (INPUTS / f"{name}.mlir").read_text())

    def test_every_kind_is_right(self):
        """Twice the length takes each past the size of one kernel. The targets take turns."""
        for i, (name, kind) in enumerate(KINDS.items()):
            with self.subTest(name):
                self.check(kind.program(2 * kind.length + 4), GPU if i % 2 else CPU)

    def test_split_alias_sets_keep_old_versions(self):
        for seed in range(3):
            with self.subTest(seed=seed):
                self.check(tangle(seed), CPU)

    def test_a_long_chain_in_a_loop(self):
        p = Program()
        start = p.argument(60, 2)
        bounds = [p.scalar(f"arith.constant {bound} : index") for bound in (0, 3, 1)]
        loop = "%end = scf.for %t = {} to {} step {}".format(*bounds)
        p.line(f"{loop} iter_args(%carried = {start.name}) -> {start.type} {{")
        x = Value("%carried", start.data)
        for i in range(60):
            x = p.insert(p.extract(x, [(7 * i + 1) % 60, 0], [1, 2]), x, [i, 0])
        p.line(f"scf.yield {x.name} : {x.type} }}")
        data = start.data.copy()
        for i in 3 * list(range(60)):
            data[i] = data[(7 * i + 1) % 60]
        p.results = [Value("%end", data)]
        self.check(p, CPU)

    def test_chains_fill_their_kernels(self):
        self.assertEqual(self.launches("long_chain", 400), 1)
        self.assertEqual(self.launches("long_chain", 1200), 3)
        self.assertEqual(self.launches("insert_chain", 128), 1)
        self.assertEqual(self.launches("insert_chain", 768), 3)
        self.assertEqual(self.launches("slices", 400), 1)
        self.assertLessEqual(self.launches("shuffles", 140), 140 // 5)

    def test_a_chain_of_inserts_stays_in_one_buffer(self):
        for kind in ["insert_chain", "insert_columns", "insert_elements"]:
            imported = self.emitted(kind, 512, "--print-ir-after=import")
            self.assertEqual(imported.count("memref.alloc"), 1, kind)

    def test_code_grows_with_the_program(self):
        """On the affine route, which writes subscripts out as trees."""
        flags = ["--format=mlir", "-o-", "--variant=indexing=affine"]
        for kind in ["shuffles", "affine_subscripts", "arith_subscripts", "branches"]:
            short, long = (len(self.emitted(kind, n, *flags)) for n in (50, 200))
            self.assertLess(long, 5 * short, kind)
