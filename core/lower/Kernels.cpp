#include "core/lower/Kernels.h"

#include "core/Error.h"
#include "core/import/Context.h"
#include "core/lower/Emitter.h"
#include "core/lower/Steps.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace lowtune {

using namespace ir;
namespace affine = mlir::affine;

void runLowering(mlir::Operation *module, const std::string &pipeline) {
  if (const std::optional<std::string> failure = runPipeline(module, pipeline))
    throw VariantFailure(FailureKind::CompileError, *failure);
}

void expandCommonMath(mlir::ModuleOp module) {
  legalizeMath(module);
  expandFloat8Conversions(module);
  runLowering(module, "convert-math-to-funcs,cse");
}

void lowerCommonOps(mlir::ModuleOp module) {
  runLowering(module, "lower-affine");
  expandCommonMath(module);
}

namespace {

enum class LoopForm : std::uint8_t { AffineFor, AffineParallel, ScfParallel };

/// A function under construction: maps, arrays and counters in, loops, a body.
class FunctionBuilder {
public:
  FunctionBuilder(mlir::ModuleOp module, const std::string &name, const Symbols &symbols,
                  llvm::ArrayRef<ArrayId> arrays, llvm::ArrayRef<Counter> counters,
                  std::size_t tensorMaps, Emitter::Style style)
      : builder(mlir::OpBuilder::atBlockEnd(module.getBody())), emitter(builder, symbols, style) {
    for (const char *dialect :
         {"affine", "arith", "func", "gpu", "math", "memref", "scf", "vector"})
      module.getContext()->getOrLoadDialect(dialect);
    llvm::SmallVector<mlir::Type> types(tensorMaps, typeOf(builder.getContext(), tensorMapType));
    for (ArrayId array : arrays)
      types.push_back(typeOf(builder.getContext(), symbols[array]));
    types.append(counters.size(), builder.getIndexType());
    emitter.bindTensorMaps(name);
    function = mlir::func::FuncOp::create(builder, at, name, builder.getFunctionType(types, {}));
    builder.setInsertionPointToStart(function.addEntryBlock());
    builder.setInsertionPoint(mlir::func::ReturnOp::create(builder, at));
    for (auto [position, array] : llvm::enumerate(arrays))
      emitter.bindArray(array, function.getArgument(tensorMaps + position));
    for (auto [position, counter] : llvm::enumerate(counters))
      emitter.bindVariable(counter.var,
                           function.getArgument(tensorMaps + arrays.size() + position));
  }

  /// Goes on inside the new loops.
  void openLoops(llvm::ArrayRef<Expr> vars, LoopForm form) {
    const auto extents = llvm::map_to_vector(vars, [](const Expr &var) { return extentOf(var); });
    if (vars.empty())
      return;
    if (form == LoopForm::AffineFor) {
      enter(vars.front(), affine::AffineForOp::create(builder, at, 0, extents[0]).getBody());
      openLoops(vars.drop_front(), form);
    } else if (form == LoopForm::AffineParallel) {
      enter(vars,
            affine::AffineParallelOp::create(builder, at, mlir::TypeRange(),
                                             llvm::ArrayRef<mlir::arith::AtomicRMWKind>(), extents)
                .getBody());
    } else {
      // The launch takes its sizes from above the outermost loop.
      auto top = mlir::OpBuilder::atBlockBegin(&function.front());
      auto index = [&](int64_t value) -> mlir::Value {
        return mlir::arith::ConstantIndexOp::create(top, at, value);
      };
      const llvm::SmallVector<mlir::Value> zeros(vars.size(), index(0)),
          ones(vars.size(), index(1));
      enter(vars, mlir::scf::ParallelOp::create(builder, at, zeros,
                                                llvm::map_to_vector(extents, index), ones)
                      .getBody());
    }
  }

  mlir::OpBuilder builder;
  mlir::Location at = builder.getUnknownLoc();
  Emitter emitter;
  mlir::func::FuncOp function;

private:
  void enter(llvm::ArrayRef<Expr> vars, mlir::Block *body) {
    for (auto [var, value] : llvm::zip_equal(vars, body->getArguments()))
      emitter.bindVariable(var, value);
    builder.setInsertionPointToStart(body);
  }
};

Dim3 sizesOf(llvm::ArrayRef<Expr> vars) {
  auto along = [&](std::size_t d) { return d < vars.size() ? extentOf(vars[d]) : 1; };
  return {along(0), along(1), along(2)};
}

/// Later architectures have TMA and mbarriers too, but nothing that takes a warpgroup.
bool needsHopper(const ScheduledKernel &kernel) {
  bool found = false;
  walk(kernel.body, [&](const Stmt &stmt) {
    if (const auto *call = stmt.as<Call>())
      found |= infoOf(call->intrinsic).scope == IntrinsicInfo::Scope::Warpgroup;
  });
  return found;
}

} // namespace

std::vector<EmittedKernel> emitKernels(mlir::ModuleOp module, const std::string &prefix,
                                       const ScheduledTask &task, const Target &target,
                                       Precision precision) {
  const bool affineLoops = task.route.conversion == Conversion::Affine;
  const bool affineAccesses = task.route.indexing == Indexing::Affine;
  // A map can only use the variables of affine loops, so the scf route then starts from
  // affine.parallel, and turns that into scf.parallel when it converts.
  const LoopForm form = affineLoops
                            ? LoopForm::AffineFor
                            : (affineAccesses ? LoopForm::AffineParallel : LoopForm::ScfParallel);
  const Emitter::Style style{affineLoops || affineAccesses, affineAccesses,
                             precision != Precision::Strict, target.isCuda()};
  if (target.isCuda())
    for (const char *dialect : {"llvm", "nvgpu", "nvvm"})
      module.getContext()->getOrLoadDialect(dialect);

  std::vector<EmittedKernel> emitted;
  for (const ScheduledKernel &kernel : task.kernels) {
    EmittedKernel result{{.name = concat(prefix, "_", emitted.size())}, {}};
    for (ArrayId array : effectsOf(kernel.body).touched())
      if (task.symbols[array].memory == Memory::Global)
        result.arrays.push_back(array);
    std::vector<Counter> counters = task.counters;
    for (const Expr &var : kernel.hostLoops)
      counters.push_back({var});
    FunctionBuilder code(module, result.kernel.name, task.symbols, result.arrays, counters,
                         kernel.tensorMaps.size(), style);
    code.function.setPrivate();
    code.openLoops(kernel.blocks, form);
    code.openLoops(kernel.threads, form);
    code.emitter.emitKernelBody(kernel.body);
    result.kernel.grid = sizesOf(kernel.blocks);
    result.kernel.block = sizesOf(kernel.threads);
    result.kernel.registerLimit = kernel.registerLimit;
    result.kernel.needsHopper = needsHopper(kernel);
    result.kernel.tensorMaps = kernel.tensorMaps;
    for (TensorMap &map : result.kernel.tensorMaps)
      map.buffer = static_cast<int>(llvm::find(result.arrays, map.buffer) - result.arrays.begin());
    if (target.isCuda())
      result.kernel.dynamicSharedBytes = convertToLaunch(
          code.function, task.route.conversion, kernel.blocks.size(), kernel.threads.size());
    else if (affineLoops && !kernel.blocks.empty() &&
             mlir::failed(
                 affine::affineParallelize(*code.function.getOps<affine::AffineForOp>().begin())))
      throw VariantFailure(FailureKind::CompileError,
                           "the loop over the threads did not become affine.parallel");
    emitted.push_back(std::move(result));
  }
  return emitted;
}

} // namespace lowtune
