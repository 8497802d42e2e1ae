// lowtune-opt: mlir-opt with the steps of lowtune's compiler as passes.
#include "core/Error.h"
#include "core/import/Arguments.h"
#include "core/import/Context.h"
#include "core/import/Entry.h"
#include "core/lower/Kernels.h"
#include "core/lower/Pipeline.h"
#include "tools/opt/LoopIr.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/ToolOutputFile.h"

#include <array>

namespace lowtune {
namespace {

namespace cl = llvm::cl;
using mlir::ModuleOp;
using mlir::func::FuncOp;

/// A pass whose work may throw.
template <typename Derived>
class Stage : public mlir::PassWrapper<Derived, mlir::OperationPass<ModuleOp>> {
  /// Dialects may not be loaded once passes run, so all that the emitter uses are loaded here.
  mlir::LogicalResult initialize(mlir::MLIRContext *context) override {
    for (const char *dialect : {"affine", "arith", "func", "gpu", "llvm", "math", "memref", "nvgpu",
                                "nvvm", "scf", "vector"})
      context->getOrLoadDialect(dialect);
    return mlir::success();
  }

  void runOnOperation() override {
    try {
      transform(this->getOperation());
    } catch (const std::exception &error) {
      mlir::emitError(this->getOperation().getLoc(), error.what());
      this->signalPassFailure();
    }
  }

  virtual void transform(ModuleOp module) = 0;

  Stage() = default;
  // The pass manager copies the values of the options itself.
  Stage(const Stage &) = default;
  friend Derived;
};

cl::ValuesClass precisions() {
  return cl::values(clEnumValN(Precision::Strict, "strict", "Keep the order of float sums"),
                    clEnumValN(Precision::Default, "default", "Reorder sums, fuse multiply-adds"),
                    clEnumValN(Precision::Tf32, "tf32", "Also allow TF32"),
                    clEnumValN(Precision::Relaxed, "relaxed", "Also allow Winograd"));
}

constexpr const char *alternativesHelp = "Choices above tasks, such as fuse_attention=no";

void printDumps(const std::vector<IrDump> &dumps) {
  for (const auto &[stage, text] : dumps)
    llvm::outs() << "// IR after " << stage << "\n" << text;
  llvm::outs().flush();
}

/// Takes a module in the form of Imported::module, and leaves it empty.
Program takeProgram(ModuleOp module, Precision precision, const std::string &alternatives,
                    const std::string &printedStage = "") {
  FuncOp function = chooseEntry(module, "");
  if (!function.getBody().hasOneBlock())
    throw InputError(concat(describe(function.getLoc()),
                            ": the function has several blocks; run --lift-cf-to-scf first"));
  auto parametersOf = [&](const char *prefix, mlir::TypeRange types) {
    std::vector<Parameter> parameters;
    for (const mlir::Type type : types) {
      const auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
      if (shaped && !(llvm::isa<mlir::MemRefType>(type) && shaped.hasStaticShape()))
        throw InputError(concat(describe(function.getLoc()), ": ", prefix, parameters.size(),
                                " is neither a scalar nor a memref of static shape; bufferize "
                                "the function first"));
      Parameter parameter = parameterOf(concat(prefix, parameters.size()), type, function.getLoc());
      if (shaped)
        setShape(parameter, shaped.getShape(), function.getLoc());
      parameters.push_back(std::move(parameter));
    }
    return parameters;
  };
  IrDumper dumper(printedStage);
  Program program = partitionModule(module,
                                    {.name = function.getName().str(),
                                     .arguments = parametersOf("arg", function.getArgumentTypes()),
                                     .results = parametersOf("result", function.getResultTypes())},
                                    precision, dumper, alternatives);
  printDumps(dumper.take());
  module.getBody()->clear();
  return program;
}

std::string describeLoop(const LoopVerdict &loop) {
  constexpr std::array kinds{"parallel", "reduction", "sequential"};
  return concat(kinds[static_cast<int>(loop.kind)], " ", loop.extent ? concat(loop.extent) : "?",
                loop.reason.empty() ? "" : ": ", loop.reason);
}

struct PartitionPass : Stage<PartitionPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PartitionPass)
  PartitionPass() = default;
  PartitionPass(const PartitionPass &other) : Stage(other) {}

  llvm::StringRef getArgument() const override { return "lowtune-partition"; }
  llvm::StringRef getDescription() const override {
    return "Replace a function of loops over static buffers by its tasks";
  }

  void transform(ModuleOp module) override {
    const Program program = takeProgram(module, precision, alternatives);
    mlir::Builder builder(module);
    for (auto [task, loops] : llvm::zip_equal(program.tasks, program.loops)) {
      if (mlir::failed(mlir::parseSourceString(task.source, module.getBody(), module.getContext())))
        throw InternalError(concat("the source of task ", task.key, " does not parse"));
      llvm::SmallVector<mlir::Attribute> verdicts;
      for (const LoopVerdict &loop : loops)
        verdicts.push_back(builder.getStringAttr(describeLoop(loop)));
      auto function = llvm::cast<FuncOp>(module.getBody()->back());
      function.setName("task_" + task.key);
      function->setAttr("lowtune.count", builder.getI64IntegerAttr(task.count));
      function->setAttr("lowtune.loops", builder.getArrayAttr(verdicts));
      function->setAttr("lowtune.summary", builder.getStringAttr(task.summary));
    }
  }

  Option<Precision> precision{*this, "precision", cl::init(Precision::Default), precisions()};
  Option<std::string> alternatives{*this, "alternatives", cl::desc(alternativesHelp)};
};

struct SchedulePass : Stage<SchedulePass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SchedulePass)
  SchedulePass() = default;
  SchedulePass(const SchedulePass &other) : Stage(other) {}

  llvm::StringRef getArgument() const override { return "lowtune-schedule"; }
  llvm::StringRef getDescription() const override {
    return "Replace a function of loops over static buffers by its tuned form";
  }

  void transform(ModuleOp module) override {
    if (threads < 1)
      throw InputError(concat("threads is ", threads.getValue(), "; it must be at least 1"));
    if (!printedStage.empty())
      requireStage(printedStage);
    Target chosen = parseTarget(target);
    chosen.threads = threads;
    const Program program = takeProgram(module, precision, alternatives, printedStage);
    if (!printedStage.empty())
      for (const Task &task : program.tasks)
        printStages(task, chosen);
    emitTuned(module, program, chosen, std::vector<std::string>(program.tasks.size(), config));
  }

  void printStages(const Task &task, const Target &chosen) {
    const IrDumps dumps = dumpTask(task, chosen, config, printedStage);
    printDumps(dumps.stages);
    if (!dumps.failure.empty())
      throw std::runtime_error(dumps.failure);
  }

  Option<std::string> target{*this, "target", cl::desc("cpu, cpu:NAME or cuda:sm_NN"),
                             cl::init("cpu")};
  Option<int> threads{*this, "threads", cl::desc("Threads of CPU kernels"), cl::init(1)};
  Option<Precision> precision{*this, "precision", cl::init(Precision::Default), precisions()};
  Option<std::string> alternatives{*this, "alternatives", cl::desc(alternativesHelp)};
  Option<std::string> config{*this, "config",
                             cl::desc("KNOB=VALUE,... without spaces, for every task")};
  Option<std::string> printedStage{*this, "print-ir-after",
                                   cl::desc("Print the IR after this stage, or after all")};
};

/// Whether a function holds, beside constants, just the nest that convertToLaunch takes. Upstream's
/// converters assert where it does not.
bool isLaunchable(FuncOp function, unsigned depth) {
  mlir::Block *block = &function.front();
  for (; depth > 0; --depth) {
    auto loops = llvm::make_filter_range(block->without_terminator(), [&](mlir::Operation &op) {
      return block != &function.front() || !op.hasTrait<mlir::OpTrait::ConstantLike>();
    });
    if (!llvm::hasSingleElement(loops) || loops.begin()->getNumResults() > 0 ||
        loops.begin()->getName().getStringRef() != "affine.for")
      return false;
    block = &loops.begin()->getRegion(0).front();
  }
  return true;
}

struct ConvertToLaunchPass : Stage<ConvertToLaunchPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertToLaunchPass)
  ConvertToLaunchPass() = default;
  ConvertToLaunchPass(const ConvertToLaunchPass &other) : Stage(other) {}

  llvm::StringRef getArgument() const override { return "lowtune-convert-to-launch"; }
  llvm::StringRef getDescription() const override {
    return "Make a gpu.launch of the loops of each function, which are taken to be parallel";
  }

  void transform(ModuleOp module) override {
    for (const unsigned count : {blockLoops.getValue(), threadLoops.getValue()})
      if (count < 1 || count > 3)
        throw InputError(concat("block-loops and thread-loops are 1 to 3, not ", count));
    for (FuncOp function : module.getOps<FuncOp>()) {
      if (function.isExternal())
        continue;
      const unsigned depth = blockLoops + threadLoops;
      if (conversion == Conversion::Affine && !isLaunchable(function, depth))
        throw InputError(concat(describe(function.getLoc()),
                                ": the function must be a perfect nest of ", depth, " affine.for"));
      convertToLaunch(function, conversion, blockLoops, threadLoops);
    }
  }

  Option<Conversion> conversion{
      *this, "conversion", cl::init(Conversion::Scf),
      cl::values(clEnumValN(Conversion::Affine, "affine", "From a perfect nest of affine.for"),
                 clEnumValN(Conversion::Scf, "scf", "From two nested parallel loops"))};
  Option<unsigned> blockLoops{*this, "block-loops", cl::desc("affine.for loops of the grid"),
                              cl::init(1)};
  Option<unsigned> threadLoops{*this, "thread-loops", cl::desc("affine.for loops of the block"),
                               cl::init(1)};
};

struct LoopIrOptions {
  cl::list<std::string> passes{
      "loop-ir", cl::ValueOptional, cl::CommaSeparated, cl::value_desc("pass,..."),
      cl::desc("Read lowtune's loop IR in place of MLIR, and run these partition passes on it")};
  cl::opt<Precision> precision{"loop-ir-precision", cl::desc("The precision for --loop-ir"),
                               cl::init(Precision::Default), precisions()};
  cl::opt<std::string> alternatives{"loop-ir-alternatives", cl::desc(alternativesHelp)};
};

int loopIrMain(const LoopIrOptions &options, const std::string &input, const std::string &output) {
  LoopIrRequest request{
      .path = input,
      .passes = {options.passes.begin(), options.passes.end()},
      .precision = options.precision,
      .alternatives = options.alternatives,
      .splitMarker = mlir::MlirOptMainConfig::createFromCLOptions().inputSplitMarker().str()};
  std::erase(request.passes, "");
  try {
    std::string cause;
    const std::unique_ptr<llvm::ToolOutputFile> file = mlir::openOutputFile(output, &cause);
    if (!file)
      throw InputError(cause);
    runOnLoopIr(request, file->os());
    file->keep();
  } catch (const std::exception &error) {
    llvm::errs() << "error: " << error.what() << "\n";
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

} // namespace
} // namespace lowtune

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  lowtune::registerUpstream(registry);
  mlir::PassRegistration<lowtune::PartitionPass>();
  mlir::PassRegistration<lowtune::SchedulePass>();
  mlir::PassRegistration<lowtune::ConvertToLaunchPass>();
  lowtune::LoopIrOptions loopIr;
  const auto [input, output] =
      mlir::registerAndParseCLIOptions(argc, argv, "mlir-opt with lowtune's passes\n", registry);
  if (loopIr.passes.getNumOccurrences() > 0)
    return lowtune::loopIrMain(loopIr, input, output);
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, input, output, registry));
}
