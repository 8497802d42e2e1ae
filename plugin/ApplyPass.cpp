// lowtune-apply, for stock mlir-opt. It has `lowtune emit` do the work, so that it picks the same
// winners, and neither a crash of the compiler nor the CUDA driver gets into the host's process.
#include "plugin/Splice.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <dlfcn.h>
#include <filesystem>

namespace lowtune {
namespace {

using namespace mlir;
namespace cl = llvm::cl;
namespace fs = std::filesystem;

/// ../bin/lowtune, as seen from this library.
std::string findLowtune() {
  Dl_info self{};
  dladdr(reinterpret_cast<void *>(&findLowtune), &self);
  std::error_code missing;
  return fs::canonical(self.dli_fname, missing).parent_path().parent_path() / "bin/lowtune";
}

/// What lowtune said, without its own name, and with the user's file in place of the scratch one.
SmallVector<std::string> messagesIn(const std::string &log, StringRef scratch, Location location) {
  const auto file = location->findInstanceOf<FileLineColLoc>();
  SmallVector<std::string> messages;
  if (const auto text = llvm::MemoryBuffer::getFile(log)) {
    for (StringRef line : llvm::split((*text)->getBuffer(), '\n')) {
      line.consume_front("lowtune: ");
      line.consume_front("error: ");
      if (!line.empty())
        messages.push_back(llvm::join(llvm::to_vector(llvm::split(line, scratch)),
                                      file ? file.getFilename().getValue() : "the module"));
    }
  }
  return messages;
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
    for (const char *dialect : {"affine", "arith", "cf", "func", "gpu", "llvm", "math", "memref",
                                "nvgpu", "nvvm", "scf", "ub", "vector"})
      context->getOrLoadDialect(dialect);
    return success();
  }

  void runOnOperation() override {
    SmallString<128> folder;
    if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("lowtune", folder)) {
      emitError(getOperation().getLoc()) << "cannot make a scratch folder: " << error.message();
      return signalPassFailure();
    }
    const llvm::scope_exit remove([&] { std::ignore = llvm::sys::fs::remove_directories(folder); });
    if (failed(apply(getOperation(), std::string(folder))))
      signalPassFailure();
  }

  std::vector<std::string> command(const std::string &input, const std::string &output) const {
    std::vector<std::string> words{findLowtune(), "emit", input, "--format", "mlir", "-o", output};
    for (const Option<std::string> *option :
         {&db, &target, &threads, &timer, &function, &precision})
      if (!option->getValue().empty())
        words.push_back(("--" + option->getArgStr() + "=" + option->getValue()).str());
    for (const std::string &argument : arguments)
      words.push_back("--arg=" + argument);
    if (emulate)
      words.emplace_back("--emulate");
    return words;
  }

  LogicalResult apply(ModuleOp module, const std::string &folder) {
    const Location location = module.getLoc();
    // `emit` would go on with the default configs, and a slip in a build script would go unseen.
    if (!llvm::sys::fs::exists(db.getValue()))
      return emitError(location) << "there is no database '" << db.getValue()
                                 << "'; name one with db=PATH, or make one with `lowtune tune`";

    const std::string input = folder + "/module.mlirbc", output = folder + "/tuned.mlir",
                      log = folder + "/log";
    std::string bytecode;
    llvm::raw_string_ostream stream(bytecode);
    if (failed(writeBytecodeToFile(module, stream)))
      return emitError(location) << "the module cannot be written as bytecode";
    std::error_code error;
    llvm::raw_fd_ostream file(input, error);
    if (!error) {
      (file << bytecode).flush();
      error = file.error();
      file.clear_error();
    }
    if (error)
      return emitError(location) << "cannot write " << input << ": " << error.message();

    const std::vector<std::string> words = command(input, output);
    std::string problem;
    const int status =
        llvm::sys::ExecuteAndWait(words.front(), SmallVector<StringRef>(words.begin(), words.end()),
                                  std::nullopt, {"", "", log}, 0, 0, &problem);
    const SmallVector<std::string> messages = messagesIn(log, input, location);
    if (status != 0)
      return emitError(location) << "lowtune emit failed: " << llvm::join(messages, "\n")
                                 << problem;
    for (const std::string &message : messages)
      emitRemark(location) << message;

    const OwningOpRef<ModuleOp> tuned = parseSourceFile<ModuleOp>(output, &getContext());
    if (!tuned)
      return failure();
    // The scratch file that the locations name is about to go.
    tuned.get().walk([&](Block *block) {
      for (BlockArgument argument : block->getArguments())
        argument.setLoc(location);
      for (Operation &op : *block)
        op.setLoc(location);
    });
    return spliceTuned(module, *tuned);
  }

  Option<std::string> db{*this, "db", cl::desc("The database"), cl::init("lowtune.db")};
  Option<std::string> target{*this, "target", cl::desc("auto, cpu, cuda or cuda:sm_90")};
  Option<std::string> threads{*this, "threads", cl::desc("Threads of CPU kernels")};
  Option<std::string> timer{*this, "timer", cl::desc("auto, cupti, cupti-concurrent or events")};
  Option<std::string> function{*this, "function", cl::desc("The function, if there are several")};
  Option<std::string> precision{*this, "precision", cl::desc("strict, default or tf32")};
  ListOption<std::string> arguments{*this, "args", cl::desc("As for --arg: arg0=4x30,arg2=200")};
  Option<bool> emulate{*this, "emulate", cl::desc("Take winners that were chosen by estimate")};
};

} // namespace
} // namespace lowtune

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "lowtune", LOWTUNE_VERSION,
          [] { mlir::PassRegistration<lowtune::ApplyPass>(); }};
}
