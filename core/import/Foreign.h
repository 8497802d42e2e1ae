// Files of other formats and dialects, and the commands that convert them.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace lowtune {

/// Throws InputError for an ONNX model.
void rejectOnnx(const std::string &path, llvm::StringRef bytes);

/// How to convert a file that has an op or type of this name, such as `stablehlo.add` or
/// `!torch.vtensor`; nothing for a dialect that has no known way.
std::optional<std::string> conversionFor(llvm::StringRef name, const std::string &path);

} // namespace lowtune
