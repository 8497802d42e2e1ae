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

static std::shared_ptr<const HostBuffers> buffersOf(const Source &source, const Program &program,
                                                    const std::vector<Array> &arrays) {
  const Signature &signature = program.signature;
  if (arrays.size() != signature.arguments.size())
    throw InputError(concat(source.path, ": give one sample input for each argument"));
  HostBuffers samples;
  samples.reserve(arrays.size());
  for (auto [i, parameter] : llvm::enumerate(signature.arguments))
    samples.push_back(
        toBuffer(arrays[i], parameter, program.plan.buffers[i].size, source.samples[i]));
  return std::make_shared<const HostBuffers>(std::move(samples));
}

SampledProgram loadWithSamples(Frontend &frontend, const Source &source, Precision precision,
                               std::uint64_t seed) {
  if (source.samples.empty())
    return {frontend.load(source, precision, seed), source.arguments};
  std::vector<Array> arrays;
  std::vector<InputHint> hints;
  hints.reserve(source.samples.size());
  for (const std::string &path : source.samples)
    hints.push_back(hintFrom(arrays.emplace_back(readNpy(path))));
  auto load = [&](const std::vector<InputHint> &given) {
    SampledProgram loaded{frontend.load(source, precision, seed, given), source.arguments};
    loaded.samples = buffersOf(source, loaded.program, arrays);
    return loaded;
  };
  // Where the file and --arg settle all sizes, the program stays the one that other commands see.
  try {
    return load({});
  } catch (const InputError &) {
    SampledProgram loaded = load(hints);
    addSizes(loaded, hints);
    return loaded;
  }
}

} // namespace lowtune
