// From the loop IR to MLIR operations.
#pragma once

#include "core/schedule/Schedule.h"

#include "mlir/IR/Builders.h"

namespace lowtune {

mlir::Type typeOf(mlir::MLIRContext *context, ir::Type type);
/// A flat memref; shared arrays are in the workgroup address space.
mlir::MemRefType typeOf(mlir::MLIRContext *context, const ir::Array &array);
/// A CudaTensorMap. As a vector it has the alignment that TMA needs, also as a parameter.
inline constexpr ir::Type tensorMapType{Scalar::I64, sizeof(CudaTensorMap) / 8};

class Emitter {
public:
  struct Style {
    bool affineControl = true;  ///< affine.for and affine.if, where their operands allow.
    bool affineAccesses = true; ///< Likewise affine.load, affine.store and affine.apply.
    bool contract = false;      ///< Multiplies and adds may fuse.
    bool isForGpu = false;
  };

  Emitter(mlir::OpBuilder &builder, const ir::Symbols &symbols, Style style);

  void bindArray(ir::ArrayId array, mlir::Value memref) { arrays[array] = memref; }
  void bindVariable(const ir::Expr &var, mlir::Value value, bool isAffine = true);

  /// Tensor maps are the first parameters of the kernel with this name.
  void bindTensorMaps(std::string kernel) { kernelName = std::move(kernel); }

  /// Allocates the private and shared arrays of a kernel's body, then emits it.
  void emitKernelBody(const ir::Block &body);

private:
  /// An affine map under construction, and its operands.
  struct AffineForm {
    llvm::SmallVector<mlir::Value> operands;
    llvm::SmallVector<mlir::AffineExpr> results;
    mlir::AffineMap map(mlir::MLIRContext *context) const;
  };

  // Emitter.cpp: statements.
  void emit(const ir::Block &block);
  void emitStore(const ir::Store &store);
  void emitBranches(const ir::If &branch);
  void emitFor(const ir::For &loop);
  void emitWhile(const ir::While &loop);
  /// Emits `then` and `otherwise` as the branches of an if that yields what they give.
  mlir::Value emitIf(const ir::Expr &condition, mlir::Type type,
                     llvm::function_ref<mlir::Value()> then,
                     llvm::function_ref<mlir::Value()> otherwise);
  /// Values made by `body` are forgotten after it, since they do not dominate what follows.
  void within(mlir::Block *block, llvm::function_ref<void()> body);
  /// Forgets the loads that such effects make stale.
  void invalidate(const ir::Effects &effects);

  // EmitValues.cpp: expressions.
  mlir::Value value(const ir::Expr &expr);
  mlir::Value emitExpr(const ir::Expr &expr);
  mlir::Value emitSum(const ir::Expr &index, const ir::Sum &sum);
  mlir::Value emitDiv(const ir::Div &div);
  mlir::Value emitMod(const ir::Mod &mod);
  mlir::Value emitLoad(const ir::Load &load, ir::Type type);
  mlir::Value emitOp(const ir::Op &op, ir::Type type);
  mlir::Value emitShuffle(const ir::Shuffle &shuffle);
  template <typename Op>
  mlir::Value emitBinary(const ir::Expr &a, const ir::Expr &b);
  mlir::AffineExpr toAffine(const ir::Expr &index, AffineForm &form) const;
  /// The indices as the results of one map.
  std::optional<AffineForm> affineForm(llvm::ArrayRef<ir::Expr> indices) const;

  // EmitIntrinsics.cpp.
  /// Gives the result, of `type`, where the intrinsic has one.
  mlir::Value emitCall(const ir::Call &call, ir::Type type = {});
  mlir::Value emitLoadMatrix(const ir::Call &call, ir::Type type);
  mlir::Value emitMma(const ir::Call &call, ir::Type type);
  void emitAsyncCopy(const ir::Store &store);

  // EmitAtomics.cpp.
  void emitAtomicUpdate(const ir::Call &call);
  mlir::Value pointerToElement(const ir::Address &address);

  // EmitHopper.cpp.
  mlir::Value emitHopperCall(const ir::Call &call);
  void emitWgmma(const ir::Call &call);
  void emitBoxCopy(const ir::Call &call);
  void emitStoreMatrix(const ir::Call &call);
  /// PTX whose first operands are `count` private values, which it reads and writes in place.
  void updateSums(const ir::Address &first, int64_t count, const std::string &text,
                  llvm::ArrayRef<mlir::Value> others);
  /// These give an i32, but the last an i64.
  mlir::Value word(int64_t constant);
  mlir::Value wordOf(const ir::Expr &index);
  mlir::Value startOf(ir::ArrayId shared);
  mlir::Value sharedAddress(const ir::Address &address);
  mlir::Value lowerHalfOfDescriptor(const ir::Address &start, int64_t panelBytes);
  mlir::Value addressOfTensorMap(int64_t map);

  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(), std::forward<Args>(args)...);
  }

  struct Known {
    mlir::Value value;
    int time = 0;
  };

  mlir::OpBuilder &builder;
  const ir::Symbols &symbols;
  Style style;
  std::map<ir::ArrayId, mlir::Value> arrays;
  std::map<ir::VarId, std::pair<mlir::Value, bool>> variables;
  std::map<ir::Expr, Known> known;
  std::vector<ir::Expr> learned; ///< The keys of `known`, oldest first.
  std::map<ir::ArrayId, int> lastWrite;
  int clock = 0;
  std::string kernelName;
};

} // namespace lowtune
