// The steps of the finish that do not depend on the target.
#include "core/recipe/Finish.h"

#include "core/codegen/Subprocess.h"
#include "core/import/Decomposition.h"
#include "core/import/Report.h"
#include "core/recipe/Opt.h"
#include "core/recipe/pipeline/PassList.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"

namespace lowtune {

using namespace mlir;

bool Finisher::has(std::initializer_list<StringRef> opsOrDialects) const {
  return llvm::any_of(opsIn(module), [&](Operation *op) {
    return llvm::is_contained(opsOrDialects, op->getName().getStringRef()) ||
           llvm::is_contained(opsOrDialects, op->getName().getDialectNamespace());
  });
}

void Finisher::run(const std::string &pipeline) {
  if (const std::optional<std::string> failure = runPipeline(module, pipeline))
    throw VariantFailure(
        FailureKind::CompileError,
        concat("stock passes cannot finish the recipe's output, at ", pipeline, ": ", *failure));
  passes.push_back(pipeline);
}

void Finisher::runFor(std::initializer_list<StringRef> opsOrDialects, const std::string &pipeline) {
  if (has(opsOrDialects))
    run(pipeline);
}

void Finisher::runIfPossible(const std::string &pipeline) {
  if (!runPipeline(*OwningOpRef<ModuleOp>(module.clone()), pipeline))
    run(pipeline);
}

void Finisher::runScript(const std::string &text, const std::string &entry) {
  const MemoryFile file(text);
  run(interpreterPasses(file.path(), entry));
  passes.back() = interpreterPasses("/dev/fd/4", entry);
  scriptText = text;
}

std::string Finisher::pipeline() const { return joinPasses(passes); }

static bool hasTensors(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  return llvm::any_of(function ? TypeRange(function.getArgumentTypes())
                               : TypeRange(op->getResults()),
                      llvm::IsaPred<TensorType>);
}

static void bufferize(Finisher &finisher) {
  if (finisher.has({"linalg.softmax", "linalg.pack", "linalg.unpack"}))
    finisher.runScript(decompositionScript, "decompose");
  if (llvm::any_of(opsIn(finisher.module), [](Operation *op) {
        return hasTensors(op) && op->hasTrait<OpTrait::Elementwise>();
      }))
    finisher.run("convert-elementwise-to-linalg");
  // The analysis refuses the casts that an earlier, partial bufferization leaves.
  const bool isPartial = llvm::any_of(opsIn(finisher.module), [](Operation *op) {
    return isNamed(op, "bufferization.to_tensor") && !op->hasAttr("restrict");
  });
  finisher.run(
      concat("one-shot-bufferize{bufferize-function-boundaries "
             "function-boundary-type-conversion=identity-layout-map",
             isPartial ? " copy-before-write" : "",
             finisher.has({"scf.for", "scf.while"}) ? " allow-return-allocs-from-loops" : "",
             "},cse,canonicalize"));
}

/// The pass takes only these two layouts.
static bool canPassResultsAsArguments(ModuleOp module) {
  bool hasAny = false;
  for (auto function : module.getOps<func::FuncOp>()) {
    for (const Type result : function.getResultTypes()) {
      auto type = dyn_cast<MemRefType>(result);
      if (!type)
        continue;
      const auto layout = dyn_cast<StridedLayoutAttr>(type.getLayout());
      if (!type.getLayout().isIdentity() &&
          !(layout && ShapedType::isDynamic(layout.getOffset()) &&
            llvm::all_of(layout.getStrides(), ShapedType::isDynamic)))
        return false;
      hasAny = true;
    }
  }
  return hasAny;
}

/// A payload asks for its own, unless only the user's tools can read it. The pass would also rename
/// each function that is only declared, so that no library has it.
static bool lacksCInterface(ModuleOp module) {
  auto functions = module.getOps<func::FuncOp>();
  return !functions.empty() && llvm::none_of(functions, [](func::FuncOp function) {
    return function.isExternal() || function->hasAttr("llvm.emit_c_interface");
  });
}

/// With hoist-static-allocs, the pass would erase such a buffer twice.
static bool returnsOneValueTwice(Operation *op) {
  return isa<func::ReturnOp>(op) && llvm::any_of(op->getOperands(), [&](Value result) {
           return llvm::count(op->getOperands(), result) > 1;
         });
}

void finishToLoops(Finisher &finisher) {
  if (lacksCInterface(finisher.module))
    finisher.run("func.func(llvm-request-c-wrappers)");
  finisher.runFor({"tosa.transpose_conv2d"}, "func.func(tosa-optional-decompositions)");
  finisher.runFor({"tosa"}, "func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
                            "tosa-to-arith{include-apply-rescale},tosa-to-tensor),canonicalize");
  finisher.runFor({"shape"}, "convert-shape-to-std,canonicalize");
  if (llvm::any_of(opsIn(finisher.module), hasTensors))
    bufferize(finisher);
  if (canPassResultsAsArguments(finisher.module))
    finisher.run(concat(
        "buffer-results-to-out-params{",
        llvm::any_of(opsIn(finisher.module), returnsOneValueTwice) ? "" : "hoist-static-allocs ",
        "modify-public-functions}"));
  finisher.runFor({"bufferization"}, "convert-bufferization-to-memref");
  finisher.runFor({"linalg"}, "convert-linalg-to-loops");
}

std::unique_ptr<llvm::Module> translateFinished(ModuleOp module, llvm::LLVMContext &context) {
  for (Operation *op : opsIn(module))
    if (const StringRef dialect = op->getName().getDialectNamespace();
        dialect != "llvm" && dialect != "omp" && dialect != "gpu" && dialect != "builtin") {
      const std::string place = describe(op->getLoc());
      throw VariantFailure(FailureKind::CompileError,
                           concat(place, place.empty() ? "" : ": ", "the recipe leaves '",
                                  spell(op->getName()), "', which no stock pass lowers"));
    }
  std::string error;
  const ScopedDiagnosticHandler handler(module.getContext(),
                                        [&](Diagnostic &found) { error += found.str(); });
  std::unique_ptr<llvm::Module> code = translateModuleToLLVMIR(module, context);
  if (!code)
    throw VariantFailure(FailureKind::CompileError, "the output has no LLVM IR: " + error);
  return code;
}

} // namespace lowtune
