// Bytecode from releases of MLIR after 22, such as the one in torch-mlir. Those encode some builtin
// attributes and types that MLIR 22 stores as text, and whose codes it does not know.
#pragma once

namespace mlir {
class ParserConfig;
} // namespace mlir

namespace lowtune {

/// Affine maps, integer sets, strided layouts, lowtune's 8-bit floats, and arith's flag `nneg`.
void readNewerBytecode(const mlir::ParserConfig &config);

} // namespace lowtune
