// From a recipe's output to one CPU kernel. Its threads are OpenMP's, as they would be for the
// user.
#include "core/codegen/CpuCode.h"
#include "core/import/ModuleText.h"
#include "core/import/Report.h"
#include "core/lower/Steps.h"
#include "core/recipe/CpuRaces.h"
#include "core/recipe/EntryPoint.h"
#include "core/recipe/Finish.h"
#include "core/recipe/RecipeTask.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {

using namespace mlir;

void finishForCpu(Finisher &finisher, const Target &target) {
  if (finisher.has({"gpu"}))
    throw VariantFailure(FailureKind::CompileError, "the recipe makes GPU code; use --target cuda");
  finishToLoops(finisher);
  finisher.runFor({"scf.forall"}, "scf-forall-to-parallel");
  finisher.runFor({"vector.multi_reduction"}, "func.func(lower-vector-multi-reduction)");
  finisher.runFor({"vector.mask"}, "func.func(lower-vector-mask)");
  finisher.runFor({"vector.transfer_read", "vector.transfer_write", "vector.print"},
                  "convert-vector-to-scf{full-unroll}");
  finisher.runFor({"affine"}, "lower-affine");
  refuseSureRaces(finisher.module, target.threads);
  // These passes refuse what already frees memory, and ops whose effects they do not know.
  if (finisher.has({"memref.alloc"}) && !finisher.has({"memref.dealloc", "async"}))
    finisher.runIfPossible("buffer-deallocation-pipeline,convert-bufferization-to-memref");
  if (target.threads > 1)
    finisher.runFor({"scf.parallel"},
                    concat("convert-scf-to-openmp{num-threads=", target.threads, "}"));
  finisher.runFor({"memref.alloca_scope"}, "canonicalize");
  finisher.runFor({"async"}, "async-func-to-async-runtime,async-to-async-runtime,"
                             "async-runtime-ref-counting,async-runtime-ref-counting-opt");
  finisher.runFor({"async"}, "convert-async-to-llvm");
  finisher.runFor({"memref.realloc"}, "expand-realloc");
  finisher.runFor({"memref.reshape"}, "memref-expand");
  finisher.runFor({"memref"}, "expand-strided-metadata");
  finisher.runFor({"affine"}, "lower-affine");
  finisher.runFor({"complex"}, "convert-complex-to-standard");
  finisher.runFor({"math.ipowi", "math.fpowi"}, "convert-math-to-funcs");
  // convert-math-to-llvm would compute exp(x) - 1, which loses all digits near 0.
  if (finisher.has({"math.expm1"}))
    finisher.runIfPossible("convert-math-to-libm");
  finisher.runFor({"math"}, "convert-math-to-llvm{approximate-log1p=false}");
  finisher.runFor({"math"}, "convert-math-to-libm");
  finisher.runFor({"vector"}, "convert-vector-to-llvm{vector-contract-lowering=outerproduct}");
  // A scope must be gone before the loops in it become several blocks.
  finisher.runFor({"memref.alloca_scope"}, "finalize-memref-to-llvm");
  finisher.runFor({"scf"}, "convert-scf-to-cf");
  finisher.run("convert-to-llvm,reconcile-unrealized-casts");
}

Artifact compileOutputForCpu(ModuleOp module, const Task &task, const Target &target,
                             IrDumper &dumper) {
  Finisher finisher(module);
  finishForCpu(finisher, target);
  dumper.after("llvm-dialect", [&] { return textOf(module); });
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> code = translateFinished(module, context);
  const Signature &signature = task.recipe->signature;
  const std::string name = "task_" + task.key;
  const llvm::Function *entry = addEntryPoint(*code, signature, name);
  // The program's function stays visible and out of line, as in the user's own library, where LLVM
  // cannot know its arguments.
  llvm::Function *body = code->getFunction(signature.name);
  body->setName(name + "_body");
  body->addFnAttr(llvm::Attribute::NoInline);
  body->setAlignment(llvm::Align(bodyAlignment));
  for (llvm::GlobalObject &object : code->global_objects())
    if (!object.isDeclaration() && &object != entry && &object != body) {
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
      object.setComdat(nullptr);
    }
  dumper.after("llvm", [&] { return llvm::to_string(*code); });

  Artifact artifact{.target = target,
                    .modules = {compileForCpu(*code, target.cpu, &dumper, Optimization::O3)},
                    .kernels = {{.name = name}},
                    .plan = {.buffers = task.buffers}};
  const auto all = llvm::seq<int>(static_cast<int>(task.buffers.size()));
  artifact.plan.steps.emplace_back(Launch{.buffers = {all.begin(), all.end()}});
  return artifact;
}

} // namespace lowtune
