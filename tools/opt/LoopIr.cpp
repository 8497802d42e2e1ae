#include "tools/opt/LoopIr.h"

#include "core/AlternativeSpace.h"
#include "core/Error.h"
#include "core/ir/Verify.h"
#include "core/ir/text/Parse.h"
#include "core/ir/text/Print.h"
#include "core/partition/Passes.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lowtune {

static const ir::Pass &passNamed(const std::string &name) {
  std::string known;
  for (const ir::Pass &pass : ir::partitionPasses()) {
    if (pass.name == name)
      return pass;
    known += concat(known.empty() ? "" : ", ", pass.name);
  }
  throw InputError(concat("there is no pass '", name, "'; the passes are ", known));
}

/// `text` starts after `skippedLines` lines of the file.
static std::string runOnFunction(llvm::StringRef text, std::size_t skippedLines,
                                 const LoopIrRequest &request) {
  ir::Function function = ir::parse(std::string(skippedLines, '\n') + text.str(), request.path);
  const std::string where = concat(request.path, ":", skippedLines + 1, ": ");
  if (const std::optional<std::string> defect = ir::findDefect(function))
    throw InputError(where + *defect);
  for (const std::string &name : request.passes) {
    const ir::Pass &pass = passNamed(name);
    if (const std::optional<std::string> reason = ir::whyUnfit(pass, function))
      throw InputError(where + *reason);
    pass.run(function, {request.precision, parseAlternatives(request.alternatives)});
    ir::verify(function, pass.name);
  }
  return ir::print(function);
}

void runOnLoopIr(const LoopIrRequest &request, llvm::raw_ostream &out) {
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(request.path, /*IsText=*/true);
  if (!file)
    throw InputError(concat("cannot read ", request.path, ": ", file.getError().message()));
  llvm::SmallVector<llvm::StringRef> parts;
  if (request.splitMarker.empty())
    parts.push_back((*file)->getBuffer());
  else
    (*file)->getBuffer().split(parts, request.splitMarker);

  std::size_t skippedLines = 0;
  for (const llvm::StringRef &part : parts) {
    if (&part != parts.begin())
      out << request.splitMarker << "\n";
    out << runOnFunction(part, skippedLines, request);
    skippedLines += part.count('\n');
  }
}

} // namespace lowtune
