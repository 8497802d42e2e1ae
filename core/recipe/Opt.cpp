#include "core/recipe/Opt.h"

#include "core/Error.h"
#include "core/codegen/RuntimeLibraries.h"
#include "core/codegen/Subprocess.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

std::string fileBeside(const RecipeFile &recipe, const std::string &path) {
  const fs::path found = (fs::path(recipe.path).parent_path() / path).lexically_normal();
  if (std::error_code missing; !fs::is_regular_file(found, missing))
    throw InputError(concat(recipe.path, ": there is no file ", found.string(),
                            "; paths in a recipe are relative to its folder"));
  return found;
}

std::string programOf(const RecipeFile &recipe, const std::string &opt) {
  if (opt.empty())
    return fileBeside(recipe, llvmToolsFolder() + "/mlir-opt");
  if (opt.find('/') == std::string::npos)
    if (const llvm::ErrorOr<std::string> onPath = llvm::sys::findProgramByName(opt))
      return fs::absolute(*onPath);
  std::string program = fileBeside(recipe, opt);
  if (!llvm::sys::fs::can_execute(program))
    throw InputError(concat(recipe.path, ": ", program, " is not executable"));
  return program;
}

std::string replaced(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

/// MLIR follows an error with the whole op, and a crash with its stack.
std::string abridged(StringRef output) {
  constexpr std::size_t most = 1500;
  return output.take_front(most).str() + (output.size() > most ? " ..." : "");
}

std::string runOpt(std::vector<std::string> command, const std::string &payload,
                   const std::string &pipeline, int seconds) {
  const MemoryFile input(payload), output;
  command.insert(command.end(), {input.path(), "--pass-pipeline=" + pipeline, "-o", output.path()});
  const Finished run = runProgram(command, seconds);
  const std::string name = fs::path(command.front()).filename(),
                    said = abridged(replaced(run.output, input.path(), "input"));
  switch (run.how) {
  case Finished::How::Succeeded:
    return output.read();
  case Finished::How::Failed:
    throw VariantFailure(FailureKind::CompileError, concat(name, " failed: ", said));
  case Finished::How::Died:
    throw VariantFailure(FailureKind::Crash, concat(name, " died: ", said));
  case Finished::How::TimedOut:
    throw VariantFailure(FailureKind::Timeout, concat(name, " took more than ", seconds, " s"));
  case Finished::How::NotStarted:
    break;
  }
  throw InputError(concat(command.front(), " cannot be started: ", said));
}

/// The passes within "builtin.module(...)".
std::string passesIn(StringRef pipeline) { return pipeline.split('(').second.drop_back().str(); }

} // namespace

std::vector<std::string> optCommand(const RecipeFile &file, const RecipeTools &tools) {
  if (!tools.areUsed())
    return {};
  std::vector<std::string> command{programOf(file, tools.opt)};
  for (const std::string &plugin : tools.dialectPlugins)
    command.push_back("--load-dialect-plugin=" + fileBeside(file, plugin));
  for (const std::string &plugin : tools.passPlugins)
    command.push_back("--load-pass-plugin=" + fileBeside(file, plugin));
  return command;
}

std::string digestOfTools(const RecipeFile &file, const RecipeTools &tools) {
  std::string digest;
  for (const StringRef word : optCommand(file, tools)) {
    const StringRef path = word.drop_until([](char c) { return c == '/'; });
    const llvm::ErrorOr<llvm::MD5::MD5Result> sum = llvm::sys::fs::md5_contents(path);
    if (!sum)
      throw InputError(concat(path.str(), ": cannot be read: ", sum.getError().message()));
    digest += sum->digest();
  }
  return digest;
}

std::string interpreterPasses(const std::string &scriptPath, const std::string &entry) {
  return concat("transform-preload-library{transform-library-paths=", scriptPath,
                "},transform-interpreter", entry.empty() ? "" : "{entry-point=" + entry + "}");
}

std::string interpreterPipeline(const std::string &scriptPath) {
  return "builtin.module(" + interpreterPasses(scriptPath) + ")";
}

std::optional<std::string> whyNoPipeline(const std::string &pipeline) {
  std::string errors;
  llvm::raw_string_ostream stream(errors);
  if (mlir::succeeded(mlir::parsePassPipeline(pipeline, stream)))
    return std::nullopt;
  return replaced(StringRef(errors).trim(), "MLIR Textual PassPipeline Parser:", "");
}

mlir::OwningOpRef<mlir::ModuleOp> applyRecipe(mlir::MLIRContext &context,
                                              const std::string &payload, const Selected &selected,
                                              const std::vector<std::string> &opt, int seconds) {
  const bool isScript = selected.kind == RecipeKind::Script;
  const MemoryFile script(isScript ? selected.text : "");
  const std::string pipeline = isScript ? interpreterPipeline(script.path()) : selected.text;
  std::string errors;
  mlir::OwningOpRef<mlir::ModuleOp> module = parseModule(
      context, opt.empty() ? payload : runOpt(opt, payload, pipeline, seconds), &errors);
  if (!module)
    throw VariantFailure(FailureKind::CompileError,
                         "the output is not in the upstream dialects of MLIR 22: " + errors);
  if (!opt.empty())
    return module;
  std::optional<std::string> failure = whyNoPipeline(pipeline);
  if (!failure)
    failure = runPipeline(*module, passesIn(pipeline));
  if (failure)
    throw VariantFailure(FailureKind::CompileError,
                         abridged(replaced(*failure, script.path(), "selected.mlir")));
  return module;
}

} // namespace lowtune
