// The compiler's entry points, each run in a worker so that a crash in MLIR becomes a message.
#pragma once

#include "core/Compiler.h"
#include "core/emit/LibraryContents.h"
#include "core/lower/TunedLlvm.h"
#include "core/recipe/RecipeCompiler.h"
#include "lowtune/values/Source.h"
#include "measure/Builders.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lowtune {

class Frontend {
public:
  /// Reads the source's file once. Later loads of its path take these very bytes. Throws
  /// InputError.
  std::string_view contentsOf(const Source &source);
  void forgetContents() { contents.clear(); }
  /// Later loads take this file for that path of Source::weights.
  void useWeights(const std::string &path, SharedFile file) { weightFiles[path] = std::move(file); }

  // These pass on the import's notes, and throw InputError.
  /// For tuning: weights that the file lacks are drawn from the seed.
  Program load(Source source, Precision precision, std::uint64_t seed = 0,
               std::vector<InputHint> inputs = {});
  /// For what is handed to the user: the file must hold all its weights.
  Program loadComplete(Source source, Precision precision, std::vector<InputHint> inputs = {});

  // See core/Repartition.h. These take a program with no recipe.
  Program repartition(const Program &program, Precision precision, const std::string &alternatives);
  std::vector<std::string> partitionKeys(const Program &program, Precision precision,
                                         const std::vector<std::string> &lines);

  // These throw VariantFailure where the compiler fails or dies.
  /// `target` matters only to a program that is GPU code as it stands.
  Reference reference(const Task &task, const Target &target);
  Artifact reference(const Program &program, const Target &target);
  /// See core/reference/AsWritten.h.
  Artifact asWritten(const Task &task, const Target &target);
  Artifact asWritten(const Program &program, const Target &target);
  HandedBack handBack(const Variant &variant, const std::string &name);
  std::string tunedMlir(const Program &program, const Target &target,
                        const std::vector<std::string> &configs);
  std::string tunedLlvm(const Program &program, const Target &target,
                        const std::vector<std::string> &configs, CodeForm form);
  void writeLibrary(const LibraryContents &library, const std::string &path, bool hasWeights);
  IrDumps dump(Source source, Precision precision, const std::string &stage);
  IrDumps dump(const Variant &variant, const std::string &stage);

  /// Ends a call that was left unfinished.
  void stop() { worker.stop(); }

private:
  ImportRequest requestFor(Source source, std::optional<std::uint64_t> weightSeed,
                           std::vector<InputHint> inputs = {});
  Program loadAs(Source source, Precision precision, std::optional<std::uint64_t> weightSeed,
                 std::vector<InputHint> inputs);
  template <typename Request>
  typename Request::Reply call(const Request &request, Seconds limit = Seconds(1800));

  Worker worker;
  std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> contents; ///< By path.
  std::map<std::string, SharedFile> weightFiles;                       ///< Likewise.
  /// Inputs in which constants have stayed. Programs name them, so they are kept open.
  std::vector<SharedFile> inUse;
};

/// Adds the handlers that Frontend talks to.
void serveFrontend(Server &server);

} // namespace lowtune
