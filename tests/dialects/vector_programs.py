"""Random programs whose vector loads and stores overlap, each with its meaning in NumPy.

A statement is a line of MLIR and a function that does the same to a dictionary of values.
"""

import itertools
import random

import numpy as np

SIZE = 12
V, M, WHOLE = "vector<4xi32>", "vector<4xi1>", f"memref<{SIZE}xi32>"
PART = f"memref<{SIZE - 2}xi32, strided<[1], offset: 2>>"
BUFFERS = {"%x": WHOLE, "%y": WHOLE, "%part": PART}


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = (f"%v{i}" for i in itertools.count())
        self.lines = []

    def block(self, vectors, indices, length):
        """Gives the function that runs the block, and adds its vectors to the list."""
        kinds = [self.load, self.load, self.store, self.compute, self.compute, self.move]
        kinds += [self.loop] if len(indices) < 5 else []
        steps = [self.random.choice(kinds)(vectors, indices) for _ in range(length)]
        return lambda s: [step(s) for step in steps]

    def pick(self, vectors):
        return self.random.choice(vectors[-4:])

    def define(self, vectors, text, meaning):
        name = next(self.names)
        vectors.append(name)
        self.lines.append(f"{name} = {text}")
        return lambda s: s.update({name: np.array(meaning(s), np.int32)})

    def place(self, vectors, indices):
        buffer, i = self.random.choice(list(BUFFERS)), self.random.choice(indices)
        a, b, mask = self.pick(vectors), self.pick(vectors), next(self.names)
        self.lines.append(f"{mask} = arith.cmpi sle, {a}, {b} : {V}")
        return (
            f"{buffer}[{i}]",
            BUFFERS[buffer],
            mask,
            lambda s: (s[buffer][s[i] :][:4], s[a] <= s[b]),
        )

    def load(self, vectors, indices):
        at, kind, mask, lanes = self.place(vectors, indices)
        if self.random.random() < 0.7:
            return self.define(vectors, f"vector.load {at} : {kind}, {V}", lambda s: lanes(s)[0])
        other = self.pick(vectors)
        text = f"vector.maskedload {at}, {mask}, {other} : {kind}, {M}, {V} into {V}"
        return self.define(vectors, text, lambda s: np.where(lanes(s)[1], lanes(s)[0], s[other]))

    def store(self, vectors, indices):
        at, kind, mask, lanes = self.place(vectors, indices)
        value = self.pick(vectors)
        if self.random.random() < 0.7:
            self.lines.append(f"vector.store {value}, {at} : {kind}, {V}")
            return lambda s: np.copyto(lanes(s)[0], s[value])
        self.lines.append(f"vector.transfer_write {value}, {at}, {mask} : {V}, {kind}")
        return lambda s: np.copyto(lanes(s)[0], s[value], where=lanes(s)[1])

    def compute(self, vectors, _):
        a, b = self.pick(vectors), self.pick(vectors)
        op, meaning = self.random.choice([("addi", np.add), ("subi", np.subtract)])
        return self.define(vectors, f"arith.{op} {a}, {b} : {V}", lambda s: meaning(s[a], s[b]))

    def move(self, vectors, _):
        a, b, between = self.pick(vectors), self.pick(vectors), next(self.names)
        kind = self.random.randrange(3)
        if kind == 0:
            order = self.random.choices(range(8), k=4)
            text = f"vector.shuffle {a}, {b} {order} : {V}, {V}"
            return self.define(vectors, text, lambda s: np.r_[s[a], s[b]][order])
        if kind == 1:
            self.lines.append(f"{between} = vector.reduction <xor>, {a} : {V} into i32")
            text = f"vector.insert {between}, {b}[0] : i32 into {V}"
            return self.define(vectors, text, lambda s: [np.bitwise_xor.reduce(s[a]), *s[b][1:]])
        square = "vector<2x2xi32>"
        self.lines.append(f"{between} = vector.shape_cast {a} : {V} to {square}")
        self.lines.append(f"{between}t = vector.transpose {between}, [1, 0] : {square} to {square}")
        text = f"vector.shape_cast {between}t : {square} to {V}"
        return self.define(vectors, text, lambda s: s[a][[0, 2, 1, 3]])

    def loop(self, vectors, indices):
        first, second, i, p, q = itertools.islice(self.names, 5)
        a, b = self.pick(vectors), self.pick(vectors)
        self.lines.append(
            f"{first}, {second} = scf.for {i} = %c0 to %c3 step %c1"
            f" iter_args({p} = {a}, {q} = {b}) -> ({V}, {V}) {{"
        )
        inner = [*vectors, p, q]
        body = self.block(inner, [*indices, i], self.random.randrange(1, 6))
        c, d = self.pick(inner), self.pick(inner)
        self.lines.append(f"scf.yield {c}, {d} : {V}, {V} }}")
        vectors += [first, second]

        def run(s):
            s[p], s[q] = s[a], s[b]
            for s[i] in range(3):
                body(s)
                s[p], s[q] = s[c], s[d]
            s[first], s[second] = s[p], s[q]

        return run


def program(seed, x, y, v):
    """Gives the text of a function of x, y and v, and x, y and its result afterwards."""
    writer, vectors = Writer(seed), ["%v"]
    state = {"%x": x.copy(), "%y": y.copy(), "%v": v, "%c0": 0, "%c1": 1, "%c3": 3}
    state["%part"] = state["%x"][2:]
    writer.block(vectors, ["%c0", "%c1", "%c3"], 24)(state)
    lines = [f"func.func @f(%x: {WHOLE}, %y: {WHOLE}, %v: {V}) -> {V} {{"]
    lines += [f"%c{i} = arith.constant {i} : index" for i in [0, 1, 3]]
    lines += [f"%part = memref.subview %x[2][{SIZE - 2}][1] : {WHOLE} to {PART}", *writer.lines]
    text = "\n".join([*lines, f"return {vectors[-1]} : {V} }}"])
    return text, state["%x"], state["%y"], state[vectors[-1]]
