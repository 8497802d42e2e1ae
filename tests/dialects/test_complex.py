"""The complex dialect, and complex arguments and results."""

import ctypes

import numpy as np
from harness import CPU, Case


class Complex(Case):
    def numbers(self, *shape):
        return self.draw(*shape, dtype=np.complex64)

    def test_rotary_embedding(self):
        re, im, cos, sin = (self.draw(6, 16) for _ in range(4))
        self.expect("complex_rope", [re, im, cos, sin], [re * cos - im * sin, re * sin + im * cos])

    def test_arguments_and_results(self):
        a, b, start = self.numbers(4, 5), self.numbers(3, 5), self.numbers()
        flat = (start + a @ b.T).ravel()
        inputs = [a.astype(">c8"), np.asfortranarray(b), start]
        self.expect("complex", inputs, [flat, flat[0]], "matmul")

    def test_views_constants_and_carried_values(self):
        x = self.numbers(12)
        column = x[1::3]
        y = [[2 + 3j, column[1].conj(), 2 + 3j, 2 + 3j], column]
        total = 1 + 2j + column @ [1, 1j, -1, -1j]
        self.expect("complex", [x, self.numbers(2, 4)], [total], "views", arg0=x, arg1=y)

    def test_functions(self):
        x, y = (self.draw(6, dtype=np.complex128) / 4 + 0.1 + 0.1j for _ in range(2))
        results = [x / y, np.exp(x), np.log(x), np.sqrt(x), np.tanh(x), abs(x)]
        self.expect("complex", [x, y], results, "functions", targets=[CPU], rtol=1e-13)

    def test_functions_keep_their_digits(self):
        z = np.complex64(
            [1e-6 + 1e-7j, 1e-20 - 1e-20j, 1 + 1e-4j, -1 + 1e-30j, 3 - 60j, 0.3 + 0.2j]
        )
        exact = z.astype(complex)
        log1p = np.where(abs(exact) < 1e-3, exact - exact**2 / 2, np.log(1 + exact))
        values = {"sin": np.sin(exact), "cos": np.cos(exact), "log": np.log(exact), "log1p": log1p}
        types = ", ".join(["!t"] * len(values))
        lines = [f"!t = tensor<6xcomplex<f32>> func.func @f(%z: !t) -> ({types}) {{"]
        lines += [f"%{f} = linalg.map {{ complex.{f} }} ins(%z : !t) outs(%z : !t)" for f in values]
        lines += [f"return {', '.join('%' + f for f in values)} : {types} }}"]
        self.expect("\n".join(lines), [z], list(values.values()), rtol=2e-6)

    def test_cumulative_sum(self):
        program = """!z = complex<f32> !t = tensor<5x!z>
            func.func @f(%x: !t, %start: tensor<!z>) -> !t {
              %sums:2 = tm_tensor.scan dimension(0) inclusive(true)
                  ins(%x : !t) outs(%x, %start : !t, tensor<!z>) {
              ^bb0(%a: !z, %b: !z):
                %sum = complex.add %a, %b : !z
                tm_tensor.yield %sum : !z
              } -> !t, tensor<!z>
              return %sums#0 : !t }"""
        x = self.numbers(5)
        self.expect(program, [x, self.numbers()], [x.cumsum()], targets=[CPU])

    def test_library(self):
        flags = ["--function", "matmul", "--arg", "a=4x5", "--variant", "default"]
        self.lowtune("emit", "complex", *CPU, *flags, "--format", "so", "-o", "f.so")
        arrays = [self.numbers(*shape) for shape in [(4, 5), (3, 5), (), (12,), ()]]
        library = ctypes.CDLL(str(self.folder / "f.so"))
        self.assertEqual(
            library.lowtune_matmul(*(ctypes.c_void_p(x.ctypes.data) for x in arrays)), 0
        )
        a, b, start, flat, first = arrays
        np.testing.assert_array_equal(flat, (start + a @ b.T).ravel())
        self.assertEqual(first, flat[0])

        def descriptor(array):
            strides = [stride // array.itemsize for stride in array.strides]
            return np.array([array.ctypes.data] * 2 + [0, *array.shape, *strides], np.int64)

        # A result of rank 1 and one of rank 0, as MLIR lays them out.
        results = np.zeros(5 + 3, np.int64)
        pointers = [results, *map(descriptor, [a, b, start])]
        library._mlir_ciface_matmul(*(ctypes.c_void_p(x.ctypes.data) for x in pointers))
        self.assertEqual(list(results[2:5]), [0, 12, 1])
        self.assertEqual(ctypes.string_at(int(results[1]), flat.nbytes), flat.tobytes())
        self.assertEqual(ctypes.string_at(int(results[6]), 8), first.tobytes())

    def test_input_of_another_type(self):
        np.save(self.folder / "x.npy", self.draw(2, dtype=np.float64))
        program = "func.func @f(%x: memref<2xcomplex<f32>>) { return }"
        said = self.lowtune("run", program, *CPU, "--input", "x.npy", "--output-dir", ".", status=2)
        self.assertIn("holds float64[2], but the argument x takes complex64[2]", said)

    def test_refusals_name_the_op_and_line(self):
        said = self.refusal("""func.func @f(%z: complex<f32>) -> i64 {
            %bits = complex.bitcast %z : complex<f32> to i64
            return %bits : i64 }""")
        self.assertIn("in.mlir:2: 'complex.bitcast' is not supported", said)
        said = self.refusal("""func.func @f() -> tensor<2xcomplex<f32>> {
            %w = arith.constant dense_resource<__elided__> : tensor<2xcomplex<f32>>
            return %w : tensor<2xcomplex<f32>> }""")
        self.assertIn("in.mlir:2: this constant has no data in the file", said)
