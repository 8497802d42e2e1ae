#include "core/recipe/Survey.h"

#include "core/import/Arguments.h"
#include "core/import/ModuleText.h"
#include "core/import/Report.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Partition.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace lowtune {
namespace {

using namespace mlir;

/// How often the op runs its body. A loop whose bounds are not known counts as a short one.
double tripsOf(Operation *op) {
  constexpr double few = 32;
  auto known = [&](OpFoldResult size) -> double { return getConstantIntValue(size).value_or(few); };
  if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
    const gpu::KernelDim3 grid = launch.getGridSizeOperandValues(),
                          block = launch.getBlockSizeOperandValues();
    return known(grid.x) * known(grid.y) * known(grid.z) * known(block.x) * known(block.y) *
           known(block.z);
  }
  double trips = 1;
  if (auto structured = dyn_cast<IndexingMapOpInterface>(op))
    for (const int64_t extent : structured.getStaticLoopRanges())
      trips *= ShapedType::isDynamic(extent) ? few : static_cast<double>(extent);
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return trips;
  const auto begins = loop.getLoopLowerBounds(), ends = loop.getLoopUpperBounds(),
             steps = loop.getLoopSteps();
  if (!begins || !ends || !steps)
    return few;
  for (auto [begin, end, step] : llvm::zip(*begins, *ends, *steps))
    trips *= std::max(
        1.0, (known(end) - static_cast<double>(getConstantIntValue(begin).value_or(0))) /
                 static_cast<double>(std::max<int64_t>(1, getConstantIntValue(step).value_or(1))));
  return trips;
}

double operationsIn(Operation *op) {
  double inside = 0;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      inside += operationsIn(&inner);
  return 1 + (inside > 0 ? tripsOf(op) * inside : 0);
}

Program roughProgram(ModuleOp module, Signature signature, Precision precision) {
  Program program{.signature = std::move(signature)};
  Task task{.precision = precision, .count = 1, .operations = operationsIn(module)};
  std::int64_t written = 1;
  auto add = [&](const Parameter &parameter, BufferRole role) {
    const bool isResult = role == BufferRole::Result;
    const Buffer &buffer = program.plan.buffers.emplace_back(
        Buffer{.element = parameter.element,
               .size = parameter.span(),
               .role = role,
               .read = !isResult,
               .written = isResult || parameter.kind == ParameterKind::Memref,
               .range = parameter.range});
    if (!buffer.written)
      return;
    written = std::max(written, buffer.size);
    task.computation = {.element = buffer.element, .extents = parameter.shape};
  };
  for (const Parameter &argument : program.signature.arguments)
    add(argument, BufferRole::Argument);
  for (const Parameter &result : program.signature.results)
    add(result, BufferRole::Result);
  // A term of a sum takes a few operations.
  constexpr double perTerm = 4, longest = 1e6;
  task.reductionLength = static_cast<std::int64_t>(
      std::clamp(task.operations / perTerm / static_cast<double>(written), 1.0, longest));
  for (Operation *op : opsIn(module))
    for (const Type result : op->getResultTypes())
      if (const Type type = getElementTypeOrSelf(result); type.isBF16())
        task.narrowestFloat = Scalar::BF16;
      else if (type.isF16() && task.narrowestFloat != Scalar::BF16)
        task.narrowestFloat = Scalar::F16;
      else if (type.isF32() && task.narrowestFloat == Scalar::F64)
        task.narrowestFloat = Scalar::F32;
  program.tasks.push_back(std::move(task));
  return program;
}

/// For a program that the import does not take, so that its types are all there is to go by.
Signature declaredSignature(const Imported &written, const std::string &whyNotImported) {
  Signature signature = written.signature;
  auto function = written.module.get().lookupSymbol<func::FuncOp>(signature.name);
  for (auto [i, type] : llvm::enumerate(function.getResultTypes())) {
    signature.results.push_back(parameterOf(concat("result", i), type, function.getLoc()));
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && !shaped.hasStaticShape())
      throw InputError(whyNotImported);
    else if (shaped)
      setShape(signature.results.back(), shaped.getShape(), function.getLoc());
  }
  llvm::for_each(signature.arguments, addComplexParts);
  llvm::for_each(signature.results, addComplexParts);
  return signature;
}

/// Neither the reference nor upstream's deallocation follows a buffer through memory, so both would
/// free it while it is in use.
void rejectBuffersOfBuffers(ModuleOp module) {
  for (Operation *op : opsIn(module))
    for (const Type type : op->getResultTypes())
      if (isa<BaseMemRefType>(type) && isa<BaseMemRefType>(getElementTypeOrSelf(type)))
        reject(op->getLoc(), "the type ", spell(type),
               " is not supported; pass buffers as values, such as the iter_args of a loop");
}

} // namespace

Program survey(const Imported &written, const std::string &path, Precision precision) {
  rejectBuffersOfBuffers(*written.module);
  ImportRequest request{
      .path = path, .function = written.signature.name, .contents = bytecodeOf(*written.module)};
  Imported imported;
  try {
    imported = importFile(*written.module.get().getContext(), request);
  } catch (const InputError &error) {
    return roughProgram(*written.module, declaredSignature(written, error.what()), precision);
  }
  for (auto [argument, given] :
       llvm::zip_equal(imported.signature.arguments, written.signature.arguments)) {
    argument.name = given.name;
    argument.fixedBits = given.fixedBits;
    argument.range = given.range;
    argument.isUnsigned = given.isUnsigned;
  }
  Program program;
  try {
    IrDumper none;
    program = partitionModule(*imported.module, imported.signature, precision, none);
  } catch (const ir::UnsafeRange &) {
    throw;
  } catch (const InputError &) {
    program = roughProgram(*imported.module, imported.signature, precision);
  }
  program.original = bytecodeOf(*imported.module);
  return program;
}

} // namespace lowtune
