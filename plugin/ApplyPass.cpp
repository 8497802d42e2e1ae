// lowtune-apply, for stock mlir-opt. The library compiles in worker processes, so neither a crash
// of the compiler nor the CUDA driver gets into the host's.
#include "lowtune/Emit.h"
#include "lowtune/Text.h"
#include "plugin/Splice.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace lowtune {
namespace {

using namespace mlir;
namespace cl = llvm::cl;

/// The words stand for the enumerators, in order. An option that is not given leaves `to` alone.
template <typename Enum>
void readChoice(const detail::PassOptions::Option<std::string> &option,
                const std::vector<std::string> &words, Enum &to) {
  if (option.empty())
    return;
  const auto found = llvm::find(words, option.getValue());
  if (found == words.end())
    throw InputError((option.getArgStr() + " takes " + llvm::join(words, ", ") + ", not '" +
                      option.getValue() + "'")
                         .str());
  to = static_cast<Enum>(found - words.begin());
}

class ApplyPass : public PassWrapper<ApplyPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ApplyPass)
  ApplyPass() = default;
  // The pass manager copies the values of the options itself.
  ApplyPass(const ApplyPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "lowtune-apply"; }
  StringRef getDescription() const override {
    return "Replace a function by its form with the winners of a lowtune database";
  }

private:
  /// Dialects may not be loaded once passes run, so all that tuned code uses are loaded here.
  LogicalResult initialize(MLIRContext *context) override {
    for (const char *dialect : {"affine", "arith", "cf", "dlti", "func", "gpu", "llvm", "math",
                                "memref", "nvgpu", "nvvm", "ptr", "scf", "ub", "vector"})
      context->getOrLoadDialect(dialect);
    return success();
  }

  void runOnOperation() override {
    // No exception may reach the pass manager.
    try {
      if (failed(apply(getOperation())))
        signalPassFailure();
    } catch (const std::exception &error) {
      emitError(getOperation().getLoc()) << error.what();
      signalPassFailure();
    }
  }

  EmitRequest requestFor(ModuleOp module) const {
    // `emit` would go on with the default configs, and a slip in a build script would go unseen.
    if (!llvm::sys::fs::exists(db.getValue()))
      throw InputError("there is no database '" + db.getValue() +
                       "'; name one with db=PATH, or make one with `lowtune tune`");
    std::string bytecode;
    llvm::raw_string_ostream stream(bytecode);
    if (failed(writeBytecodeToFile(module, stream)))
      throw InputError("the module cannot be written as bytecode");
    const auto file = module.getLoc()->findInstanceOf<FileLineColLoc>();
    EmitRequest request{.source = {.path = file ? file.getFilename().str() : "the module",
                                   .function = function,
                                   .arguments = {arguments.begin(), arguments.end()},
                                   .contents = std::move(bytecode),
                                   .alternatives = alternatives},
                        .db = db,
                        .machine = {.target = target, .emulate = emulate}};
    if (threads.hasValue())
      request.machine.threads = threads;
    readChoice(timer, gpuTimerWords(), request.machine.timer);
    readChoice(precision, precisionWords(), request.precision);
    return request;
  }

  LogicalResult apply(ModuleOp module) {
    const Location location = module.getLoc();
    const Control control{.onNote = [&](const Note &said) { emitRemark(location) << said.text; }};
    const OwningOpRef<ModuleOp> tuned =
        parseSourceString<ModuleOp>(lowtune::emit(requestFor(module), control).code, &getContext());
    if (!tuned)
      return failure();
    // Its locations are in a text that nobody has.
    tuned.get().walk([&](Block *block) {
      for (BlockArgument argument : block->getArguments())
        argument.setLoc(location);
      for (Operation &op : *block)
        op.setLoc(location);
    });
    return spliceTuned(module, *tuned);
  }

  Option<std::string> db{*this, "db", cl::desc("The database"), cl::init(defaultDatabase)};
  Option<std::string> target{*this, "target", cl::desc("As for --target"), cl::init("auto")};
  Option<int> threads{*this, "threads", cl::desc("Threads of CPU kernels")};
  Option<std::string> timer{*this, "timer", cl::desc("auto, cupti, cupti-concurrent or events")};
  Option<std::string> function{*this, "function", cl::desc("The function, if there are several")};
  Option<std::string> precision{*this, "precision", cl::desc("strict, default, tf32 or relaxed")};
  ListOption<std::string> arguments{*this, "args", cl::desc("As for --arg: arg0=4x30,arg2=200")};
  Option<std::string> alternatives{*this, "alternatives", cl::desc("As for --alternatives")};
  Option<bool> emulate{*this, "emulate", cl::desc("Take winners that were chosen by estimate")};
};

} // namespace
} // namespace lowtune

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "lowtune", lowtune::version(),
          [] { mlir::PassRegistration<lowtune::ApplyPass>(); }};
}
