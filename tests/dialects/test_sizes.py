"""The index and shape dialects."""

import numpy as np
from harness import CPU, Case


class Sizes(Case):
    def test_index_loop(self):
        x = self.draw(65)
        self.expect("index_dialect_loop", [x, self.draw(64)], arg1=x[1:])
        self.assertIn("copy 64,", self.lowtune("space", "index_dialect_loop", *CPU))

    def test_every_index_op(self):
        a, b = -(1 << 40) - 2, 7
        unsigned = a % (1 << 64)
        values = {"add": a + b, "sub": a - b, "mul": a * b, "and": a & b, "or": a | b, "xor": a ^ b}
        values |= {"divs": -(-a // b), "ceildivs": -(-a // b), "floordivs": a // b}
        values |= {"divu": unsigned // b, "ceildivu": -(-unsigned // b)}
        values |= {"rems": -(-a % b), "remu": unsigned % b, "maxs": b, "mins": a, "maxu": a}
        values |= {"minu": b, "shl": a << b, "shrs": a >> b, "shru": unsigned >> b}
        lines = [f"%{op} = index.{op} %a, %b" for op in values]
        lines += ["%less = index.cmp ult(%b, %a)", "%castu = index.castu %less : i1 to index"]
        lines += ["%low = index.casts %a : index to i8", "%casts = index.casts %low : i8 to index"]
        lines += ["%sizeof = index.sizeof"]
        values |= {"castu": 1, "casts": -2, "sizeof": 64}
        result = f"tensor<{len(values)}xindex>"
        lines += [f"%all = tensor.from_elements {', '.join('%' + op for op in values)} : {result}"]
        head = f"func.func @f(%a: index, %b: index) -> {result} {{"
        program = "\n".join([head, *lines, f"return %all : {result} }}"])
        self.expect(program, [np.int64(a), np.int64(b)], [list(values.values())])

    def test_shape_of(self):
        x = self.draw(7)
        self.expect("shape_dialect_dims", [x], [-x])

    def test_shapes_that_follow_from_each_other(self):
        x, y = self.draw(3, 5), self.draw(5)
        self.expect("broadcast_add", [x, y], [(x + 2 * y).ravel(), 15])

    def test_constraint_that_fails(self):
        program = """func.func @f(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
            %sx = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
            %sy = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
            %fits = shape.cstr_broadcastable %sx, %sy : tensor<2xindex>, tensor<1xindex>
            return %y : tensor<?xf32> }"""
        said = self.refusal(program, "--arg", "x=3x5", "--arg", "y=4")
        self.assertIn(":4: 'shape.cstr_broadcastable' fails for the shapes [3, 5] and [4]", said)

    def test_shapes_are_taken_apart_and_joined(self):
        program = """!s = tensor<?xindex> !t = tensor<*xf32>
            func.func @f(%x: !t) -> (!t, tensor<?xf32>) {
              %one = index.constant 1
              %own = shape.shape_of %x : !t -> !s
              %head, %tail = "shape.split_at"(%own, %one) : (!s, index) -> (!s, !s)
              %turned = shape.concat %tail, %head : !s, !s -> !s
              %y = tensor.reshape %x(%turned) : (!t, !s) -> !t
              %either = shape.any %turned, %turned : !s, !s -> !s
              %sum = shape.reduce(%either, %one) : !s -> index {
              ^bb0(%d: index, %size: index, %total: index):
                %term = index.mul %d, %size
                %next = index.add %total, %term
                shape.yield %next : index
              }
              %count = shape.meet %sum, %sum : index, index -> index
              %value = arith.constant 7.0 : f32
              %z = tensor.splat %value[%count] : tensor<?xf32>
              return %y, %z : !t, tensor<?xf32> }"""
        x = self.draw(2, 3, 4)
        self.expect(program, [x], [x.reshape(3, 4, 2), [7] * (1 + 4 + 2 * 2)], targets=[CPU])
