// The way from a file to an artifact, step by step.
#include "core/Error.h"
#include "core/Identity.h"
#include "core/PlainFamily.h"
#include "core/codegen/CpuCode.h"
#include "core/codegen/DeviceCode.h"
#include "core/import/Context.h"
#include "core/import/Import.h"
#include "core/import/ModuleText.h"
#include "core/ir/Renumber.h"
#include "core/ir/Verify.h"
#include "core/ir/text/Print.h"
#include "core/lift/Lift.h"
#include "core/lift/Tilings.h"
#include "core/lower/Export.h"
#include "core/lower/Kernels.h"
#include "core/lower/Pipeline.h"
#include "core/math/Reordering.h"
#include "core/partition/Partition.h"
#include "core/partition/Passes.h"
#include "core/recipe/RecipeCompiler.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

static OwnedModule emptyModule(mlir::MLIRContext &context) {
  return mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
}

static Program load(const ImportRequest &request, Precision precision, IrDumper &dumper) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Imported imported = importFile(*context, request);
  dumper.after("import", [&] { return textOf(*imported.module); });
  Program program = partitionModule(*imported.module, std::move(imported.signature), precision,
                                    dumper, request.partition);
  program.notes = std::move(imported.notes);
  llvm::append_range(program.notes, notesOnUndoneTilings(*imported.module, program));
  program.original = bytecodeOf(*imported.module);
  return program;
}

Program loadProgram(const ImportRequest &request, Precision precision) {
  IrDumper none;
  return load(request, precision, none);
}

ir::Function readTask(mlir::MLIRContext &context, const Task &task) {
  OwnedModule module = mlir::parseSourceString<mlir::ModuleOp>(task.source, &context, "task");
  if (!module)
    throw InternalError(concat("the source of task ", task.key, " does not parse"));
  ir::Function function = liftTask(&module->getBody()->front());
  ir::analyzeTask(function, task.precision);
  return function;
}

Space spaceOf(const Task &task, const Target &target) {
  if (task.recipe)
    return recipeSpace(task, target);
  return withDefaultFor(task,
                        Scheduler(readTask(*makeContext(), task), target, task.precision).space());
}

namespace {
struct ScheduledCode {
  std::vector<Kernel> kernels;
  Plan plan;
  Route route;
};
} // namespace

static ScheduledTask schedule(mlir::MLIRContext &context, const Task &task, const Target &target,
                              const std::string &config, IrDumper &dumper) {
  ir::Function plain = readTask(context, task);
  dumper.after("task", [&] { return ir::print(plain); });
  ir::verify(plain, "reading a task");
  const Scheduler scheduler(std::move(plain), target, task.precision);
  ScheduledTask scheduled = scheduler.apply(withDefaultFor(task, scheduler.space()).parse(config));
  const ir::Function kernels{
      .symbols = scheduled.symbols, .counters = scheduled.counters, .kernels = scheduled.kernels};
  dumper.after("schedule", [&] { return ir::print(kernels); });
  ir::verify(kernels, "schedule", target.kind);
  return scheduled;
}

/// For each prepared array that the task adds. The sources are arrays too.
static std::map<ir::ArrayId, Preparation> preparationsIn(const ScheduledTask &task) {
  std::map<ir::ArrayId, Preparation> preparations;
  for (const ScheduledKernel &kernel : task.kernels) {
    if (!kernel.once)
      continue;
    const auto [text, arrays] = ir::canonicalKernel(kernel, task.symbols);
    const ir::IdSet writes = ir::effectsOf(kernel.body).writes;
    for (auto [position, array] : llvm::enumerate(arrays)) {
      if (!writes.contains(array) || !task.symbols[array].isPrepared)
        continue;
      Preparation &preparation = preparations[array];
      const std::string work = concat(preparation.work, position, text);
      preparation.work = llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(work)));
      llvm::copy_if(arrays, std::back_inserter(preparation.sources),
                    [&](ir::ArrayId source) { return !writes.contains(source); });
    }
  }
  return preparations;
}

std::vector<std::string> preparationsOf(const Task &task, const Target &target,
                                        const std::string &config) {
  IrDumper none;
  std::vector<std::string> works;
  for (const auto &entry : preparationsIn(schedule(*makeContext(), task, target, config, none)))
    works.push_back(entry.second.work);
  return works;
}

/// Puts a launch last in `steps`, inside host loops, of which it shares as many as it can with the
/// launch before it. A loop's counter is the id of its variable.
static void addInLoops(std::vector<Step> &steps, Launch launch, llvm::ArrayRef<ir::Expr> loops) {
  if (loops.empty()) {
    steps.emplace_back(std::move(launch));
    return;
  }
  const int counter = loops.front()->id();
  const IntRange range = loops.front()->range;
  const Repeat *last = steps.empty() ? nullptr : std::get_if<Repeat>(&steps.back());
  if (!last || last->counter != counter)
    steps.emplace_back(Repeat{counter, {.constant = range.lo}, {.constant = range.hi + 1}, {}});
  launch.counters.push_back(counter);
  addInLoops(std::get<Repeat>(steps.back()).body, std::move(launch), loops.drop_front());
}

/// Adds the task's kernel functions to the module.
static ScheduledCode addKernels(mlir::ModuleOp module, const Task &task, const Target &target,
                                const ScheduledTask &scheduled) {
  ScheduledCode code{.plan = {.buffers = task.buffers}, .route = scheduled.route};
  std::map<ir::ArrayId, int> temporaries;
  for (EmittedKernel &emitted :
       emitKernels(module, kernelPrefix(task), scheduled, target, task.precision)) {
    const ScheduledKernel &kernel = scheduled.kernels[code.kernels.size()];
    if (kernel.isLeftToLlvm && task.precision != Precision::Strict)
      allowReordering(module.lookupSymbol(emitted.kernel.name));
    Launch launch{.kernel = static_cast<int>(code.kernels.size()), .once = kernel.once};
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
    addInLoops(code.plan.steps, std::move(launch), kernel.hostLoops);
    code.kernels.push_back(std::move(emitted.kernel));
  }
  for (auto &[array, preparation] : preparationsIn(scheduled)) {
    for (int &source : preparation.sources)
      source = temporaries.contains(source) ? temporaries[source] : source;
    code.plan.buffers[temporaries.at(array)].preparation = std::move(preparation);
  }
  for (int counter = std::ssize(scheduled.counters); counter-- > 0;) {
    const std::int64_t typical = scheduled.counters[counter].typical;
    code.plan.steps = {Repeat{
        counter, {.constant = typical}, {.constant = typical + 1}, std::move(code.plan.steps)}};
  }
  if (code.route.indexing == Indexing::Affine)
    runLowering(module, "func.func(affine-simplify-structures,cse)");
  return code;
}

static Artifact compile(const Task &task, const Target &target, const std::string &config,
                        IrDumper &dumper) {
  if (task.recipe)
    return compileWithRecipe(task, target, config, dumper);
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const ScheduledTask scheduled = schedule(*context, task, target, config, dumper);

  OwnedModule module = emptyModule(*context);
  ScheduledCode code = addKernels(*module, task, target, scheduled);
  dumper.after("mlir", [&] { return textOf(*module); });

  if (target.isCuda())
    lowerForGpu(*module, code.kernels, code.route.indexBits);
  else
    lowerForCpu(*module, code.kernels, task.precision);
  dumper.after("llvm-dialect", [&] { return textOf(*module); });

  llvm::LLVMContext llvmContext;
  const std::unique_ptr<llvm::Module> llvmModule =
      (target.isCuda() ? translateForGpu : translateForCpu)(*module, code.kernels, llvmContext);
  dumper.after("llvm", [&] { return llvm::to_string(*llvmModule); });

  const Optimization optimization =
      llvm::any_of(scheduled.kernels, std::mem_fn(&ScheduledKernel::isLeftToLlvm))
          ? Optimization::Vectorizing
          : Optimization::Scalar;
  Module binary = target.isCuda()
                      ? compileForDevice(*llvmModule, target.sm, code.kernels, toolkit(), &dumper)
                      : compileForCpu(*llvmModule, target.cpu, &dumper, optimization);
  return {target, {std::move(binary)}, std::move(code.kernels), std::move(code.plan)};
}

Artifact compileTask(const Task &task, const Target &target, const std::string &config) {
  IrDumper none;
  return compile(task, target, config, none);
}

void emitTuned(mlir::ModuleOp module, const Program &program, const Target &target,
               const std::vector<std::string> &configs) {
  std::vector<Kernel> kernels;
  std::vector<Plan> plans;
  std::vector<int> firstKernels;
  mlir::MLIRContext &context = *module.getContext();
  mlir::SymbolTable symbols(module);
  for (auto [task, config] : llvm::zip_equal(program.tasks, configs)) {
    IrDumper none;
    OwnedModule own = emptyModule(context);
    ScheduledCode code =
        addKernels(*own, task, target, schedule(context, task, target, config, none));
    if (target.isCuda())
      exportForGpu(*own, code.kernels, code.route.indexBits);
    else
      exportForCpu(*own, code.kernels, target.cpu, task.precision);
    // A name that is taken is that of a function of libm, or of a helper that tasks share.
    for (mlir::Operation &op : llvm::make_early_inc_range(*own)) {
      if (!symbols.lookup(mlir::SymbolTable::getSymbolName(&op))) {
        op.remove();
        symbols.insert(&op);
      }
    }
    firstKernels.push_back(static_cast<int>(kernels.size()));
    llvm::append_range(kernels, code.kernels);
    plans.push_back(std::move(code.plan));
  }
  if (symbols.lookup(program.signature.name))
    throw InputError(concat("the kernels call a function named ", program.signature.name,
                            ", which is also the name of the entry; rename the entry"));
  if (target.isCuda())
    module->setAttr("gpu.container_module", mlir::UnitAttr::get(&context));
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

std::vector<std::string> programStages() {
  std::vector<std::string> stages{"import", "lift"};
  for (const ir::Pass &pass : ir::partitionPasses())
    stages.emplace_back(pass.name);
  return stages;
}

std::vector<std::string> taskStages(TargetKind kind) {
  return {"task",
          "schedule",
          "mlir",
          "llvm-dialect",
          "llvm",
          "llvm-opt",
          kind == TargetKind::Cuda ? "ptx" : "asm"};
}

void requireStage(const std::string &stage) {
  std::vector<std::string> stages = programStages();
  llvm::append_range(stages, taskStages(TargetKind::Cpu));
  stages.push_back(taskStages(TargetKind::Cuda).back());
  if (stage != allStages && !llvm::is_contained(stages, stage))
    throw InputError(concat("there is no stage '", stage, "'; use ", allStages, " or one of ",
                            llvm::join(stages, ", ")));
}

/// Runs `work` if it passes the stage. A failure does not lose the stages before it.
static IrDumps dump(const std::string &stage, const std::vector<std::string> &passed,
                    llvm::function_ref<void(IrDumper &)> work) {
  requireStage(stage);
  IrDumps dumps;
  IrDumper dumper(stage, IrDumper::Then::Stop);
  try {
    if (stage == allStages || llvm::is_contained(passed, stage))
      work(dumper);
  } catch (const IrDumper::Stopped &) {
    return {.stages = dumper.take()};
  } catch (const std::exception &error) {
    dumps.failure = error.what();
  }
  dumps.stages = dumper.take();
  return dumps;
}

IrDumps dumpProgram(const ImportRequest &request, Precision precision, const std::string &stage) {
  return dump(stage, programStages(), [&](IrDumper &dumper) { load(request, precision, dumper); });
}

IrDumps dumpTask(const Task &task, const Target &target, const std::string &config,
                 const std::string &stage) {
  const std::string last = taskStages(target.kind).back();
  if ((stage == "asm" || stage == "ptx") && stage != last)
    throw InputError(concat("code for ", target.name(), " has no stage ", stage, "; use ", last));
  std::vector<std::string> stages = taskStages(target.kind);
  if (task.recipe) {
    std::erase(stages, "schedule");
    stages.front() = "import";
    if (stage != allStages && !llvm::is_contained(stages, stage))
      throw InputError(concat("a recipe has no stage '", stage, "'; use ", allStages, " or one of ",
                              llvm::join(stages, ", ")));
  }
  return dump(stage, stages, [&](IrDumper &dumper) { compile(task, target, config, dumper); });
}

} // namespace lowtune
