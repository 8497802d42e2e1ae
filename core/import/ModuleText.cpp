#include "core/import/ModuleText.h"

#include "core/Error.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace lowtune {

std::string textOf(mlir::Operation *op, const mlir::OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, flags);
  return text.ends_with('\n') ? text : text + "\n";
}

std::string bytecodeOf(mlir::ModuleOp module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (mlir::failed(mlir::writeBytecodeToFile(module, stream)))
    throw InternalError("the program cannot be written as bytecode");
  return bytes;
}

mlir::OwningOpRef<mlir::ModuleOp> parseModule(mlir::MLIRContext &context, std::string_view text,
                                              std::string *error) {
  const mlir::ScopedDiagnosticHandler handler(&context, [&](mlir::Diagnostic &found) {
    if (error && error->empty() && found.getSeverity() == mlir::DiagnosticSeverity::Error)
      *error = found.str();
  });
  // The parser wants a null after the text, and the bytecode reader an aligned start.
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, "output"), {});
  return mlir::parseSourceFile<mlir::ModuleOp>(source, &context);
}

} // namespace lowtune
