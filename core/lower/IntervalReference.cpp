#include "core/interval/IntervalReference.h"

#include "core/Error.h"
#include "core/import/Context.h"
#include "core/interval/Hazards.h"
#include "core/interval/Interpreter.h"
#include "core/lift/Lift.h"
#include "core/lower/Pipeline.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace lowtune {

static ir::Function liftOriginal(const Program &program) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(program.original, "original"), {});
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(source, context.get());
  if (!module)
    throw InternalError("the imported program does not parse");
  const auto names =
      llvm::map_to_vector(program.signature.arguments, [](const Parameter &p) { return p.name; });
  return liftProgram(module->lookupSymbol(program.signature.name), names);
}

/// Test data keeps to these ranges.
static std::shared_ptr<const ir::Function> withRanges(ir::Function function,
                                                      std::span<const Buffer> buffers) {
  for (int b = 0; b < std::ssize(buffers) && buffers[b].isExternal(); ++b)
    function.symbols[b].range = buffers[b].range;
  return std::make_shared<const ir::Function>(std::move(function));
}

IntervalReference::IntervalReference(const Task &task)
    : function(withRanges(readTask(*makeContext(), task), task.buffers)), precision(task.precision),
      mostSteps(1'000'000) {}

IntervalReference::IntervalReference(const Program &program)
    : function(withRanges(liftOriginal(program), program.plan.buffers)),
      precision(program.tasks.empty() ? Precision::Strict : program.tasks.front().precision),
      mostSteps(100'000'000) {}

bool IntervalReference::needsMildData(int buffer) const {
  return function->symbols[buffer].range || ir::hazardousArrays(*function).contains(buffer);
}

std::vector<AllowedResult> IntervalReference::run(std::span<const Bytes> inputs) const {
  return ir::interpret(*function, precision, inputs, mostSteps);
}

} // namespace lowtune
