#include "core/emit/CPrototypes.h"

#include "core/Error.h"
#include "core/emit/CText.h"
#include "core/emit/Shapes.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {

bool isHalf(const Parameter &parameter) {
  return parameter.element == Scalar::F16 || parameter.element == Scalar::BF16;
}

bool returnsScalar(const Signature &signature) {
  return signature.results.size() == 1 && isScalar(signature.results[0]);
}

bool returnsStruct(const Signature &signature) {
  return !signature.results.empty() && !returnsScalar(signature);
}

std::string storedType(const Parameter &parameter) {
  if (parameter.element == Scalar::F32)
    return "float";
  if (parameter.element == Scalar::F64)
    return "double";
  const bool noSign =
      parameter.isUnsigned || parameter.element == Scalar::I1 || isFloat(parameter.element);
  return concat(noSign ? "uint" : "int", 8 * byteSize(parameter.element), "_t");
}

std::string valueType(const Parameter &parameter) {
  if (isHalf(parameter))
    return parameter.element == Scalar::F16 ? "LowtuneF16" : "LowtuneBF16";
  return storedType(parameter);
}

std::string elementName(const Parameter &parameter) {
  return concat(parameter.isComplex ? "complex_" : "", parameter.isUnsigned ? "u" : "",
                nameOf(parameter.element));
}

std::string descriptorType(const Parameter &parameter) {
  return concat("LowtuneMemref", asDeclared(parameter).shape.size(), "d_", elementName(parameter));
}

std::string resultsType(const Signature &signature) {
  return "LowtuneResults_" + identifierPart(signature.name);
}

std::vector<EntryPoint> entriesOf(const LibraryContents &library) {
  if (!library.target().isCuda())
    return {{}, {.takesDescriptors = true}};
  return {{}, {.isOnDevice = true}, {.takesDescriptors = true}, {true, true}};
}

std::string nameOf(EntryPoint entry, const Signature &signature) {
  return concat("lowtune_", identifierPart(signature.name),
                entry.takesDescriptors ? "_checked" : "", entry.isOnDevice ? "_device" : "");
}

std::string loaderName(const Signature &signature) {
  return nameOf(EntryPoint(), signature) + "_load_weights";
}

static std::string parameterList(const std::vector<std::string> &parameters) {
  return parameters.empty() ? "(void)" : "(" + joined(parameters) + ")";
}

std::string prototypeOf(EntryPoint entry, const LibraryContents &library) {
  const Signature &signature = library.signature();
  auto array = [&](const Parameter &parameter, bool isWritten) {
    if (entry.takesDescriptors && !isScalar(parameter))
      return concat("const ", descriptorType(parameter), " *");
    return concat(isWritten ? "" : "const ", storedType(parameter), " *");
  };
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < signature.arguments.size(); ++i) {
    const Parameter &argument = signature.arguments[i];
    const bool isWritten = llvm::any_of(library.programs, [&](const LibraryProgram &program) {
      return program.artifact.plan.buffers[i].written;
    });
    parameters.push_back(concat(
        isScalar(argument) ? storedType(argument) + " " : array(argument, isWritten), "arg", i));
  }
  for (auto [i, result] : llvm::enumerate(signature.results))
    parameters.push_back(concat(array(result, true), "result", i));
  if (!entry.takesDescriptors)
    for (const Selector &selector : selectorsOf(library))
      if (selector.dimension)
        parameters.push_back("int64_t " + selector.sizeParameter());
  if (entry.isOnDevice)
    parameters.emplace_back("void *stream");
  return "int " + nameOf(entry, signature) + parameterList(parameters);
}

std::string mlirPrototype(const Signature &signature) {
  std::vector<std::string> parameters;
  if (returnsStruct(signature))
    parameters.push_back(resultsType(signature) + " *results");
  for (std::size_t i = 0; i < signature.arguments.size(); ++i) {
    const Parameter &argument = signature.arguments[i];
    parameters.push_back(isScalar(argument)
                             ? concat(valueType(argument), " arg", i)
                             : concat("const ", descriptorType(argument), " *arg", i));
  }
  return concat(returnsScalar(signature) ? valueType(signature.results[0]) : "void",
                " _mlir_ciface_", identifierPart(signature.name), parameterList(parameters));
}

} // namespace lowtune
