// The way from a file to an artifact, step by step.
#include "core/Error.h"
#include "core/import/Context.h"
#include "core/import/Import.h"
#include "core/lift/Lift.h"
#include "core/lower/Kernels.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Partition.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"

namespace lowtune {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

static OwnedModule emptyModule(mlir::MLIRContext &context) {
  return mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
}

static std::string textOf(mlir::Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, mlir::OpPrintingFlags().useLocalScope());
  return text + "\n";
}

Program partitionModule(mlir::ModuleOp module, Signature signature, Precision precision) {
  const auto names =
      llvm::map_to_vector(signature.arguments, [](const Parameter &p) { return p.name; });
  ir::Function function = liftProgram(module.lookupSymbol(signature.name), names);
  ir::partition(function, precision);
  Program program{.signature = std::move(signature)};
  ir::extractTasks(
      function, precision,
      [&](const ir::Function &task) {
        OwnedModule holder = emptyModule(*module.getContext());
        emitTask(*holder, "task", task);
        return textOf(&holder->getBody()->front());
      },
      program);
  return program;
}

Program loadProgram(const ImportRequest &request, Precision precision) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Imported imported = importFile(*context, request);
  Program program = partitionModule(*imported.module, std::move(imported.signature), precision);
  program.notes = std::move(imported.notes);
  llvm::raw_string_ostream original(program.original);
  if (mlir::failed(mlir::writeBytecodeToFile(*imported.module, original)))
    throw InternalError("the imported program cannot be written as bytecode");
  return program;
}

ir::Function readTask(mlir::MLIRContext &context, const Task &task) {
  OwnedModule module = mlir::parseSourceString<mlir::ModuleOp>(task.source, &context);
  if (!module)
    throw InternalError(concat("the source of task ", task.key, " does not parse"));
  ir::Function function = liftTask(&module->getBody()->front());
  ir::analyzeTask(function, task.precision);
  return function;
}

Space spaceOf(const Task &task, const Target &target) {
  return Scheduler(readTask(*makeContext(), task), target, task.precision).space();
}

namespace {
struct ScheduledCode {
  std::vector<Kernel> kernels;
  Plan plan;
  Route route;
};
} // namespace

/// Applies a config, and adds the task's kernel functions to the module.
static ScheduledCode addKernels(mlir::ModuleOp module, const Task &task, const Target &target,
                                const std::string &config) {
  const Scheduler scheduler(readTask(*module.getContext(), task), target, task.precision);
  const ScheduledTask scheduled = scheduler.apply(scheduler.space().parse(config));
  ScheduledCode code{.plan = {.buffers = task.buffers}, .route = scheduled.route};
  std::map<ir::ArrayId, int> temporaries;
  for (EmittedKernel &emitted :
       emitKernels(module, "task_" + task.key, scheduled, target, task.precision)) {
    Launch launch{.kernel = static_cast<int>(code.kernels.size()),
                  .once = scheduled.kernels[code.kernels.size()].once};
    for (ir::ArrayId array : emitted.arrays) {
      if (!scheduled.symbols[array].isExternal() &&
          temporaries.emplace(array, code.plan.buffers.size()).second) {
        code.plan.buffers.push_back(scheduled.symbols[array]);
        code.plan.buffers.back().written = true;
      }
      launch.buffers.push_back(temporaries.contains(array) ? temporaries[array] : array);
    }
    for (int counter = 0; counter < std::ssize(scheduled.counters); ++counter)
      launch.counters.push_back(counter);
    code.plan.steps.emplace_back(std::move(launch));
    code.kernels.push_back(std::move(emitted.kernel));
  }
  for (int counter = std::ssize(scheduled.counters); counter-- > 0;) {
    const std::int64_t typical = scheduled.counters[counter].typical;
    code.plan.steps = {Repeat{
        counter, {.constant = typical}, {.constant = typical + 1}, std::move(code.plan.steps)}};
  }
  return code;
}

Artifact compileTask(const Task &task, const Target &target, const std::string &config) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  OwnedModule module = emptyModule(*context);
  ScheduledCode code = addKernels(*module, task, target, config);
  if (code.route.indexing == Indexing::Affine)
    runLowering(*module, "func.func(affine-simplify-structures,cse)");
  Module binary = target.isCuda()
                      ? lowerForGpu(*module, code.kernels, target.sm, code.route.indexBits)
                      : lowerForCpu(*module, code.kernels, target.cpu, task.precision);
  return {target, {std::move(binary)}, std::move(code.kernels), std::move(code.plan)};
}

void emitTuned(mlir::ModuleOp module, const Program &program, const Target &target,
               const std::vector<std::string> &configs) {
  std::vector<Kernel> kernels;
  std::vector<Plan> plans;
  std::vector<int> firstKernels;
  for (auto [task, config] : llvm::zip_equal(program.tasks, configs)) {
    ScheduledCode code = addKernels(module, task, target, config);
    firstKernels.push_back(static_cast<int>(kernels.size()));
    llvm::append_range(kernels, code.kernels);
    plans.push_back(std::move(code.plan));
  }
  emitHostFunction(module, program.signature, inlineTasks(program, plans, firstKernels), kernels,
                   target.kind);
}

std::string printTuned(const Program &program, const Target &target,
                       const std::vector<std::string> &configs) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  OwnedModule module = emptyModule(*context);
  emitTuned(*module, program, target, configs);
  runLowering(*module, "cse");
  return textOf(*module);
}

} // namespace lowtune
