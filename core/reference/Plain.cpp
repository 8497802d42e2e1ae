// The reference lowering: upstream passes and the repairs of Math.h, wrapped as a CPU kernel.
#include "core/reference/Plain.h"

#include "core/codegen/CpuCode.h"
#include "core/import/ModuleText.h"
#include "core/import/Report.h"
#include "core/import/StoredWeights.h"
#include "core/math/Formula.h"
#include "core/math/Math.h"
#include "core/math/Reordering.h"
#include "core/reference/Float8Tables.h"
#include "core/reference/Shrink.h"
#include "core/reference/Widen.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr const char *kernelName = "lowtune_reference";
constexpr const char *bodyName = "reference.body";
constexpr int64_t maxStackElements = 64;

void run(ModuleOp module, const std::string &pipeline) {
  if (const auto errors = runPipeline(module, pipeline))
    throw InternalError("the reference does not compile: " + *errors);
}

/// A buffer, and all that may be views of it.
SetVector<Value> aliasesOf(Value buffer) {
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (std::size_t i = 0; i < aliases.size(); ++i)
    for (Operation *user : aliases[i].getUsers())
      for (const Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
  return aliases;
}

/// Whether some loop or branch passes buffers along, which aliasesOf does not follow.
bool yieldsBuffers(func::FuncOp function) {
  return llvm::any_of(opsIn(function), [](Operation *op) {
    return op->hasTrait<OpTrait::IsTerminator>() && !isa<func::ReturnOp>(op) &&
           llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
  });
}

bool isWritten(Value buffer) {
  return llvm::any_of(aliasesOf(buffer), [](Value alias) {
    return llvm::any_of(alias.getUsers(), [&](Operation *user) {
      return hasEffect<MemoryEffects::Write>(user, alias);
    });
  });
}

Plan planOf(func::FuncOp function, const Signature &signature) {
  const bool untraceable = yieldsBuffers(function);
  Plan plan;
  for (auto [parameter, value] : llvm::zip(signature.arguments, function.getArguments()))
    plan.buffers.push_back(
        {.element = parameter.element,
         .size = parameter.span(),
         .role = BufferRole::Argument,
         .read = true,
         .written = parameter.kind == ParameterKind::Memref && (untraceable || isWritten(value)),
         .range = parameter.range});
  for (const Parameter &parameter : signature.results)
    plan.buffers.push_back({.element = parameter.element,
                            .size = parameter.span(),
                            .role = BufferRole::Result,
                            .written = true});
  Launch launch;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i)
    launch.buffers.push_back(static_cast<int>(i));
  plan.steps.emplace_back(launch);
  return plan;
}

/// Where the function allocates a result, has it computed in `out` instead, which saves a copy.
bool computeInPlace(Value result, BlockArgument out) {
  while (isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp, memref::CastOp>(
      result.getDefiningOp()))
    result = result.getDefiningOp()->getOperand(0);
  auto alloc = result.getDefiningOp<memref::AllocOp>();
  if (!alloc || !alloc.getType().hasStaticShape() || !alloc.getType().getLayout().isIdentity() ||
      alloc.getType().getMemorySpace())
    return false;
  const MemRefType type = alloc.getType();
  OpBuilder b(alloc);
  alloc.replaceAllUsesWith(memref::ReinterpretCastOp::create(b, alloc.getLoc(), type, out, 0,
                                                             type.getShape(),
                                                             type.getStridesAndOffset().first)
                               .getResult());
  alloc.erase();
  return true;
}

/// Scalar arguments and all results become buffers, in the order of the plan.
void passThroughBuffers(func::FuncOp function, const Signature &signature, bool isTimed) {
  Block &body = function.front();
  ImplicitLocOpBuilder b = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &body);
  for (BlockArgument argument : body.getArguments().take_front(signature.arguments.size())) {
    if (isa<MemRefType>(argument.getType()))
      continue;
    argument.setType(MemRefType::get({}, argument.getType()));
    auto load = memref::LoadOp::create(b, argument, ValueRange());
    argument.replaceAllUsesExcept(load, load);
  }
  Operation *exit = body.getTerminator();
  b.setInsertionPoint(exit);
  for (auto [i, result, value] : llvm::enumerate(signature.results, exit->getOperands())) {
    const Type type = MemRefType::get(result.shape, getElementTypeOrSelf(value));
    const BlockArgument out = body.insertArgument(signature.arguments.size() + i, type, b.getLoc());
    if (isTimed && computeInPlace(value, out))
      continue;
    if (isa<MemRefType>(value.getType()))
      memref::CopyOp::create(b, value, out);
    else
      memref::StoreOp::create(b, value, out, ValueRange());
  }
  exit->setOperands({});
  function->setAttr("llvm.bareptr", b.getUnitAttr());
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setType(b.getFunctionType(body.getArgumentTypes(), {}));
}

/// Weights that lie in a file become further buffers, and so never pass through LLVM.
void passStoredWeights(func::FuncOp function, Plan &plan) {
  llvm::StringMap<Value> arguments;
  for (auto global : llvm::make_early_inc_range(
           function->getParentOfType<ModuleOp>().getOps<memref::GlobalOp>())) {
    std::optional<Buffer> buffer = storedBuffer(global);
    if (!buffer)
      continue;
    std::get<Launch>(plan.steps.front()).buffers.push_back(static_cast<int>(plan.buffers.size()));
    plan.buffers.push_back(std::move(*buffer));
    arguments[global.getName()] = function.front().addArgument(global.getType(), global.getLoc());
    global.erase();
  }
  function.walk([&](memref::GetGlobalOp read) {
    if (const Value argument = arguments.lookup(read.getName())) {
      read.replaceAllUsesWith(argument);
      read.erase();
    }
  });
  function.setType(
      FunctionType::get(function.getContext(), function.front().getArgumentTypes(), {}));
}

/// Upstream would call into its run-time library for a strided copy.
void lowerCopy(memref::CopyOp copy) {
  auto type = dyn_cast<MemRefType>(copy.getSource().getType());
  if (!type)
    reject(copy.getLoc(), "'memref.copy' has an unranked source; give it a shape");
  ImplicitLocOpBuilder b(copy.getLoc(), copy);
  const Value zero = arith::ConstantIndexOp::create(b, 0);
  const Value one = arith::ConstantIndexOp::create(b, 1);
  SmallVector<Value> indices;
  for (int64_t d = 0; d < type.getRank(); ++d) {
    auto loop =
        scf::ForOp::create(b, zero, b.createOrFold<memref::DimOp>(copy.getSource(), d), one);
    indices.push_back(loop.getInductionVar());
    b.setInsertionPointToStart(loop.getBody());
  }
  const Value element = memref::LoadOp::create(b, copy.getSource(), indices);
  memref::StoreOp::create(b, element, copy.getTarget(), indices);
  copy.erase();
}

/// Plain loops have one thread, and LLVM lacks atomics for products and for 8-bit floats.
void lowerAtomic(memref::AtomicRMWOp update) {
  ImplicitLocOpBuilder b(update.getLoc(), update);
  const Value old = memref::LoadOp::create(b, update.getMemref(), update.getIndices());
  Value next = update.getValue();
  if (update.getKind() != arith::AtomicRMWKind::assign)
    next = arith::getReductionOp(update.getKind(), b, b.getLoc(), old, next);
  memref::StoreOp::create(b, next, update.getMemref(), update.getIndices());
  update.replaceAllUsesWith(old);
  update.erase();
}

/// Upstream's loop around a compare-and-swap takes only integers. Its result is the old value.
void lowerAtomic(memref::GenericAtomicRMWOp update) {
  IRRewriter rewriter(update);
  const Value old =
      memref::LoadOp::create(rewriter, update.getLoc(), update.getMemref(), update.getIndices());
  Block &body = update.getAtomicBody().front();
  Operation *yield = body.getTerminator();
  rewriter.inlineBlockBefore(&body, update, old);
  memref::StoreOp::create(rewriter, update.getLoc(), yield->getOperand(0), update.getMemref(),
                          update.getIndices());
  yield->erase();
  rewriter.replaceOp(update, old);
}

void freeAfterLastUse(memref::AllocOp buffer) {
  Operation *last = buffer;
  for (const Value alias : aliasesOf(buffer))
    for (Operation *user : alias.getUsers())
      if (Operation *at = buffer->getBlock()->findAncestorOpInBlock(*user);
          at && last->isBeforeInBlock(at))
        last = at;
  OpBuilder b(buffer);
  b.setInsertionPointAfter(last);
  memref::DeallocOp::create(b, buffer.getLoc(), buffer);
}

/// An alloca in a loop grows the stack in every iteration, and a large one overflows it at once. So
/// small ones move to the entry and the others to the heap, where all buffers are freed again.
void manageMemory(func::FuncOp function) {
  const bool untraceable = yieldsBuffers(function);
  function.walk([](memref::DeallocOp dealloc) { dealloc.erase(); });
  SmallVector<memref::AllocaOp> allocas;
  function.walk([&](memref::AllocaOp alloca) { allocas.push_back(alloca); });
  for (memref::AllocaOp alloca : allocas) {
    const MemRefType type = alloca.getType();
    if (!untraceable && alloca->getNumOperands() == 0 &&
        type.getNumElements() <= maxStackElements) {
      alloca->moveBefore(&function.front(), function.front().begin());
      continue;
    }
    OpBuilder b(alloca);
    const Value heap =
        memref::AllocOp::create(b, alloca.getLoc(), type, alloca.getDynamicSizes(),
                                alloca.getSymbolOperands(), alloca.getAlignmentAttr());
    alloca.replaceAllUsesWith(heap);
    alloca.erase();
  }
  // Upstream's general method takes time quadratic in the number of buffers.
  if (untraceable)
    run(function->getParentOfType<ModuleOp>(), "lower-affine,buffer-deallocation-pipeline,"
                                               "convert-bufferization-to-memref");
  else
    function.walk(freeAfterLastUse);
}

/// The program's symbols must not hide those of libc and libm.
void renameSymbols(ModuleOp module, func::FuncOp function) {
  function.setName(bodyName);
  for (auto global : module.getOps<memref::GlobalOp>())
    global.setSymName("global." + global.getSymName().str());
  function.walk([](memref::GetGlobalOp get) { get.setName("global." + get.getName().str()); });
}

void dropFastMath(ModuleOp module) {
  module.walk([](Operation *op) {
    if (auto flags = dyn_cast<arith::ArithFastMathInterface>(op))
      op->setAttr(flags.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(op->getContext(), arith::FastMathFlags::none));
  });
}

void lowerToLlvm(ModuleOp module, bool isTimed) {
  run(module, "memref-expand,expand-strided-metadata,lower-affine");
  legalizeMath(module);
  if (isTimed)
    expandFloat8Conversions(module);
  else
    lookUpFloat8Conversions(module);
  callLibmForExpm1(module);
  expandMinMax(module);
  run(module, "convert-math-to-funcs,arith-expand,convert-scf-to-cf,"
              "convert-math-to-llvm{approximate-log1p=false},convert-math-to-libm,"
              "convert-func-to-llvm,finalize-memref-to-llvm,"
              "convert-arith-to-llvm,convert-cf-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,"
              "reconcile-unrealized-casts");
}

/// Adds the one exported function, which unpacks the buffers and counters for the body.
void addKernel(llvm::Module &module) {
  for (llvm::GlobalObject &object : module.global_objects())
    if (!object.isDeclaration()) {
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
      object.setComdat(nullptr);
      if (auto *function = dyn_cast<llvm::Function>(&object))
        function->addFnAttr(llvm::Attribute::NoInline);
    }
  llvm::Function *body = module.getFunction(bodyName);
  llvm::IRBuilder<> b(module.getContext());
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), {b.getPtrTy(), b.getPtrTy()}, false),
      llvm::GlobalValue::ExternalLinkage, kernelName, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", kernel));
  SmallVector<llvm::Value *> operands;
  unsigned buffers = 0, counters = 0;
  for (llvm::Argument &argument : body->args()) {
    llvm::Type *type = argument.getType();
    llvm::Value *slot = type->isPointerTy()
                            ? b.CreateConstGEP1_32(type, kernel->getArg(0), buffers++)
                            : b.CreateConstGEP1_32(type, kernel->getArg(1), counters++);
    if (type->isPointerTy())
      argument.addAttr(llvm::Attribute::NoAlias);
    operands.push_back(b.CreateLoad(type, slot));
  }
  b.CreateCall(body, operands);
  b.CreateRetVoid();
}

Artifact compile(std::string_view text, const Signature &signature, Rounding rounding,
                 const Target &target, bool isTimed, Precision precision = Precision::Strict) {
  const std::unique_ptr<MLIRContext> context = makeContext();
  for (const char *dialect : {"arith", "func", "math", "memref", "scf"})
    context->getOrLoadDialect(dialect);
  const OwningOpRef<ModuleOp> owner = parseModule(*context, text);
  auto function = owner ? owner.get().lookupSymbol<func::FuncOp>(signature.name) : nullptr;
  if (!function || function.getNumArguments() < signature.arguments.size() ||
      function.getNumResults() != signature.results.size())
    throw InternalError(concat("the reference has no function @", signature.name, " that fits"));

  Artifact artifact{
      .target = target, .kernels = {{.name = kernelName}}, .plan = planOf(function, signature)};
  passThroughBuffers(function, signature, isTimed);
  passStoredWeights(function, artifact.plan);
  for (Operation *op : opsIn(function))
    if (auto copy = dyn_cast<memref::CopyOp>(op))
      lowerCopy(copy);
    else if (auto update = dyn_cast<memref::AtomicRMWOp>(op))
      lowerAtomic(update);
    else if (auto generic = dyn_cast<memref::GenericAtomicRMWOp>(op))
      lowerAtomic(generic);
  renameSymbols(*owner, function);
  if (!isTimed)
    fillSplatsAtRunTime(function);
  if (rounding == Rounding::Wide)
    widen(function, artifact.plan.buffers);
  if (rounding == Rounding::Scrambled)
    scrambleRounding(function, artifact.plan.buffers);
  manageMemory(function);
  outlineNests(function);
  if (!isTimed)
    dropFastMath(*owner);
  if (precision != Precision::Strict)
    allowReordering(*owner);
  lowerToLlvm(*owner, isTimed);

  llvm::LLVMContext llvmContext;
  const auto module = translateModuleToLLVMIR(*owner, llvmContext);
  if (!module)
    throw InternalError("the reference does not translate to LLVM IR");
  addKernel(*module);
  artifact.modules.push_back(compileForCpu(*module, target.cpu, nullptr,
                                           isTimed ? Optimization::O3 : Optimization::Scalar));
  return artifact;
}

} // namespace

Artifact compilePlain(std::string_view module, const Signature &signature, Rounding rounding) {
  return compile(module, signature, rounding, hostTarget(), /*isTimed=*/false);
}

Artifact compileAsWritten(std::string_view module, const Signature &signature, const Target &target,
                          Precision precision) {
  Target alone = target;
  alone.threads = 1;
  return compile(module, signature, Rounding::AsWritten, alone, /*isTimed=*/true, precision);
}

} // namespace lowtune
