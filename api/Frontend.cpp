#include "api/Frontend.h"

#include "api/Requests.h"
#include "core/AlternativeSpace.h"
#include "core/Call.h"
#include "core/InputFile.h"
#include "core/Repartition.h"
#include "core/WeightsFile.h"
#include "core/emit/SharedLibrary.h"
#include "core/reference/AsWritten.h"
#include "core/reference/Plain.h"

#include "llvm/Support/FileSystem.h"

namespace lowtune {
namespace {

struct Load {
  using Reply = Program;
  ImportRequest request;
  Precision precision = Precision::Default;
  std::optional<RecipeFile> recipe;
};
struct Repartition {
  using Reply = Program;
  Original original;
  std::string alternatives;
};
struct PartitionKeys {
  using Reply = std::vector<std::string>;
  Original original;
  std::vector<std::string> lines;
};
struct RecipeReference {
  using Reply = Artifact;
  Task task;
  Target target;
};
struct HandBack {
  using Reply = HandedBack;
  Variant variant;
  std::string name;
};
struct TaskReference {
  using Reply = Reference;
  Task task;
};
struct ProgramReference {
  using Reply = Artifact;
  Program program;
};
struct TaskAsWritten {
  using Reply = Artifact;
  Task task;
  Target target;
};
struct ProgramAsWritten {
  using Reply = Artifact;
  std::string original;
  Signature signature;
  Target target;
  Precision precision = Precision::Default;
};
struct PrintTuned {
  using Reply = std::string;
  Program program;
  Target target;
  std::vector<std::string> configs;
};
struct PrintTunedLlvm {
  using Reply = std::string;
  Program program;
  Target target;
  std::vector<std::string> configs;
  CodeForm form = CodeForm::LlvmIr;
};
struct WriteLibrary {
  using Reply = Done;
  LibraryContents library;
  std::string path;
  bool hasWeights = false;
};
struct DumpProgram {
  using Reply = IrDumps;
  ImportRequest request;
  Precision precision = Precision::Default;
  std::string stage;
};
struct DumpTask {
  using Reply = IrDumps;
  Variant variant;
  std::string stage;
};

/// Only those of bytecode can stay where they lie.
bool mayHoldWeights(std::string_view input) {
  constexpr std::size_t fewestBytes = 64 << 10;
  return input.size() >= fewestBytes && input.starts_with("ML\xefR");
}

} // namespace

void serveFrontend(Server &server) {
  server.on<Load>([](const Load &r) {
    return r.recipe ? loadProgram(r.request, r.precision, *r.recipe)
                    : loadProgram(r.request, r.precision);
  });
  server.on<Repartition>(
      [](const Repartition &r) { return repartition(r.original, r.alternatives); });
  server.on<PartitionKeys>(
      [](const PartitionKeys &r) { return partitionKeys(r.original, r.lines); });
  server.on<RecipeReference>(
      [](const RecipeReference &r) { return compileRecipeReference(r.task, r.target); });
  server.on<HandBack>([](const HandBack &r) {
    return handBack(r.variant.task, r.variant.target, r.variant.config, r.name);
  });
  server.on<TaskReference>([](const TaskReference &r) { return compileReference(r.task); });
  server.on<ProgramReference>(
      [](const ProgramReference &r) { return compileReference(r.program); });
  server.on<TaskAsWritten>(
      [](const TaskAsWritten &r) { return compileAsWritten(r.task, r.target); });
  server.on<ProgramAsWritten>([](const ProgramAsWritten &r) {
    return compileAsWritten(r.original, r.signature, r.target, r.precision);
  });
  server.on<PrintTuned>([](const PrintTuned &r) {
    const Task *whole = recipeTaskOf(r.program);
    return whole ? printOutput(*whole, r.target, r.configs.front())
                 : printTuned(r.program, r.target, r.configs);
  });
  server.on<PrintTunedLlvm>([](const PrintTunedLlvm &r) {
    const Task *whole = recipeTaskOf(r.program);
    return whole ? printFinished(*whole, r.target, r.configs.front(), r.form)
                 : printTunedLlvm(r.program, r.target, r.configs, r.form);
  });
  server.on<WriteLibrary>([](const WriteLibrary &r) {
    writeSharedLibrary(r.library, r.path, r.hasWeights);
    return Done();
  });
  server.on<DumpProgram>(
      [](const DumpProgram &r) { return dumpProgram(r.request, r.precision, r.stage); });
  server.on<DumpTask>([](const DumpTask &r) {
    return dumpTask(r.variant.task, r.variant.target, r.variant.config, r.stage);
  });
}

template <typename Request>
typename Request::Reply Frontend::call(const Request &request, Seconds limit) {
  return againIfKilled([&] {
    worker.refresh();
    return worker.call(request, limit);
  });
}

std::string_view Frontend::contentsOf(const Source &source) {
  if (source.contents)
    return *source.contents;
  if (!contents.contains(source.path))
    contents[source.path] = readInputFile(source.path);
  return contents[source.path]->getBuffer();
}

ImportRequest Frontend::requestFor(Source source, std::optional<std::uint64_t> weightSeed,
                                   std::vector<InputHint> inputs) {
  parseAlternatives(source.alternatives);
  if (!source.alternatives.empty() && hasRecipe(source))
    throw InputError("a recipe lowers the whole program as one task, so it has no alternatives; "
                     "leave out --alternatives or --recipe");
  if (!source.weights.empty() && !weightFiles.contains(source.weights))
    useWeights(source.weights, openWeights(source.weights));
  ImportRequest request{.path = source.path,
                        .function = std::move(source.function),
                        .arguments = std::move(source.arguments),
                        .inputs = std::move(inputs),
                        .weightSeed = weightSeed,
                        .weights = weightFiles[source.weights],
                        .weightsPath = source.weights,
                        .partition = source.alternatives};
  if (!source.contents && !contents.contains(source.path)) {
    if (llvm::sys::fs::is_regular_file(source.path))
      if (SharedFile file = SharedFile::open(source.path, mostFileBytes);
          mayHoldWeights(file.contents()))
        request.file = std::move(file);
  } else if (const std::string_view bytes = contentsOf(source); !mayHoldWeights(bytes)) {
    request.contents = bytes;
  } else { // The programs of a sweep share their copy.
    const bool isCopied = !inUse.empty() && inUse.back().contents() == bytes;
    request.file = isCopied ? inUse.back() : SharedFile::copyOf(bytes);
  }
  return request;
}

Program Frontend::load(Source source, Precision precision, std::uint64_t seed,
                       std::vector<InputHint> inputs) {
  return loadAs(std::move(source), precision, seed, std::move(inputs));
}

Program Frontend::loadComplete(Source source, Precision precision, std::vector<InputHint> inputs) {
  return loadAs(std::move(source), precision, std::nullopt, std::move(inputs));
}

Program Frontend::loadAs(Source source, Precision precision,
                         std::optional<std::uint64_t> weightSeed, std::vector<InputHint> inputs) {
  const std::string path = source.path;
  std::optional<RecipeFile> recipe;
  if (hasRecipe(source))
    recipe = readRecipe(source.recipe, source.recipeContents);
  const Load load{requestFor(std::move(source), weightSeed, std::move(inputs)), precision,
                  std::move(recipe)};
  try {
    Program program = call(load);
    if (const SharedFile &file = load.request.file;
        file && program.original.find(file.name()) != std::string::npos)
      inUse.push_back(file);
    for (const std::string &text : program.notes)
      note(text, Note::Level::Notice);
    return program;
  } catch (const VariantFailure &failure) {
    throw InputError(
        concat(path, ": MLIR could not take this file: its process ", failure.what(),
               "\nSee whether mlir-opt reads the file, and cut it down to the op at fault"));
  }
}

Program Frontend::repartition(const Program &program, Precision precision,
                              const std::string &alternatives) {
  Program other = call(Repartition{{program.original, program.signature, precision}, alternatives});
  other.original = program.original;
  other.notes = program.notes;
  return other;
}

std::vector<std::string> Frontend::partitionKeys(const Program &program, Precision precision,
                                                 const std::vector<std::string> &lines) {
  return call(PartitionKeys{{program.original, program.signature, precision}, lines});
}

Reference Frontend::reference(const Task &task, const Target &target) {
  return task.recipe ? Reference{call(RecipeReference{task, target})}
                     : call(TaskReference{task}, compileLimit);
}

Artifact Frontend::reference(const Program &program, const Target &target) {
  const Task *whole = recipeTaskOf(program);
  return whole ? reference(*whole, target).artifact : call(ProgramReference{program});
}

HandedBack Frontend::handBack(const Variant &variant, const std::string &name) {
  return call(HandBack{variant, name}, Seconds(variant.task.recipe->compileSeconds));
}

Artifact Frontend::asWritten(const Task &task, const Target &target) {
  return call(TaskAsWritten{task, target}, compileLimit);
}

Artifact Frontend::asWritten(const Program &program, const Target &target) {
  return readingOnly(program.plan.buffers,
                     call(ProgramAsWritten{program.original, program.signature, target,
                                           program.tasks.at(0).precision}));
}

std::string Frontend::tunedMlir(const Program &program, const Target &target,
                                const std::vector<std::string> &configs) {
  return call(PrintTuned{program, target, configs});
}

std::string Frontend::tunedLlvm(const Program &program, const Target &target,
                                const std::vector<std::string> &configs, CodeForm form) {
  return call(PrintTunedLlvm{program, target, configs, form});
}

void Frontend::writeLibrary(const LibraryContents &library, const std::string &path,
                            bool hasWeights) {
  call(WriteLibrary{library, path, hasWeights});
}

IrDumps Frontend::dump(Source source, Precision precision, const std::string &stage) {
  return call(DumpProgram{requestFor(std::move(source), /*weightSeed=*/0), precision, stage});
}

IrDumps Frontend::dump(const Variant &variant, const std::string &stage) {
  return call(DumpTask{variant, stage}, compileLimit);
}

} // namespace lowtune
