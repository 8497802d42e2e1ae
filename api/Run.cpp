#include "lowtune/Run.h"

#include "api/Arguments.h"
#include "api/Files.h"
#include "api/Frontend.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/Tryouts.h"
#include "core/Memory.h"
#include "measure/TestData.h"

#include "llvm/Support/FileSystem.h"

#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

Array arrayOf(const std::variant<Array, std::string> &input, std::size_t position) {
  if (const auto *path = std::get_if<std::string>(&input))
    return readNpy(*path);
  const auto &array = std::get<Array>(input);
  double bytes = isWidthOf(array.kind, array.width) ? array.width : -1;
  for (const std::int64_t extent : array.shape)
    bytes *= static_cast<double>(extent);
  if (bytes != static_cast<double>(array.data.size()))
    throw InputError(concat("input ", position, ": its ", array.data.size(),
                            " bytes are not an array of ", array.describe()));
  return array;
}

HostBuffers bindInputs(const RunRequest &request, const Program &program,
                       std::vector<Array> arrays) {
  const std::vector<Parameter> &arguments = program.signature.arguments;
  if (arrays.size() != arguments.size())
    throw InputError(
        concat(request.source.path, ": @", program.signature.name, " takes ", arguments.size(),
               " arguments, but ", arrays.size(),
               " inputs were given; give one --input for each, in order, outputs too"));
  HostBuffers buffers;
  for (auto [i, buffer] : llvm::enumerate(program.plan.buffers)) {
    if (i < arguments.size()) {
      const auto *path = std::get_if<std::string>(&request.inputs[i]);
      buffers.push_back(toBuffer(std::move(arrays[i]), arguments[i], buffer.size,
                                 path ? *path : concat("input ", i)));
    } else if (buffer.isExternal()) {
      buffers.emplace_back(buffer.bytes(), poisonOf(buffer.element));
    }
  }
  return buffers;
}

void checkMemory(const std::string &path, const Program &program) {
  std::optional<std::string> why = whyTooLarge(externalBytes(program.plan.buffers), copiesToRun);
  for (const Task &task : program.tasks)
    if (!why)
      why = whyTooLarge(externalBytes(task.buffers), 1);
  if (why)
    throw InputError(concat(path, ": its buffers ", *why, "; use smaller shapes"));
}

void createFolder(const std::string &folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error)
    error = llvm::sys::fs::access(folder, llvm::sys::fs::AccessMode::Write);
  if (error)
    throw InputError(concat("--output-dir '", folder, "' cannot be used: ", error.message(),
                            "; name a folder that you can write to"));
}

void deliver(const RunRequest &request, const Signature &signature, HostBuffers buffers,
             RunResult &result) {
  auto give = [&](const std::string &name, const Parameter &parameter, Bytes &data) {
    Array array = toArray(std::exchange(data, {}), parameter);
    if (request.outputFolder)
      writeFile(result.outputs.emplace_back(fs::path(*request.outputFolder) / (name + ".npy")),
                printNpy(array));
    else
      result.arrays[name] = std::move(array);
  };
  for (auto [i, parameter] : llvm::enumerate(signature.results))
    give(concat("result", i), parameter, buffers[signature.arguments.size() + i]);
  for (auto [i, parameter] : llvm::enumerate(signature.arguments))
    if (parameter.kind == ParameterKind::Memref)
      give(concat("arg", i), parameter, buffers[i]);
}

} // namespace

RunResult run(const RunRequest &request, const Control &control) {
  const ApiCall call(control);
  const Machine machine = chooseMachine(request.machine, Need::Execution);
  Builders builders(compileJobs(request.jobs));
  std::vector<Array> arrays;
  std::vector<InputHint> hints;
  for (auto [i, input] : llvm::enumerate(request.inputs))
    hints.push_back(hintFrom(arrays.emplace_back(arrayOf(input, i))));
  Frontend frontend;
  const Program program = applyPartition(
      frontend, frontend.loadComplete(request.source, request.precision, hints), request, machine);
  checkMemory(request.source.path, program);
  HostBuffers buffers = bindInputs(request, program, std::move(arrays));

  Tryouts tryouts(machine, frontend, builders);
  const std::vector<Choice> choices =
      chooseVariants(request.variants, request.db, program, machine, Need::Execution, tryouts);
  if (request.outputFolder)
    createFolder(*request.outputFolder);
  Artifact artifact = buildProgram(builders, program, machine.target, choices);
  try {
    buffers = Bench(machine).run(std::move(artifact), std::move(buffers));
  } catch (const VariantFailure &failure) {
    throw std::runtime_error(concat(request.source.path, ": the program failed, and nothing was ",
                                    "written: ", failure.what()));
  }
  RunResult result{.target = machine.target.name(),
                   .emulated = machine.emulated,
                   .tasks = taskConfigs(program, choices),
                   .alternatives = program.partition};
  deliver(request, program.signature, std::move(buffers), result);
  return result;
}

} // namespace lowtune
