#include "core/Repartition.h"

#include "core/AlternativeSpace.h"
#include "core/Identity.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"
#include "core/ir/Verify.h"
#include "core/ir/text/Print.h"
#include "core/lift/Lift.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Partition.h"
#include "core/partition/Passes.h"

namespace lowtune {

static ir::Function liftEntry(mlir::ModuleOp module, const Signature &signature) {
  const auto names =
      llvm::map_to_vector(signature.arguments, [](const Parameter &p) { return p.name; });
  return liftProgram(module.lookupSymbol(signature.name), names);
}

ir::Function liftOriginal(const std::string &original, const Signature &signature) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto module = parseModule(*context, original);
  if (!module)
    throw InternalError("the imported program does not parse");
  return liftEntry(*module, signature);
}

static Program partitionLoops(ir::Function function, Signature signature, Precision precision,
                              const std::string &alternatives, IrDumper &dumper) {
  ir::partition(function, {precision, parseAlternatives(alternatives)}, dumper);
  Program program{.signature = std::move(signature), .partition = alternatives};
  ir::extractTasks(function, precision, program);
  return program;
}

Program partitionModule(mlir::ModuleOp module, Signature signature, Precision precision,
                        IrDumper &dumper, const std::string &alternatives) {
  ir::Function function = liftEntry(module, signature);
  dumper.after("lift", [&] { return ir::print(function); });
  ir::verify(function, "lift");
  return partitionLoops(std::move(function), std::move(signature), precision, alternatives, dumper);
}

std::string partitionKey(const Program &program) {
  return assemblyKey(program, std::vector<std::string>(program.tasks.size()));
}

Program repartition(const Original &original, const std::string &alternatives) {
  IrDumper none;
  return partitionLoops(liftOriginal(original.module, original.signature), original.signature,
                        original.precision, alternatives, none);
}

std::vector<std::string> partitionKeys(const Original &original,
                                       const std::vector<std::string> &lines) {
  const ir::Function lifted = liftOriginal(original.module, original.signature);
  std::vector<std::string> keys;
  keys.reserve(lines.size());
  IrDumper none;
  for (const std::string &line : lines)
    keys.push_back(
        partitionKey(partitionLoops(lifted, original.signature, original.precision, line, none)));
  return keys;
}

} // namespace lowtune
