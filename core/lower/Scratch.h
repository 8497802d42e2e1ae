// The memory for the temporaries of an emitted function. It is kept for the next call, since fresh
// pages can cost as much time as the kernels. A call that finds it in use allocates its own:
//
//   found = exchange(state, InUse)
//   block = found == Kept ? kept : alloc
//   ...
//   if (found == InUse) dealloc block  else { kept = block; exchange(state, Kept) }
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

class Scratch {
public:
  static constexpr std::int64_t alignment = 64;

  /// Takes the block where `builder` is, and adds globals whose names start with `name`.
  Scratch(mlir::OpBuilder &builder, mlir::ModuleOp module, const std::string &name,
          std::int64_t bytes);

  mlir::Value view(mlir::MemRefType type, std::int64_t offset);
  void giveBack();

private:
  enum class State : std::uint8_t { None, InUse, Kept };
  mlir::Value constant(State value);
  mlir::Value exchange(State value);
  mlir::Value wasFound(State value);

  mlir::OpBuilder &builder;
  mlir::Location at = builder.getUnknownLoc();
  mlir::Value state, kept, found, block;
};

} // namespace lowtune
