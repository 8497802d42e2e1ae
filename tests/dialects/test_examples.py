"""Runnable examples, and files that hold a transform script."""

import numpy as np
from harness import CPU, Case

DOUBLE = """func.func @double(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = arith.addf %x, %x : tensor<4xf32>
    return %y : tensor<4xf32> }
"""
SCRIPT = "the transform script is not applied"


class Examples(Case):
    def test_kernel_is_taken(self):
        for name in ["main_prints_result", "main_drops_result"]:
            x = self.draw(64)
            self.assertIn("took @double as the entry", self.expect(name, [x], [2 * x]))

    def test_kernel_is_tuned_at_the_sizes_of_its_call(self):
        said = self.lowtune("tune", "benchmark", *CPU, "--trials", 2)
        self.assertIn("mlir:20: took @matmul as the entry", said)
        self.assertIn("--function also takes: copy\n", said)
        self.assertIn("passes: --arg a=2x3 --arg b=3x6 --arg c=2x6 --arg times=2\n", said)
        self.assertIn("mlir:21: read the call of @rtclock as zero", said)

    def test_sizes_of_the_user_come_first(self):
        a, b, c = self.draw(4, 5), self.draw(5, 7), self.draw(4, 7)
        self.expect("benchmark", [a, b, c, np.int64(3)], arg2=c + 3 * a @ b)
        self.assertIn("--arg b=NxN --arg c=NxN", self.refusal("benchmark", "--arg", "a=4x5"))

    def test_kernel_that_takes_only_a_size(self):
        program = """func.func @squares(%n: index) -> tensor<?xindex> {
              %all = tensor.generate %n {
              ^bb0(%i: index):
                %square = arith.muli %i, %i : index
                tensor.yield %square : index
              } : tensor<?xindex>
              return %all : tensor<?xindex> }
            func.func @entry() {
              %n = arith.constant 40 : index
              %all = call @squares(%n) : (index) -> tensor<?xindex>
              return }"""
        self.assertIn("passes: --arg n=40", self.lowtune("space", program, *CPU))
        self.expect(program, [np.int64(4)], [[0, 1, 4, 9]], targets=[CPU])

    def test_main_of_a_c_program(self):
        program = """func.func @init(%x: memref<4xf32>, %v: f32) {
              affine.for %i = 0 to 4 { affine.store %v, %x[%i] : memref<4xf32> }
              return }
            func.func @main(%words: !llvm.ptr) {
              %word = llvm.load %words : !llvm.ptr -> i8
              return }"""
        x = self.draw(4)
        self.assertIn("took @double", self.expect(program + DOUBLE, [x], [2 * x], targets=[CPU]))

    def test_main_can_be_asked_for(self):
        results = [0, np.ones((2, 6)), np.full((2, 6), 7)]
        self.expect("benchmark", [], results, "main", targets=[CPU])

    def test_main_that_gives_a_result_stays_the_entry(self):
        program = f"""{DOUBLE} func.func @main() -> tensor<4xf32> {{
            %x = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
            %y = call @double(%x) : (tensor<4xf32>) -> tensor<4xf32>
            return %y : tensor<4xf32> }}"""
        self.expect(program, [], [[2, 4, 6, 8]], targets=[CPU])

    def test_main_that_writes_a_global_stays_the_entry(self):
        program = """memref.global @state : memref<4xf32> = uninitialized
            func.func @step(%x: memref<4xf32>) {
              linalg.exp ins(%x : memref<4xf32>) outs(%x : memref<4xf32>)
              return }
            func.func @main() {
              %x = memref.get_global @state : memref<4xf32>
              call @step(%x) : (memref<4xf32>) -> ()
              return }"""
        self.assertNotIn("step", self.lowtune("space", program, *CPU))

    def test_kernel_returns_what_it_only_prints(self):
        program = """func.func private @nanoTime() -> i64
            func.func @f(%x: memref<4xf32>) {
              %start = call @nanoTime() : () -> i64
              %y = memref.alloc() : memref<4xf32>
              linalg.negf ins(%x : memref<4xf32>) outs(%y : memref<4xf32>)
              affine.for %i = 0 to 4 {
                %v = affine.load %y[%i] : memref<4xf32>
                vector.print %v : f32
              }
              linalg.square ins(%y : memref<4xf32>) outs(%y : memref<4xf32>)
              %all = affine.vector_load %y[1] : memref<4xf32>, vector<3xf32>
              vector.print %all : vector<3xf32>
              vector.print %start : i64
              vector.print str "done"
              memref.dealloc %y : memref<4xf32>
              return }"""
        x = self.draw(4)
        self.assertIn(
            "returns the value that it prints", self.expect(program, [x], [-x, x[1:] ** 2])
        )

    def test_main_without_a_kernel_returns_what_it_drops(self):
        program = """func.func @main() {
            %x = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
            %y = arith.mulf %x, %x : tensor<2xf32>
            return }"""
        self.expect(program, [], [[1, 4]], targets=[CPU])

    def test_kernel_returns_what_it_drops(self):
        program = """!t = tensor<4xf32> func.func @f(%x: !t) {
              %y = arith.addf %x, %x : !t
              return }
            func.func @main() {
              %x = arith.constant dense<1.0> : !t
              call @f(%x) : (!t) -> ()
              return }"""
        x = self.draw(4)
        self.expect(program, [x], [2 * x], targets=[CPU])

    def test_kernel_that_gives_only_its_time(self):
        program = """!t = memref<4xf32> func.func private @rtclock() -> f64
            func.func @f(%x: !t) -> f64 {
              %y = memref.alloc() : !t
              %start = call @rtclock() : () -> f64
              WORK
              linalg.square ins(%x : !t) outs(%y : !t)
              %end = call @rtclock() : () -> f64
              %time = arith.subf %end, %start : f64
              memref.dealloc %y : !t
              return %time : f64 }"""
        x = self.draw(4)
        self.expect(program.replace("WORK", ""), [x], [0, x * x], targets=[CPU])
        in_place = program.replace("WORK", "linalg.negf ins(%x : !t) outs(%x : !t)")
        self.expect(in_place, [x], [0], targets=[CPU], arg0=-x)

    def test_loop_on_a_clock_is_refused(self):
        said = self.refusal("""func.func private @rtclock() -> f64
            func.func @f(%x: memref<f64>, %limit: f64) {
              scf.while : () -> () {
                %now = func.call @rtclock() : () -> f64
                %early = arith.cmpf olt, %now, %limit : f64
                scf.condition(%early)
              } do { scf.yield }
              return }""")
        self.assertIn("in.mlir:6: a clock decides how long this loop runs", said)

    def test_script_beside_its_payload(self):
        a, b, c = (self.draw(16, 16) for _ in range(3))
        said = self.expect("with_transform_script", [a, b, c], [c + a @ b])
        self.assertIn(f"script.mlir:7: {SCRIPT}", said)

    def test_scripts_of_other_forms(self):
        x = self.draw(4)
        for script in [
            """module attributes {transform.with_named_sequence} {
              transform.named_sequence private @declared(!transform.any_op {transform.readonly})
              transform.named_sequence @__transform_main(%root: !transform.any_op) {
                transform.project.own_op %root {sizes = [4]} } }""",
            """transform.sequence failures(propagate) {
              ^bb0(%root: !pdl.operation): transform.structured.tile %root [4] }""",
            """"transform.sequence"() <{failure_propagation_mode = 1 : i32}> ({
              ^bb0(%root: !transform.any_op): "transform.yield"() : () -> () }) : () -> ()""",
        ]:
            said = self.expect(f"module {{ {DOUBLE} }} {script}", [x], [2 * x], targets=[CPU])
            self.assertIn(SCRIPT, said)
