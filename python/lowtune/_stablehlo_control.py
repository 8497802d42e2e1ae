"""Rewrites StableHLO's loops, branches and composites, which torch-mlir does not lower."""

from typing import Any

from torch_mlir import ir


def find(module: Any, *names: str) -> list[Any]:
    """Inner ops come before those that hold them."""
    found = []

    def collect(op: Any) -> Any:
        if op.name in names:
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.operation.walk(collect)
    return found


def inline_composites(module: Any) -> None:
    for op in find(module, "stablehlo.composite"):
        with ir.InsertionPoint(op), op.location:
            callee = {"callee": op.attributes["decomposition"]}
            _replace(op, ir.Operation.create("func.call", _types(op), list(op.operands), callee))


def to_scf(module: Any) -> None:
    for op in find(module, "stablehlo.while", "stablehlo.if", "stablehlo.case"):
        with ir.InsertionPoint(op), op.location:
            rewrite = {"while": _loop, "if": _branch, "case": _switch}[op.name.partition(".")[2]]
            _replace(op, rewrite(op))


def _types(op: Any) -> list[Any]:
    return [result.type for result in op.results]


def _replace(old: Any, new: Any) -> None:
    for before, after in zip(old.results, new.results, strict=True):
        before.replace_all_uses_with(after)
    old.erase()


def _scalar(tensor: Any) -> Any:
    return ir.Operation.create("tensor.extract", [tensor.type.element_type], [tensor]).result


def _move(source: Any, target: Any, *, is_condition: bool = False) -> None:
    source.blocks[0].append_to(target)
    block = target.blocks[0]
    end = list(block.operations)[-1]
    with ir.InsertionPoint(end):
        if is_condition:
            ir.Operation.create("scf.condition", [], [_scalar(end.operands[0]), *block.arguments])
        else:
            ir.Operation.create("scf.yield", [], list(end.operands))
    end.erase()


def _loop(op: Any) -> Any:
    loop = ir.Operation.create("scf.while", _types(op), list(op.operands), regions=2)
    _move(op.regions[0], loop.regions[0], is_condition=True)
    _move(op.regions[1], loop.regions[1])
    return loop


def _branch(op: Any) -> Any:
    branch = ir.Operation.create("scf.if", _types(op), [_scalar(op.operands[0])], regions=2)
    for source, target in zip(op.regions, branch.regions, strict=True):
        _move(source, target)
    return branch


def _switch(op: Any) -> Any:
    """The last branch is taken for an index out of range too, so it becomes the default."""
    *cases, last = op.regions
    index = ir.Operation.create("arith.index_cast", [ir.IndexType.get()], [_scalar(op.operands[0])])
    labels = {"cases": ir.DenseI64ArrayAttr.get(list(range(len(cases))))}
    switch = ir.Operation.create(
        "scf.index_switch", _types(op), [index.result], labels, regions=len(cases) + 1
    )
    for source, target in zip([last, *cases], switch.regions, strict=True):
        _move(source, target)
    return switch
