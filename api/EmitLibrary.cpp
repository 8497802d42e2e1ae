#include "api/EmitLibrary.h"

#include "api/Files.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/SharedLayouts.h"
#include "core/WholeProgram.h"
#include "core/emit/Shapes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

std::vector<Program> importShapes(const EmitRequest &request, const Machine &machine,
                                  Frontend &frontend) {
  Source source = request.source;
  if (!request.moreShapes.empty())
    frontend.contentsOf(source);
  auto load = [&] {
    return applyPartition(frontend, frontend.loadComplete(source, request.precision), request,
                          machine);
  };
  std::vector<Program> programs;
  programs.push_back(load());
  for (const std::vector<std::string> &arguments : request.moreShapes) {
    source.arguments = arguments;
    programs.push_back(load());
  }
  return programs;
}

/// The shape with the most work comes first, so that it keeps its winners.
void buildShapes(const EmitRequest &request, const Machine &machine,
                 const std::vector<Program> &programs, Frontend &frontend, LibraryContents &library,
                 EmitResult &result) {
  auto order = llvm::to_vector(llvm::seq(programs.size()));
  std::ranges::sort(
      order, {}, [&](std::size_t i) { return std::pair(-asOneTask(programs[i]).operations, i); });
  Builders builders(compileJobs(request.jobs));
  Tryouts tryouts(machine, frontend, builders);
  SharedLayouts layouts;
  std::map<std::string, Choice> settled; // A task has one object in the library.
  for (const std::size_t i : order) {
    const Program &program = programs[i];
    std::vector<Choice> choices =
        chooseVariants(request.variants, request.db, program, machine, Need::Code, tryouts);
    for (auto [task, choice] : llvm::zip_equal(program.tasks, choices))
      if (const auto earlier = settled.find(task.key); earlier != settled.end())
        choice = earlier->second;
    if (programs.size() > 1)
      layouts.add(layouts.conform(program, machine.target, choices, tryouts));
    for (auto [task, choice] : llvm::zip_equal(program.tasks, choices)) {
      if (!settled.contains(task.key))
        result.tasks.push_back({infoOf(task), choice.config});
      settled.try_emplace(task.key, choice).first->second.isFree = false;
    }
    library.programs[i].artifact = buildProgram(builders, program, machine.target, choices);
  }
}

std::vector<Buffer *> namedConstants(LibraryContents &library) {
  std::vector<Buffer *> constants;
  for (LibraryProgram &program : library.programs)
    for (Buffer &buffer : program.artifact.plan.buffers)
      if (buffer.role == BufferRole::Constant && buffer.named)
        constants.push_back(&buffer);
  return constants;
}

/// The input's arrays of floats join those that came from a file of weights. One whose name is
/// taken, as a name that the import made up may be, stays in the library.
void setFloatsApart(std::span<Buffer *const> constants) {
  std::map<std::string, const Buffer *> byName;
  for (const Buffer *buffer : constants)
    if (buffer->named->isApart)
      byName[buffer->named->name] = nullptr;
  for (Buffer *buffer : constants) {
    ConstantName &named = *buffer->named;
    if (named.isApart || !isFloat(buffer->element) || buffer->size <= 1 ||
        named.name.starts_with("__"))
      continue;
    const Buffer *first = byName.try_emplace(named.name, buffer).first->second;
    named.isApart =
        first == buffer ||
        (first && first->element == buffer->element && first->named->shape == named.shape &&
         std::ranges::equal(first->data->bytes(), buffer->data->bytes()));
  }
}

} // namespace

void emitLibrary(const EmitRequest &request, const Machine &machine, EmitResult &result) {
  const fs::path path = *request.output, weights = fs::path(path).replace_extension(".safetensors");
  if (hasRecipe(request.source) && (request.weightsApart || !request.moreShapes.empty()))
    throw InputError("a recipe's library has one shape, and holds its weights; leave out --recipe");
  Frontend frontend;
  const std::vector<Program> programs = importShapes(request, machine, frontend);
  result.alternatives = programs.front().partition;
  LibraryContents library;
  for (const Program &program : programs)
    library.programs.push_back({{}, program.signature});
  if (const auto why = whyNotOneLibrary(library))
    throw InputError(concat(request.source.path, ": its shapes cannot share a library: ", *why));
  buildShapes(request, machine, programs, frontend, library, result);

  std::error_code missing;
  const bool hasWeights = fs::equivalent(request.source.weights, weights, missing);
  result.outputs = {path, fs::path(path).replace_extension(".h")};
  if (request.weightsApart)
    library.weightsFile = weights.filename();
  else
    for (Buffer *constant : namedConstants(library))
      constant->named->isApart = false;
  if (request.weightsApart && !hasWeights) {
    setFloatsApart(namedConstants(library));
    result.outputs.push_back(weights);
  }
  frontend.writeLibrary(library, path, hasWeights);
}

} // namespace lowtune
