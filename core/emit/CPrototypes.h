// The C types and prototypes of a library's functions, for its header and its code.
#pragma once

#include "core/emit/LibraryContents.h"

namespace lowtune {

inline bool isScalar(const Parameter &parameter) { return parameter.kind == ParameterKind::Scalar; }
bool isHalf(const Parameter &parameter);
bool returnsScalar(const Signature &signature);
bool returnsStruct(const Signature &signature);

/// The C type of one element in memory.
std::string storedType(const Parameter &parameter);
/// The C type that travels in the register in which MLIR expects the scalar.
std::string valueType(const Parameter &parameter);
std::string elementName(const Parameter &parameter);
std::string descriptorType(const Parameter &parameter);
std::string resultsType(const Signature &signature);

/// A function that returns a status, and writes to results that the caller provides.
struct EntryPoint {
  bool takesDescriptors = false; ///< In place of pointers.
  bool isOnDevice = false;       ///< Where the caller's buffers are.
};
std::vector<EntryPoint> entriesOf(const LibraryContents &library);
std::string nameOf(EntryPoint entry, const Signature &signature);
std::string prototypeOf(EntryPoint entry, const LibraryContents &library);

std::string mlirPrototype(const Signature &signature);
std::string loaderName(const Signature &signature);

} // namespace lowtune
