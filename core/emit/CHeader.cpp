#include "core/emit/CHeader.h"

#include "core/Error.h"
#include "core/PlanGraph.h"
#include "core/emit/CPrototypes.h"
#include "core/emit/CText.h"
#include "core/emit/Shapes.h"

#include "llvm/ADT/STLExtras.h"

#include <iomanip>
#include <set>
#include <utility>

namespace lowtune {
namespace {

/// MLIR passes 16-bit floats in the low bits of a float register, as it does this struct.
constexpr std::string_view halfTypes = R"c(
#ifndef LOWTUNE_HALF_TYPES
#define LOWTUNE_HALF_TYPES
/* Where the compiler lacks the type, copy the value into the first two bytes of this struct. */
typedef struct { float storage; } LowtuneHalfBits;
#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 LowtuneF16;
#else
typedef LowtuneHalfBits LowtuneF16;
#endif
#if defined(__BFLT16_MANT_DIG__) || __clang_major__ >= 17
__extension__ typedef __bf16 LowtuneBF16;
#else
typedef LowtuneHalfBits LowtuneBF16;
#endif
#endif
)c";

/// Declares the function under its exact symbol, which need not be an identifier.
std::string mlirDeclaration(const Signature &signature) {
  if (identifierPart(signature.name) == signature.name)
    return mlirPrototype(signature) + ";\n";
  // Clang quotes a label for the assembler; GCC passes it on as it is.
  const std::string symbol = "_mlir_ciface_" + signature.name;
  return concat(mlirPrototype(signature), "\n#ifdef __clang__\n    __asm__(", stringLiteral(symbol),
                ");\n#else\n    __asm__(", stringLiteral(concat(std::quoted(symbol))),
                ");\n#endif\n");
}

std::string descriptorDefinition(const Parameter &parameter) {
  const std::string name = descriptorType(parameter);
  const std::size_t rank = asDeclared(parameter).shape.size();
  return concat("\n#ifndef HAVE_", name, "\n#define HAVE_", name, "\ntypedef struct {\n  ",
                storedType(parameter), " *allocated, *aligned;\n  int64_t offset",
                rank > 0 ? concat(", sizes[", rank, "], strides[", rank, "]") : "", ";\n} ", name,
                ";\n#endif\n");
}

std::string typeDefinitions(const Signature &signature) {
  std::set<std::string> definitions;
  for (const auto *parameters : {&signature.arguments, &signature.results})
    for (const Parameter &parameter : *parameters) {
      if (!isScalar(parameter))
        definitions.insert(descriptorDefinition(parameter));
      else if (isHalf(parameter))
        definitions.emplace(halfTypes);
    }
  std::string text = joined({definitions.begin(), definitions.end()}, "");
  if (!returnsStruct(signature))
    return text;
  text += "\ntypedef struct {\n";
  for (std::size_t i = 0; i < signature.results.size(); ++i) {
    const Parameter &result = signature.results[i];
    text += concat("  ", isScalar(result) ? storedType(result) : descriptorType(result), " result",
                   i, ";\n");
  }
  return text + concat("} ", resultsType(signature), ";\n");
}

/// A line of the header's comment: `arg1 "bias": 4x30xf32, strides 30 1, offset 0`.
std::string describe(const std::string &position, const Parameter &parameter) {
  std::string text = concat(" *   ", position, " ", stringLiteral(parameter.name), ": ");
  for (std::int64_t size : parameter.shape)
    text += concat(size, "x");
  text += elementName(parameter);
  for (std::size_t d = 0; d < parameter.strides.size(); ++d)
    text += concat(d == 0 ? ", strides " : " ", parameter.strides[d]);
  if (parameter.offset != 0)
    text += concat(", offset ", parameter.offset);
  if (parameter.fixedBits)
    text += ", must be " + fixedValue(parameter);
  return text + "\n";
}

/// Lines of the header's comment.
std::string describeProcessor(const Cpu &cpu) {
  constexpr std::size_t columns = 100;
  std::string text = concat(" * Instruction set: ", cpu.name, ". ");
  std::istringstream features(requiredFeatures(cpu));
  if (features.str().empty())
    return text + "It runs on every x86-64 processor.\n";
  text += "On a processor that lacks one of these extensions of x86-64, a\n"
          " * call runs no kernel: it fails, and names the extension.\n";
  std::string line = " *  ";
  for (std::string feature; features >> feature; line += " " + feature)
    if (line.size() + 1 + feature.size() > columns)
      text += std::exchange(line, " *  ") + "\n";
  return text + line + "\n";
}

std::string describeShapes(const LibraryContents &library) {
  std::string text;
  for (auto [number, program] : llvm::enumerate(library.programs)) {
    if (library.programs.size() > 1)
      text += concat(" * Shapes ", number + 1, " of ", library.programs.size(), ":\n");
    for (auto [i, argument] : llvm::enumerate(program.signature.arguments))
      text += describe(concat("arg", i), asDeclared(argument));
    for (auto [i, result] : llvm::enumerate(program.signature.results))
      text += describe(concat("result", i), asDeclared(result));
  }
  return text;
}

std::string commentOn(EntryPoint entry, const LibraryContents &library) {
  if (!entry.isOnDevice && entry.takesDescriptors)
    return "The same on descriptors, whose sizes, strides and offsets it checks.";
  if (!entry.isOnDevice)
    return concat(
        "The caller provides the results. Returns 0, or prints the cause of a failure "
        "and returns 1.",
        library.programs.size() == 1
            ? ""
            : "\n * Sizes that differ among the shapes above come last, and pick the code.");
  const bool waits = llvm::any_of(library.programs, [](const LibraryProgram &program) {
    return readsBack(program.artifact.plan.callSteps());
  });
  return concat(
      "The same on device memory, aligned to 16 bytes. The work is queued in `stream`, a CUstream "
      "or\n"
      " * cudaStream_t, on that stream's GPU, and may not be done when the call returns.\n * ",
      waits ? "It reads a loop's bound back, so it cannot be captured in a graph."
            : "The stream may be capturing a graph.");
}

std::string declarations(const LibraryContents &library) {
  std::string text;
  for (const EntryPoint entry : entriesOf(library))
    text += concat("\n/* ", commentOn(entry, library), " */\n", prototypeOf(entry, library), ";\n");
  if (library.weightsFile.empty())
    return text;
  return concat(
      text,
      "\n/* Maps a safetensors file, whose weights later calls use. Returns 0, or prints the cause "
      "of a\n"
      " * failure, keeps the old weights and returns 1. Without this, the first call maps\n * ",
      stringLiteral(library.weightsFile), " from the library's folder. */\nint ",
      loaderName(library.signature()), "(const char *path);\n");
}

} // namespace

std::string interfaceHeader(const LibraryContents &library) {
  const Signature &signature = library.signature();
  std::string text = concat(headerMark, ": ", stringLiteral(signature.name), " for ",
                            library.target().name(), ".\n", describeShapes(library));
  if (!library.target().isCuda())
    text += describeProcessor(library.target().cpu);
  const std::string guard = "LOWTUNE_HEADER_" + identifierPart(signature.name);
  return concat(
      text,
      R"c( * A call fails if two buffers that it writes overlap, or two memrefs of which it writes one.
 * In memory an i1 is a byte that holds 0 or 1, and a float of 8 or 16 bits is its bits. Unless a
 * function says otherwise, it takes host memory. */
#ifndef )c",
      guard, "\n#define ", guard, R"c(

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
)c",
      typeDefinitions(signature), declarations(library), R"c(
/* MLIR's C interface. Pass `allocated` of each result to free(). A failure prints its cause and
 * aborts. */
)c",
      mlirDeclaration(signature), R"c(
#ifdef __cplusplus
}
#endif
#endif
)c");
}

} // namespace lowtune
