"""The vector dialect."""

import os

import numpy as np
import vector_programs
from harness import CPU, GPU, Case


class Vectors(Case):
    def check(self, function, inputs, results=(), **args):
        return self.expect("vectors", inputs, results, function, **args)

    def test_loop_vectorised_by_hand(self):
        x = self.draw(64)
        self.expect("hand_vectorised", [x, self.draw(64)], arg1=2 * x)
        self.assertIn("elementwise 64,", self.lowtune("space", "hand_vectorised", *CPU))

    def test_transfers(self):
        x = self.draw(5, 6)
        wide = np.pad(x, (0, 4), constant_values=-99)
        turned = wide[2:6, 4:7].T
        written = x.copy()
        written[4, 1:3] = turned[:2, 0]

        def corner(part):
            return np.pad(part, [(0, 3 - len(part)), (0, 4 - len(part.T))], constant_values=-99)

        results = [wide[3:6, 4:8], turned, np.tile(wide[2:6, 1], (3, 1)), corner(x[:3, :2].T)]
        results += [written, corner(x[1:3, 1:4]), x[3, 1]]
        self.check("transfers", [x, np.int64(3)], results)

    def test_masked_accesses(self):
        x, other, out = self.draw(16), self.draw(8), self.draw(3, 16)
        m = np.array([1, 0, 0, 1, 1, 0, 1, 1], bool)
        # Lanes that are masked off point far outside.
        at = np.array([14, 1 << 30, -(1 << 30), 0, 7, 99, 3, 2], np.int32)
        gathered, expanded, after = other.copy(), other.copy(), out.copy()
        gathered[m] = x[1 + at[m]]
        expanded[m] = x[1:6]
        after[0, 1:9][m] = after[1, 1 + at[m]] = after[2, 2:7] = other[m]
        results = [np.where(m, x[2:10], other), gathered, expanded]
        self.check("masked", [x, m, at, other, out], results, arg4=after)

    def test_moves(self):
        x, y = self.draw(3, 4), self.draw(4) / np.float32(8)
        row, moved = x.copy(), x.copy()
        row[1] = y
        moved[:2, 1:] = x[1:, 1:]
        results = [x.T.reshape(2, 6), np.tile(x[:, 1:2], 4), row, x[1:, 1:], moved]
        results += [np.r_[y, x[2]][[7, 0, 0, 5, 2]], np.c_[y, x[2]].ravel(), 2 * x[2], x[1, 3]]
        results += [y.view(np.int8), y.view(np.int64)]
        results += [np.r_[y[3], x[1, 3], y[0], y[0]] * [1, 2, 3, 5] + np.arange(4)]
        self.check("moves", [x, y, np.int64(1)], results)

    def test_reductions(self):
        x, y = self.draw(3, 4), np.float32([5, 3, -4, 2])
        a, b = 14 * self.draw(4, 2, dtype=np.int8), 14 * self.draw(3, 4, dtype=np.int8)
        wide_a, wide_b = a.T.astype(int), b.T.astype(int)
        boxed = np.ones((2, 3))
        boxed[:, :2] += wide_a[:, :2] @ wide_b[:2, :2]
        products = y * x.prod(0)
        before = np.vstack([y, x[:2]]).cumsum(0)
        results = [16, 3, products, 1 + wide_a @ wide_b, boxed, max(10, *(y * products))]
        results += [np.outer(y[2::-1], y) + x, x.cumsum(1), before, before[-1]]
        results += [a.view(np.uint8).min().astype(np.int8)]
        self.check("reductions", [x, y, a, b, np.int64(2)], results)

    def test_loads_come_before_later_stores(self):
        x = self.draw(3, 9) + 20
        after = x.copy()
        after[0, 1:] = x[0, :8]
        after[1, :8] += x[1, 0]
        after[2, 1:] += 2 * x[2, :8]
        self.check("overlaps", [x, self.draw(8)], arg0=after, arg1=x[0, :8])

    def test_carried_by_loops_and_branches(self):
        x, y = self.draw(4), np.float32([1, 2, 3, 4])
        results = [3 * x + 5 * y, 5 * x + 8 * y, np.roll(x, 5), 25, 64 * y * y, -x]
        self.check("carried", [x, y, np.int64(5)], results)

    def test_matmul_with_a_tail(self):
        a, b, c = self.draw(6, 10), self.draw(10, 20), self.draw(6, 20)
        self.check("matmul", [a, b, c], arg2=c + a @ b)

    def test_random_programs(self):
        """VECTOR_PROGRAMS=N runs more of them."""
        for seed in range(int(os.environ.get("VECTOR_PROGRAMS", 4))):
            inputs = [self.draw(size, dtype=np.int32) for size in [12, 12, 4]]
            text, x, y, result = vector_programs.program(seed, *inputs)
            with self.subTest(seed=seed):
                self.expect(text, inputs, [result], targets=[[CPU, GPU][seed % 2]], arg0=x, arg1=y)

    def test_older_syntax(self):
        x = self.draw(3, 4)
        notes = self.check("older", [x, np.int32(2)], [[x[1, 2]] * 3 + [x[2, 3]]], targets=[CPU])
        self.assertIn("read 'vector.splat' as 'vector.broadcast'", notes)

    def test_older_kinds(self):
        program = """!v = vector<4xf32> func.func @f(%x: !v) -> (f32, f32) {
            %most = vector.reduction <maxf>, %x : !v into f32
            %least = vector.reduction "minf", %x : !v into f32
            return %most, %least : f32, f32 }"""
        x = self.draw(4)
        self.expect(program, [x], [x.max(), x.min()], targets=[CPU])

    def test_buffers_of_vectors(self):
        program = """!all = memref<vector<4x3xf32>> !rows = memref<4xvector<3xf32>>
            func.func @f(%x: memref<4x3xf32>) {
              %whole = vector.type_cast %x : memref<4x3xf32> to !all
              %old = memref.load %whole[] : !all
              %copy = memref.alloca() : !all
              memref.store %old, %copy[] : !all
              %from = vector.type_cast %copy : !all to !rows
              %to = vector.type_cast %whole : !all to !rows
              affine.for %i = 0 to 4 {
                %row = affine.load %from[3 - %i] : !rows
                affine.store %row, %to[%i] : !rows
              }
              return }"""
        x = self.draw(4, 3)
        self.expect(program, [x], arg0=x[::-1])

    def test_reuse_does_not_multiply_the_code(self):
        lines = ["func.func @f(%v0: vector<2x2xi32>) -> vector<2x2xi32> {"]
        x = expected = self.draw(2, 2, dtype=np.int32)
        for i in range(30):
            lines += [
                f"%t{i} = vector.transpose %v{i}, [1, 0] : vector<2x2xi32> to vector<2x2xi32>",
                f"%v{i + 1} = arith.subi %v{i}, %t{i} : vector<2x2xi32>",
            ]
            expected = expected - expected.T
        program = "\n".join([*lines, "return %v30 : vector<2x2xi32> }"])
        self.expect(program, [x], [expected], targets=[CPU])

    def test_refusals_name_the_op_and_line(self):
        for body, message in [
            ("%v = vector.broadcast %s : f32 to vector<[4]xf32>", "scalable vectors"),
            ("%v = tensor.empty () : tensor<2xvector<4xf32>>", "as elements"),
            ("%v = vector.vscale memref.store %s, %x[%v] : memref<4xf32>", "is not supported"),
        ]:
            said = self.refusal(f"func.func @f(%s: f32, %x: memref<4xf32>) {{\n{body}\nreturn }}")
            self.assertRegex(said, f"in.mlir:2: '{body.split()[2]}' .*{message}")
