#include "api/Frontend.h"

#include "core/Call.h"
#include "core/emit/SharedLibrary.h"
#include "core/recipe/RecipeTask.h"

namespace lowtune {
namespace {

struct Load {
  using Reply = Program;
  ImportRequest request;
  Precision precision = Precision::Default;
};
struct TaskReference {
  using Reply = Reference;
  Task task;
};
struct ProgramReference {
  using Reply = Artifact;
  Program program;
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
  Artifact artifact;
  Signature signature;
  std::string path;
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

ImportRequest requestFor(Source source, std::optional<std::uint64_t> weightSeed,
                         std::vector<InputHint> inputs = {}) {
  return {.path = std::move(source.path),
          .function = std::move(source.function),
          .arguments = std::move(source.arguments),
          .inputs = std::move(inputs),
          .weightSeed = weightSeed,
          .contents = std::move(source.contents)};
}

} // namespace

void serveFrontend(Server &server) {
  server.on<Load>([](const Load &r) { return loadProgram(r.request, r.precision); });
  server.on<TaskReference>([](const TaskReference &r) { return compileReference(r.task); });
  server.on<ProgramReference>(
      [](const ProgramReference &r) { return compileReference(r.program); });
  server.on<PrintTuned>(
      [](const PrintTuned &r) { return printTuned(r.program, r.target, r.configs); });
  server.on<PrintTunedLlvm>([](const PrintTunedLlvm &r) {
    return printTunedLlvm(r.program, r.target, r.configs, r.form);
  });
  server.on<WriteLibrary>([](const WriteLibrary &r) {
    writeSharedLibrary(r.artifact, r.signature, r.path);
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

Program Frontend::load(Source source, Precision precision, std::uint64_t seed,
                       std::vector<InputHint> inputs) {
  return loadAs(requestFor(std::move(source), seed, std::move(inputs)), precision);
}

Program Frontend::loadComplete(Source source, Precision precision, std::vector<InputHint> inputs) {
  return loadAs(requestFor(std::move(source), std::nullopt, std::move(inputs)), precision);
}

Program Frontend::loadAs(ImportRequest request, Precision precision) {
  const std::string path = request.path;
  try {
    Program program = call(Load{std::move(request), precision});
    for (const std::string &text : program.notes)
      note(text, Note::Level::Notice);
    return program;
  } catch (const VariantFailure &failure) {
    throw InputError(
        concat(path, ": MLIR could not take this file: its process ", failure.what(),
               "\nSee whether mlir-opt reads the file, and cut it down to the op at fault"));
  }
}

Reference Frontend::reference(const Task &task) { return call(TaskReference{task}, compileLimit); }

Artifact Frontend::reference(const Program &program) { return call(ProgramReference{program}); }

std::string Frontend::tunedMlir(const Program &program, const Target &target,
                                const std::vector<std::string> &configs) {
  return call(PrintTuned{program, target, configs});
}

std::string Frontend::tunedLlvm(const Program &program, const Target &target,
                                const std::vector<std::string> &configs, CodeForm form) {
  return call(PrintTunedLlvm{program, target, configs, form});
}

void Frontend::writeLibrary(const Artifact &artifact, const Signature &signature,
                            const std::string &path) {
  call(WriteLibrary{artifact, signature, path});
}

IrDumps Frontend::dump(Source source, Precision precision, const std::string &stage) {
  return call(DumpProgram{requestFor(std::move(source), /*weightSeed=*/0), precision, stage});
}

IrDumps Frontend::dump(const Variant &variant, const std::string &stage) {
  return call(DumpTask{variant, stage}, compileLimit);
}

} // namespace lowtune
