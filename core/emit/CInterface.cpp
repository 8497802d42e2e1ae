#include "core/emit/CInterface.h"

#include "core/Error.h"
#include "core/emit/CPrototypes.h"
#include "core/emit/CText.h"
#include "core/emit/Shapes.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

/// One program of the library, whose tables and functions end in its number.
struct Case {
  const Signature &signature;
  std::size_t number;

  std::string label(std::size_t position) const {
    return stringLiteral(labelOf(signature, position));
  }
};

constexpr const char *functionName = "program0.name";

std::string pointerCheck(const std::string &what, const std::string &pointer,
                         const Parameter &parameter, bool isOnDevice) {
  constexpr int widestDeviceAccess = 16;
  if (parameter.span() == 0)
    return "";
  const bool takesVectors = isOnDevice && !isScalar(parameter);
  return concat("LOWTUNE_TRY(lowtuneCheckPointer(", functionName, ", ", what, ", ", pointer, ", ",
                takesVectors ? widestDeviceAccess : byteSize(parameter.element), "));\n");
}

std::string descriptorCheck(const std::string &what, const std::string &descriptor,
                            const Parameter &parameter) {
  const Parameter declared = asDeclared(parameter);
  return concat("lowtuneCheckMemref(", functionName, ", ", what, ", ", descriptor,
                ", &(const LowtuneLayout)",
                layoutLiteral({static_cast<int>(declared.shape.size()), declared.offset,
                               declared.shape.data(), declared.strides.data()}),
                ")");
}

std::string checkedRunName(Case which, bool isOnDevice) {
  return concat(isOnDevice ? "checkedRunOnDevice" : "checkedRun", which.number);
}

/// A CUDA library copies all that it gets on the host anyway.
const char *runtimeCall(const Target &target, bool isOnDevice) {
  if (!target.isCuda())
    return "needsCopies ? lowtuneCallOnCopies(program, footprints, external)"
           " : lowtuneCallOnCpu(program, external)";
  return isOnDevice
             ? "lowtuneCallInStream(program, needsCopies ? footprints : NULL, external, stream)"
             : "lowtuneCallFromHost(program, external)";
}

/// The entry points call this, not each other, since another library that is loaded may export the
/// same names.
std::string checkedRun(const LibraryContents &library, Case which, bool isOnDevice) {
  const Signature &signature = which.signature;
  const bool onGpu = library.target().isCuda();
  // Inlining folds the constants of the program into the runtime, which shows beside a tiny kernel.
  std::string text =
      concat(onGpu || library.programs.size() > 1 ? "" : "__attribute__((flatten)) ", "static int ",
             checkedRunName(which, isOnDevice), "(void *const *external",
             isOnDevice ? ", void *stream" : "", ") {\nconst Lowtune", onGpu ? "Gpu" : "Cpu",
             "Program *const program = &program", which.number,
             ";\nconst LowtuneFootprints *const footprints = &footprints", which.number, ";\n");
  const std::size_t arguments = signature.arguments.size();
  for (std::size_t i = 0; i < arguments; ++i) {
    const Parameter &argument = signature.arguments[i];
    const std::string pointer = concat("external[", i, "]");
    if (!isScalar(argument))
      text += pointerCheck(which.label(i), pointer, argument, isOnDevice);
    else if (argument.element == Scalar::I1) // MLIR's callers define only the lowest bit.
      text += concat("*(uint8_t *)", pointer, " &= 1;\n");
    if (argument.fixedBits)
      text += concat("LOWTUNE_TRY(lowtuneCheckFixed(program->name, ", which.label(i), ", ", pointer,
                     ", ", byteSize(argument.element), ", ", *argument.fixedBits, "u, ",
                     stringLiteral(fixedValue(argument)), "));\n");
  }
  for (std::size_t i = 0; i < signature.results.size(); ++i)
    text += pointerCheck(which.label(arguments + i), concat("external[", arguments + i, "]"),
                         signature.results[i], isOnDevice);
  return concat(
      text,
      "bool needsCopies = false;\n"
      "LOWTUNE_TRY(lowtuneCheckOverlap(program->name, footprints, external, &needsCopies));\n",
      library.weightsFile.empty() ? "" : "LOWTUNE_TRY(lowtuneRequireWeights(&weightsFile));\n",
      "return ", runtimeCall(library.target(), isOnDevice), ";\n}\n");
}

std::string callCheckedRun(Case which, std::vector<std::string> pointers, bool isOnDevice = false) {
  pointers.emplace_back("NULL"); // C has no empty arrays.
  return concat(checkedRunName(which, isOnDevice), "((void *const[]){", joined(pointers),
                isOnDevice ? "}, stream)" : "})");
}

std::string entryBody(EntryPoint entry, Case which) {
  std::string text;
  std::vector<std::string> pointers;
  auto pass = [&](const Parameter &parameter, const std::string &name) {
    const bool isDescriptor = entry.takesDescriptors && !isScalar(parameter);
    if (isDescriptor)
      text += concat("LOWTUNE_TRY(", descriptorCheck(which.label(pointers.size()), name, parameter),
                     ");\n");
    pointers.push_back(isDescriptor ? name + "->aligned" : "(void *)" + name);
  };
  for (auto [i, argument] : llvm::enumerate(which.signature.arguments))
    pass(argument, concat(isScalar(argument) ? "&arg" : "arg", i));
  for (auto [i, result] : llvm::enumerate(which.signature.results))
    pass(result, concat("result", i));
  return concat(text, "return ", callCheckedRun(which, pointers, entry.isOnDevice), ";\n");
}

/// Allocates a result and fills in its descriptor.
std::string resultAllocation(const std::string &descriptor, const Parameter &result) {
  std::string text = concat("{ void *data; lowtuneRequire(lowtuneAllocate(", functionName,
                            ", &data, 64, ", result.span() * byteSize(result.element), "));\n",
                            descriptor, ".allocated = ", descriptor, ".aligned = data; }\n");
  const Parameter layout = asDeclared(result);
  for (std::size_t d = 0; d < layout.shape.size(); ++d)
    text += concat(descriptor, ".sizes[", d, "] = ", layout.shape[d], "; ", descriptor, ".strides[",
                   d, "] = ", layout.strides[d], ";\n");
  return text;
}

std::string mlirBody(Case which) {
  const Signature &signature = which.signature;
  std::string text;
  std::vector<std::string> pointers;
  for (auto [i, argument] : llvm::enumerate(signature.arguments)) {
    pointers.push_back(isScalar(argument) ? concat("&arg", i) : concat("arg", i, "->aligned"));
    if (!isScalar(argument))
      text += concat("lowtuneRequire(", descriptorCheck(which.label(i), concat("arg", i), argument),
                     ");\n");
  }
  if (returnsScalar(signature)) {
    pointers.emplace_back("&value");
    return concat(text, valueType(signature.results[0]),
                  " value;\nmemset(&value, 0, sizeof value);", "\nlowtuneRequire(",
                  callCheckedRun(which, pointers), ");\nreturn value;\n");
  }
  // The results are stored last: a caller may pass a descriptor in them as an argument.
  if (returnsStruct(signature))
    text += concat(resultsType(signature), " out;\nmemset(&out, 0, sizeof out);\n");
  for (std::size_t i = 0; i < signature.results.size(); ++i) {
    const std::string member = concat("out.result", i);
    pointers.push_back(isScalar(signature.results[i]) ? "&" + member : member + ".aligned");
    if (!isScalar(signature.results[i]))
      text += resultAllocation(member, signature.results[i]);
  }
  return concat(text, "lowtuneRequire(", callCheckedRun(which, pointers), ");\n",
                returnsStruct(signature) ? "*results = out;\n" : "", "return;\n");
}

/// Picks a program by the arguments of an entry point:
///
///   if (arg0_size1 == 32) { BODY } if (arg0_size1 == 64) { BODY } FAIL(lowtuneFail(...));
class Dispatch {
public:
  Dispatch(const LibraryContents &library, bool takesDescriptors)
      : library(library), selectors(selectorsOf(library)), takesDescriptors(takesDescriptors) {}

  /// `fail` is what takes the status of a failure: "return" or a function.
  std::string around(llvm::function_ref<std::string(Case)> body, const char *fail) const {
    if (library.programs.size() == 1)
      return body({library.signature(), 0});
    std::string text;
    for (const Selector &selector : selectors)
      if (takesDescriptors && selector.dimension)
        text += concat(
            "if (!arg", selector.argument, ") ", fail, "(lowtuneCheckPointer(", functionName, ", ",
            stringLiteral(labelOf(library.signature(), selector.argument)), ", NULL, 1));\n");
    for (auto [number, program] : llvm::enumerate(library.programs))
      text += concat("if (", matches(program.signature), ") {\n", body({program.signature, number}),
                     "}\n");
    return concat(text, fail, "(", refusal(), ");\n");
  }

private:
  std::string sizeOf(std::size_t argument, std::size_t d) const {
    if (takesDescriptors)
      return concat("arg", argument, "->sizes[", d, "]");
    for (const Selector &selector : selectors)
      if (selector.argument == argument && selector.dimension == d)
        return selector.sizeParameter();
    return concat(library.signature().arguments[argument].shape[d]);
  }

  std::string matches(const Signature &signature) const {
    std::vector<std::string> tests;
    for (const auto &[i, dimension] : selectors) {
      const Parameter &argument = signature.arguments[i];
      tests.push_back(dimension ? concat(sizeOf(i, *dimension), " == ", argument.shape[*dimension])
                                : concat("!memcmp(&arg", i, ", &(uint64_t){", *argument.fixedBits,
                                         "u}, ", byteSize(argument.element), ")"));
    }
    return joined(tests, " && ");
  }

  std::string refusal() const {
    std::string format = "has no code for";
    std::vector<std::string> values, known;
    for (auto [i, argument] : llvm::enumerate(library.signature().arguments)) {
      if (std::ranges::count(selectors, i, &Selector::argument) == 0)
        continue;
      values.push_back(stringLiteral(argument.name));
      format += isScalar(argument) && isFloat(argument.element) ? " this %s" : " %s=";
      if (isScalar(argument) && !isFloat(argument.element)) {
        format += "%lld";
        values.push_back(concat("(long long)arg", i));
      }
      for (std::size_t d = 0; d < asDeclared(argument).shape.size(); ++d) {
        format += d == 0 ? "%lld" : "x%lld";
        values.push_back("(long long)" + sizeOf(i, d));
      }
    }
    known.reserve(library.programs.size());
    for (const LibraryProgram &program : library.programs)
      known.push_back(describeSelection(program.signature, selectors));
    return concat("lowtuneFail(", functionName, ", \"", format,
                  "; the library was built for %s\", ", joined(values), ", ",
                  stringLiteral(joined(known)), ")");
  }

  const LibraryContents &library;
  std::vector<Selector> selectors;
  bool takesDescriptors;
};

} // namespace

std::string interfaceCode(const LibraryContents &library) {
  std::string text = "#include <string.h>\n";
  for (const EntryPoint entry : entriesOf(library)) {
    if (!entry.takesDescriptors)
      for (auto [number, program] : llvm::enumerate(library.programs))
        text += checkedRun(library, {program.signature, number}, entry.isOnDevice);
    text += concat(prototypeOf(entry, library), " {\n",
                   Dispatch(library, entry.takesDescriptors)
                       .around(std::bind_front(entryBody, entry), "return"),
                   "}\n");
  }
  if (!library.weightsFile.empty())
    text += concat("int ", loaderName(library.signature()),
                   "(const char *path) { return lowtuneLoadWeights(&weightsFile, path); }\n");
  return concat(text, mlirPrototype(library.signature()), " {\n",
                Dispatch(library, /*takesDescriptors=*/true).around(mlirBody, "lowtuneRequire"),
                "}\n");
}

std::string exportList(const LibraryContents &library) {
  const Signature &signature = library.signature();
  std::string text = "{ global: ";
  for (const EntryPoint entry : entriesOf(library))
    text += nameOf(entry, signature) + "; ";
  if (!library.weightsFile.empty())
    text += loaderName(signature) + "; ";
  // A version script cannot escape a character, but `?` matches any.
  return concat(text, "_mlir_ciface_", identifierPart(signature.name, '?'), "; local: *; };\n");
}

} // namespace lowtune
