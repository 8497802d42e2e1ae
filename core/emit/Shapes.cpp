#include "core/emit/Shapes.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"

#include <iomanip>
#include <set>

namespace lowtune {

Parameter asDeclared(Parameter parameter) {
  if (!parameter.isComplex)
    return parameter;
  parameter.shape.pop_back();
  parameter.strides.pop_back();
  for (std::int64_t &stride : parameter.strides)
    stride /= 2;
  parameter.offset /= 2;
  return parameter;
}

std::string fixedValue(const Parameter &parameter) {
  const std::uint64_t bits = *parameter.fixedBits;
  if (isFloat(parameter.element))
    return concat(std::setprecision(parameter.element == Scalar::F64 ? 17 : 9),
                  floatFromBits(parameter.element, bits));
  const int unused = 64 - 8 * byteSize(parameter.element);
  return parameter.isUnsigned ? concat(bits << unused >> unused)
                              : concat(static_cast<std::int64_t>(bits << unused) >> unused);
}

std::string Selector::sizeParameter() const { return concat("arg", argument, "_size", *dimension); }

std::vector<Selector> selectorsOf(const LibraryContents &library) {
  std::vector<Selector> selectors;
  for (std::size_t i = 0; i < library.signature().arguments.size(); ++i) {
    const Parameter &first = library.signature().arguments[i];
    auto varies = [&](const auto &valueOf) {
      return llvm::any_of(library.programs, [&](const LibraryProgram &program) {
        return valueOf(program.signature.arguments[i]) != valueOf(first);
      });
    };
    if (varies([](const Parameter &argument) { return argument.fixedBits; }))
      selectors.push_back({i, std::nullopt});
    for (std::size_t d = 0; d < first.shape.size(); ++d)
      if (varies([&](const Parameter &argument) { return argument.shape[d]; }))
        selectors.push_back({i, d});
  }
  return selectors;
}

std::string describeSelection(const Signature &signature, std::span<const Selector> selectors) {
  std::vector<std::string> parts;
  for (auto [i, argument] : llvm::enumerate(signature.arguments))
    if (std::ranges::count(selectors, i, &Selector::argument) > 0)
      parts.push_back(
          concat(argument.name, "=",
                 argument.fixedBits
                     ? fixedValue(argument)
                     : llvm::join(llvm::map_range(asDeclared(argument).shape, llvm::itostr), "x")));
  return llvm::join(parts, " ");
}

std::optional<std::string> whyNotOneLibrary(const LibraryContents &library) {
  const Signature &first = library.signature();
  for (const LibraryProgram &program : library.programs) {
    for (auto [ours, theirs] :
         llvm::zip_equal(llvm::concat<const Parameter>(first.arguments, first.results),
                         llvm::concat<const Parameter>(program.signature.arguments,
                                                       program.signature.results))) {
      if (ours.shape.size() != theirs.shape.size())
        return concat(ours.name, " has ", ours.shape.size(), " dimensions in one and ",
                      theirs.shape.size(), " in another");
      if (ours.fixedBits.has_value() != theirs.fixedBits.has_value())
        return ours.name + " has a value in one and none in another";
    }
  }
  const std::vector<Selector> selectors = selectorsOf(library);
  std::set<std::string> selections;
  for (const LibraryProgram &program : library.programs)
    if (!selections.insert(describeSelection(program.signature, selectors)).second)
      return "two of them take the same shapes and values, so a call cannot pick one";
  return std::nullopt;
}

} // namespace lowtune
