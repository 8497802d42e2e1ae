"""Small MLIR functions for the tests of the native module."""

from lowtune import _core, _engine


def build(text, model=None, *, arguments=(), target="cpu"):
    source = _engine.Source("test.mlir", arguments=arguments, contents=text.encode())
    return _engine.build(model or _core.Model(), source, _engine.Options(target=target))


def add(shape="2x3", element="f32"):
    kind = f"tensor<{shape}x{element}>"
    return f"""
    func.func @add(%a: {kind}, %b: {kind}) -> {kind} {{
      %sum = arith.addf %a, %b : {kind}
      return %sum : {kind}
    }}"""


def identities(*kinds):
    arguments = ", ".join(f"%a{i}: tensor<{kind}>" for i, kind in enumerate(kinds))
    types = ", ".join(f"tensor<{kind}>" for kind in kinds)
    values = ", ".join(f"%a{i}" for i in range(len(kinds)))
    return f"func.func @same({arguments}) -> ({types}) {{ return {values} : {types} }}"


SCALE_IN_PLACE = """
func.func @scale(%x: memref<4xf32>, %factor: f32, %offset: i8) {
  %shift = arith.sitofp %offset : i8 to f32
  affine.for %i = 0 to 4 {
    %old = affine.load %x[%i] : memref<4xf32>
    %scaled = arith.mulf %old, %factor : f32
    %new = arith.addf %scaled, %shift : f32
    affine.store %new, %x[%i] : memref<4xf32>
  }
  return
}"""


def matmul(size):
    kind = f"tensor<{size}x{size}xf32>"
    return f"""
    func.func @matmul(%a: {kind}, %b: {kind}, %c: {kind}) -> {kind} {{
      %d = linalg.matmul ins(%a, %b : {kind}, {kind}) outs(%c : {kind}) -> {kind}
      return %d : {kind}
    }}"""
