#include "lowtune/Emit.h"

#include "api/EmitLibrary.h"
#include "api/Files.h"
#include "api/Frontend.h"
#include "api/LaunchPlan.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/Tryouts.h"
#include "core/Json.h"
#include "core/Shell.h"
#include "core/codegen/LinkPtx.h"
#include "core/codegen/Ptxas.h"
#include "core/codegen/RuntimeLibraries.h"
#include "core/codegen/Toolkit.h"
#include "lowtune/Text.h"
#include "lowtune/Trace.h"

#include "llvm/ADT/StringExtras.h"

#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

bool isStream(const std::string &path) {
  return fs::is_other(path) || path.starts_with("/dev/std");
}

Need needOf(const EmitRequest &request) {
  return request.format == Format::Ptx || request.format == Format::Cubin ? Need::GpuCode
                                                                          : Need::Code;
}

Machine machineFor(const EmitRequest &request) {
  if (needOf(request) == Need::GpuCode && request.machine.namesCpu())
    throw InputError("PTX and cubins are GPU code; use --target cuda, or --format so or mlir");
  return chooseMachine(request.machine, needOf(request));
}

std::string deviceCode(const Artifact &artifact, Format format) {
  std::string ptx = linkPtx(artifact.modules, artifact.target.sm);
  if (format != Format::Cubin)
    return ptx;
  const Bytes cubin = artifact.modules.size() == 1
                          ? artifact.modules.front().binary
                          : assemblePtx(toolkit().ptxas, ptx, artifact.target.sm, {},
                                        60 * (artifact.modules.size() + 1));
  return {reinterpret_cast<const char *>(cubin.data()), cubin.size()};
}

void writePlan(const Artifact &artifact, const std::string &output,
               std::vector<std::string> &written) {
  LaunchPlan plan = exportPlan(artifact);
  const std::string planPath = output + ".plan.json", dataPath = output + ".data";
  // Without a plan beside it, a file of that name is not from an earlier emit.
  if (plan.data.empty() && fs::exists(planPath) && fs::is_regular_file(dataPath))
    fs::remove(dataPath);
  writeFile(written.emplace_back(planPath), formatJson(std::move(plan.json)));
  if (!plan.data.empty())
    writeFile(written.emplace_back(dataPath), plan.data);
}

void checkOutput(const std::string &path, const EmitRequest &request) {
  const Source &source = request.source;
  checkOutputPath(path, request.db,
                  {source.path, isRecipePath(source.recipe) ? source.recipe : "", source.weights});
}

/// A config that crashes MLIR is still worth handing back, so the build script comes last.
void writeRecipe(Frontend &frontend, const Variant &variant, const EmitRequest &request,
                 std::vector<std::string> &written) {
  const std::string &output = *request.output;
  const std::string input = output + ".input.mlir", script = output + ".sh";
  checkOutput(input, request);
  checkOutput(script, request);
  const HandedBack back = frontend.handBack(variant, "");
  writeFile(written.emplace_back(output), back.recipe);
  writeFile(written.emplace_back(input), back.input);
  try {
    const std::string text = frontend.handBack(variant, fs::path(output).filename()).script;
    writeFile(written.emplace_back(script), text);
  } catch (const VariantFailure &failure) {
    fs::remove(script);
    note(concat(script, " was not written, since this config fails: ", failure.what()),
         Note::Level::Warning);
  }
}

} // namespace

EmitResult emit(const EmitRequest &request, const Control &control) {
  const ApiCall call(control);
  const std::optional<std::string> &output = request.output;
  const int jobs = compileJobs(request.jobs);
  if (output)
    checkOutput(*output, request);
  checkFormat(request.format, request.source);
  EmitResult result{.isStream = output && isStream(*output)};
  if (request.format == Format::SharedLibrary && (!output || result.isStream))
    throw InputError("a shared library comes with a header; give -o a file");
  if (request.format != Format::SharedLibrary &&
      (request.weightsApart || !request.moreShapes.empty()))
    throw InputError(request.weightsApart
                         ? "--weights-apart is for a shared library; use --format so"
                         : "only a shared library holds several shapes");
  const Machine machine = machineFor(request);
  if (request.format == Format::Cubin && toolkit().ptxas.empty())
    throw std::runtime_error("a cubin takes ptxas, which was not found; see `lowtune doctor`, or "
                             "use --format ptx");

  result.target = machine.target.name();
  if (request.format == Format::SharedLibrary) {
    emitLibrary(request, machine, result);
    return result;
  }

  Frontend frontend;
  const Program program = applyPartition(
      frontend, frontend.loadComplete(request.source, request.precision), request, machine);
  result.alternatives = program.partition;
  Builders builders(jobs);
  Tryouts tryouts(machine, frontend, builders);
  const std::vector<Choice> choices =
      chooseVariants(request.variants, request.db, program, machine, needOf(request), tryouts);
  result.tasks = taskConfigs(program, choices);
  auto deliver = [&](std::string code) {
    if (output)
      writeFile(result.outputs.emplace_back(*output), code);
    else
      result.code = std::move(code);
  };
  if (request.format == Format::Recipe) {
    const Variant variant{program.tasks.front(), machine.target, choices.front().config};
    if (output && !result.isStream)
      writeRecipe(frontend, variant, request, result.outputs);
    else
      deliver(frontend.handBack(variant, "").recipe);
    return result;
  }
  if (request.format == Format::Mlir) {
    deliver(frontend.tunedMlir(program, machine.target, configsOf(choices)));
    return result;
  }
  const Artifact artifact = buildProgram(builders, program, machine.target, choices);
  const bool onGpu = machine.target.isCuda(), isLlvm = request.format == Format::Llvm;
  if (const auto flags = linkFlagsFor(runtimeLibrariesFor(artifact)); !flags.empty())
    note("link it with " + llvm::join(llvm::map_range(flags, shellWord), " "));
  deliver(onGpu && !isLlvm ? deviceCode(artifact, request.format)
                           : frontend.tunedLlvm(program, machine.target, configsOf(choices),
                                                isLlvm ? CodeForm::LlvmIr : CodeForm::Assembly));
  if (onGpu && !(isLlvm && hasRecipe(request.source)) && output && !result.isStream)
    writePlan(artifact, *output, result.outputs);
  return result;
}

TraceResult trace(const EmitRequest &request, const std::string &stage, const Control &control) {
  const ApiCall call(control);
  const Machine machine = machineFor(request);
  Frontend frontend;
  TraceResult result;
  auto take = [&](IrDumps dumps, const std::string &taskKey) {
    for (IrDump &dump : dumps.stages)
      result.stages.push_back({std::move(dump.stage), taskKey, std::move(dump.text)});
    result.failure = std::move(dumps.failure);
    return result.failure.empty();
  };
  Source source = request.source;
  auto load = [&] {
    return applyPartition(frontend, frontend.load(source, request.precision), request, machine);
  };
  // The stages before a failure are shown, so a program that does not load is still dumped.
  std::optional<Program> loaded;
  try {
    if (stage != programStages()[0] && stage != programStages()[1])
      source.alternatives = loaded.emplace(load()).partition;
  } catch (const std::runtime_error &) {
    loaded.reset();
  }
  if (!hasRecipe(source) && (!take(frontend.dump(source, request.precision, stage), "") ||
                             llvm::is_contained(programStages(), stage)))
    return result;
  const Program program = loaded ? std::move(*loaded) : load();
  Builders builders(compileJobs(request.jobs));
  Tryouts tryouts(machine, frontend, builders);
  const std::vector<Choice> choices =
      chooseVariants(request.variants, request.db, program, machine, needOf(request), tryouts);
  for (auto [task, choice] : llvm::zip_equal(program.tasks, choices))
    if (!take(frontend.dump({task, machine.target, choice.config}, stage), task.key))
      break;
  return result;
}

} // namespace lowtune
