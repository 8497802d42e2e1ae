#include "api/Samples.h"

#include "api/Arguments.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

/// As --arg would give them, so that all that follows the tuning can do without the samples.
static void addSizes(SampledProgram &loaded, const std::vector<InputHint> &hints) {
  for (auto [parameter, hint] : llvm::zip_equal(loaded.program.signature.arguments, hints)) {
    std::string value = llvm::join(llvm::map_range(hint.shape, llvm::itostr), "x");
    if (parameter.fixedBits && hint.integer)
      value = llvm::itostr(*hint.integer);
    const std::string argument = parameter.name + "=" + value;
    if (!value.empty() && !llvm::is_contained(loaded.arguments, argument))
      loaded.arguments.push_back(argument);
  }
}

SampledProgram loadWithSamples(Frontend &frontend, const Source &source, Precision precision,
                               std::uint64_t seed) {
  SampledProgram loaded{.arguments = source.arguments};
  std::vector<Array> arrays;
  std::vector<InputHint> hints;
  for (const std::string &path : source.samples)
    hints.push_back(hintFrom(arrays.emplace_back(readNpy(path))));
  try {
    loaded.program = frontend.load(source, precision, seed);
  } catch (const InputError &) {
    // The file may leave sizes open. Any other fault of it comes up again.
    if (hints.empty())
      throw;
    loaded.program = frontend.load(source, precision, seed, hints);
    addSizes(loaded, hints);
  }
  if (arrays.empty())
    return loaded;
  const Signature &signature = loaded.program.signature;
  if (arrays.size() != signature.arguments.size())
    throw InputError(concat(source.path, ": @", signature.name, " takes ",
                            signature.arguments.size(), " arguments, but there are ", arrays.size(),
                            " sample inputs; give one for each, in order, outputs too"));
  HostBuffers samples;
  for (auto [i, parameter] : llvm::enumerate(signature.arguments))
    samples.push_back(toBuffer(std::move(arrays[i]), parameter, loaded.program.plan.buffers[i].size,
                               source.samples[i]));
  loaded.samples = std::make_shared<const HostBuffers>(std::move(samples));
  return loaded;
}

} // namespace lowtune
