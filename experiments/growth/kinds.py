"""Programs that can be made as long as one likes. No result depends on the order of a sum.

usage, from the root of the repository: python3 -m experiments.growth.kinds KIND LENGTH
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from experiments.growth.program import Program, Value

Writer = Callable[[Program, int], None]


@dataclass
class Kind:
    write: Writer
    length: int  # The shorter of the two that the benchmark takes.

    def program(self, length: int) -> Program:
        program = Program()
        self.write(program, length)
        return program


KINDS: dict[str, Kind] = {}
STEPS = ["add", "maximum", "sub"]
ROWS = [8, 9, 5, 16, 6]  # Divisors of 720.


def kind(length: int) -> Callable[[Writer], Writer]:
    def register(write: Writer) -> Writer:
        KINDS[write.__name__] = Kind(write, length)
        return write

    return register


@kind(400)
def long_chain(p: Program, n: int) -> None:
    """Element-wise ops, each on the result of the last."""
    x, w = p.argument(64, 64), p.argument(64, 64)
    for i in range(n):
        x = p.binary(STEPS[i % 3], x, w)
    p.results = [x]


@kind(400)
def row_chain(p: Program, n: int) -> None:
    """The same after a reduction over each row, so that they join its kernel."""
    x, w = p.argument(64, 64), p.argument(64, 64)
    x = p.binary("sub", x, p.row_maximum(x))
    for i in range(n):
        x = p.binary(STEPS[i % 3], x, w)
    p.results = [x]


@kind(40)
def row_passes(p: Program, n: int) -> None:
    """Reductions over each row, each of which needs the last."""
    x, w = p.argument(64, 64), p.argument(64, 64)
    for _ in range(n):
        x = p.binary("add", p.binary("sub", x, p.row_maximum(x)), w)
    p.results = [x]


@kind(130)
def diamonds(p: Program, n: int) -> None:
    """Each value is used twice."""
    x, w = p.argument(64, 64), p.argument(64, 64)
    for _ in range(n):
        x = p.binary("minimum", p.binary("add", x, w), p.binary("sub", w, x))
    p.results = [x]


@kind(100)
def many_arguments(p: Program, n: int) -> None:
    x = p.argument(64, 64)
    for i in range(n):
        x = p.binary(STEPS[i % 3], x, p.argument(64, 64))
    p.results = [x]


@kind(100)
def many_results(p: Program, n: int) -> None:
    x, w = p.argument(64, 64), p.argument(64, 64)
    for i in range(n):
        x = p.binary(STEPS[i % 3], x, w)
        p.results.append(x)


@kind(70)
def shuffles(p: Program, n: int) -> None:
    """Rounds of reshape, transpose and reshape."""
    x = p.argument(720)
    for i in range(n):
        x = p.collapse(p.transpose(p.expand(x, ROWS[i % 5])))
    p.results = [x]


@kind(70)
def shuffled_sums(p: Program, n: int) -> None:
    """The same, with an addition in each round."""
    x, w = p.argument(720), p.argument(720)
    for i in range(n):
        x = p.binary("add", p.collapse(p.transpose(p.expand(x, ROWS[i % 5]))), w)
    p.results = [x]


@kind(128)
def insert_chain(p: Program, n: int) -> None:
    """Reorders rows with a chain of insert_slice."""
    x, y = p.argument(n, 8), p.empty(n, 8)
    for i in range(n):
        y = p.insert(p.extract(x, [7 * i % n, 0], [1, 8]), y, [i, 0])
    p.results = [y]


@kind(128)
def insert_columns(p: Program, n: int) -> None:
    """The same along the middle dimension, so that the slices interleave, and into an argument."""
    x, y = p.argument(4, n, 8), p.argument(4, n, 8)
    for i in range(n):
        y = p.insert(p.extract(x, [0, 7 * i % n, 0], [4, 1, 8]), y, [0, i, 0])
    p.results = [y]


@kind(128)
def recurrence(p: Program, n: int) -> None:
    """An unrolled loop that computes each row of a tensor from the row before."""
    y, w = p.argument(n + 1, 8), p.argument(1, 8)
    for i in range(n):
        y = p.insert(p.binary(STEPS[i % 3], p.extract(y, [i, 0], [1, 8]), w), y, [i + 1, 0])
    p.results = [y]


@kind(128)
def insert_elements(p: Program, n: int) -> None:
    """Reorders elements with a chain of tensor.insert."""
    x, y = p.argument(n), p.empty(n)
    for i in range(n):
        source, target = (p.scalar(f"arith.constant {at} : index") for at in (7 * i % n, i))
        element = p.scalar(f"tensor.extract {x.name}[{source}] : {x.type}")
        data = y.data.copy()
        data[i] = x.data[7 * i % n]
        y = p.tensor(f"tensor.insert {element} into {y.name}[{target}] :", data)
    p.results = [y]


@kind(128)
def concat(p: Program, n: int) -> None:
    """One concat of many computed columns."""
    x, w = p.argument(16, 4 * n), p.argument(16, 4)
    parts = [p.extract(x, [0, 4 * (7 * i % n)], [16, 4]) for i in range(n)]
    p.results = [p.concat([p.binary("add", part, w) for part in parts], 1)]


@kind(100)
def rotations(p: Program, n: int) -> None:
    """Each round cuts a vector in two, and joins the parts the other way round."""
    x = p.argument(64)
    for _ in range(n):
        x = p.concat([p.extract(x, [3], [61]), p.extract(x, [0], [3])], 0)
    p.results = [x]


@kind(100)
def pads(p: Program, n: int) -> None:
    x = p.argument(64)
    for i in range(n):
        x = p.pad(x, 1, 1, i % 3)
    p.results = [x]


@kind(400)
def slices(p: Program, n: int) -> None:
    """A chain of extract_slice."""
    x = p.argument(n + 64)
    for _ in range(n):
        x = p.extract(x, [1], [x.data.size - 1])
    p.results = [x]


@kind(200)
def views(p: Program, n: int) -> None:
    """A chain of reshapes and slices, with no op that moves data."""
    x = p.argument(2 * n + 64)
    for _ in range(n):
        x = p.expand(x, x.data.size // 2)
        x = p.collapse(p.extract(x, [1, 0], [len(x.data) - 1, 2]))
    p.results = [x]


def load(p: Program, buffer: Value, subscript: str) -> str:
    return p.scalar(f"affine.load {buffer.name}[{subscript}] : {buffer.type}")


def store(p: Program, value: str, buffer: Value, subscript: str) -> None:
    p.line(f"affine.store {value}, {buffer.name}[{subscript}] : {buffer.type}")


def buffers(p: Program, *shape: int) -> tuple[Value, Value]:
    return p.argument(*shape, container="memref"), p.argument(*shape, container="memref")


@kind(400)
def small_loops(p: Program, n: int) -> None:
    """Loops that update one buffer in place."""
    x, w = buffers(p, 64)
    for i in range(n):
        p.line("affine.for %i = 0 to 64 {")
        op = "arith.subf" if i % 3 == 2 else "arith.addf"
        store(p, p.scalar(f"{op} {load(p, x, '%i')}, {load(p, w, '%i')} : f32"), x, "%i")
        p.line("}")
        x.data = x.data - w.data if i % 3 == 2 else x.data + w.data


@kind(100)
def loops_in_a_loop(p: Program, n: int) -> None:
    """Loops in one outer loop, which pass a row back and forth between two buffers."""
    x, y = buffers(p, 8, 64)
    p.line("affine.for %i = 0 to 8 {")
    for _ in range(n):
        p.line("affine.for %j = 0 to 64 {")
        operands = f"{load(p, x, '%i, 63 - %j')}, {load(p, y, '%i, %j')}"
        store(p, p.scalar(f"arith.subf {operands} : f32"), y, "%i, %j")
        p.line("}")
        y.data = x.data[:, ::-1] - y.data
        x, y = y, x
    p.line("}")


@kind(24)
def deep_stack(p: Program, n: int) -> None:
    """Scratch rows, each made from the last, and all needed at the end."""
    x, y = buffers(p, 8, 4096)
    rows = [
        Value(p.scalar("memref.alloc() : memref<4096xf32>"), x.data[0], "memref") for _ in range(n)
    ]
    p.line("affine.for %i = 0 to 8 {")
    data, y.data = x.data, np.zeros_like(x.data)
    for i, row in enumerate(rows):
        p.line("affine.for %j = 0 to 4096 {")
        last = load(p, rows[i - 1], "4095 - %j") if i else load(p, x, "%i, %j")
        store(p, p.scalar(f"arith.addf {last}, {load(p, x, '%i, %j')} : f32"), row, "%j")
        p.line("}")
        data = (data[:, ::-1] if i else data) + x.data
        y.data = y.data + data[:, ::-1]
    p.line("affine.for %j = 0 to 4096 {")
    total = p.scalar("arith.constant 0.0 : f32")
    for row in rows:
        total = p.scalar(f"arith.addf {total}, {load(p, row, '4095 - %j')} : f32")
    store(p, total, y, "%i, %j")
    p.line("}}")


@kind(1000)
def scalar_body(p: Program, n: int) -> None:
    """One loop with a long chain of scalar ops."""
    x, w = buffers(p, 64)
    p.line("affine.for %i = 0 to 64 {")
    value, other = load(p, x, "%i"), load(p, w, "%i")
    for i in range(n):
        operands = f"{value}, {other}" if i % 3 else f"{other}, {value}"
        value = p.scalar(f"arith.subf {operands} : f32")
        x.data = x.data - w.data if i % 3 else w.data - x.data
    store(p, value, x, "%i")
    p.line("}")


@kind(100)
def unrolled_body(p: Program, n: int) -> None:
    """One loop with many loads and stores."""
    x, y = buffers(p, 64, n)
    p.line("affine.for %i = 0 to 64 {")
    for i in range(n):
        store(p, load(p, x, f"%i, {7 * i % n}"), y, f"%i, {i}")
        y.data[:, i] = x.data[:, 7 * i % n]
    p.line("}")


@kind(50)
def branches(p: Program, n: int) -> None:
    """One loop with a chain of scf.if, both sides of which use the last value."""
    x, w = buffers(p, 64)
    p.line("affine.for %i = 0 to 64 {")
    value, other = load(p, x, "%i"), load(p, w, "%i")
    for _ in range(n):
        test = p.scalar(f"arith.cmpf olt, {value}, {other} : f32")
        sides = [
            f"{{ %r = arith.{op} {value}, {other} : f32  scf.yield %r : f32 }}"
            for op in ("addf", "subf")
        ]
        value = p.scalar(f"scf.if {test} -> f32 {sides[0]} else {sides[1]}")
        x.data = np.where(x.data < w.data, x.data + w.data, x.data - w.data)
    store(p, value, x, "%i")
    p.line("}")


def composed(p: Program, n: int, step: Callable[[str, int], str], scatters: bool) -> None:
    """Copies 720 elements through n permutations; step(index, rows) writes one."""
    x, y = buffers(p, 720)
    p.line("affine.for %i = 0 to 720 {")
    index, places = "%i", np.arange(720)
    for i in range(n):
        rows = ROWS[i % 5]
        index, places = step(index, rows), places % rows * (720 // rows) + places // rows
    value = p.scalar(f"memref.load {x.name}[{'%i' if scatters else index}] : {x.type}")
    p.line(f"memref.store {value}, {y.name}[{index if scatters else '%i'}] : {y.type}")
    p.line("}")
    y.data = x.data[np.argsort(places) if scatters else places]


def affine_step(p: Program) -> Callable[[str, int], str]:
    def step(index: str, rows: int) -> str:
        shuffle = f"d mod {rows} * {720 // rows} + d floordiv {rows}"
        return p.scalar(f"affine.apply affine_map<(d) -> ({shuffle})>({index})")

    return step


@kind(70)
def affine_subscripts(p: Program, n: int) -> None:
    """A load through a chain of affine.apply."""
    composed(p, n, affine_step(p), scatters=False)


@kind(70)
def stored_subscripts(p: Program, n: int) -> None:
    """A store through the same."""
    composed(p, n, affine_step(p), scatters=True)


@kind(70)
def tensor_subscripts(p: Program, n: int) -> None:
    """The same chain in a tensor.generate, where MLIR's canonicalizer sees it."""
    x = p.argument(720)
    p.line("%result = tensor.generate { ^bb0(%i: index):")
    index, places = "%i", np.arange(720)
    for i in range(n):
        rows = ROWS[i % 5]
        index, places = affine_step(p)(index, rows), places % rows * (720 // rows) + places // rows
    value = p.scalar(f"tensor.extract {x.name}[{index}] : {x.type}")
    p.line(f"tensor.yield {value} : f32 }} : {x.type}")
    p.results = [Value("%result", x.data[places])]


@kind(70)
def arith_subscripts(p: Program, n: int) -> None:
    """A load through the same chain in arith."""

    def step(index: str, rows: int) -> str:
        r, c = (p.scalar(f"arith.constant {extent} : index") for extent in (rows, 720 // rows))
        low, high = (p.scalar(f"arith.{op} {index}, {r} : index") for op in ("remui", "divui"))
        scaled = p.scalar(f"arith.muli {low}, {c} : index")
        return p.scalar(f"arith.addi {scaled}, {high} : index")

    composed(p, n, step, scatters=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("length", type=int)
    options = parser.parse_args()
    print(KINDS[options.kind].program(options.length).text(), end="")


if __name__ == "__main__":
    main()
