#include "tests/hunt/Judge.h"

#include "core/Error.h"

#include <cmath>

namespace lowtune {

Judge::Judge(const Task &task, const Reference &reference, std::uint64_t seed)
    : loops(task), mild(subjectOf(task, reference.sampled), reference.artifact), harsh(task, seed) {
}

Judge::Judge(const Program &program, const Artifact &reference, bool isExact, std::uint64_t seed)
    : loops(program), mild(subjectOf(program), reference),
      harsh(program, seed, isExact ? 0 : mostHarshSets) {
  if (!isExact)
    return;
  constexpr std::int64_t typicalTerms = 8;
  std::mt19937_64 seeds(seed);
  const std::vector<Buffer> &buffers = mild.expectation.subject.buffers;
  for (const Mix mix : {Mix::Everything, Mix::Rare, Mix::Zeros, Mix::Tiny}) {
    HostBuffers inputs = mild.inputs;
    for (std::size_t b = 0; b < buffers.size(); ++b)
      drawHarshData(buffers[b], mix, typicalTerms, seeds(), inputs[b]);
    examples.push_back({inputs, run(reference, inputs)});
  }
}

std::optional<std::string> Judge::findOtherBits(const Example &example,
                                                const Artifact &artifact) const {
  const HostBuffers outputs = run(artifact, example.inputs);
  for (std::size_t b = 0; b < outputs.size(); ++b) {
    const Buffer &buffer = mild.expectation.subject.buffers[b];
    const Scalar type = buffer.element;
    auto isNan = [&](std::uint64_t bits) {
      return isFloat(type) && std::isnan(floatFromBits(type, bits));
    };
    for (std::int64_t i = 0; i < buffer.size; ++i) {
      const std::uint64_t got = bitsAt(outputs[b], byteSize(type), i),
                          wanted = bitsAt(example.outputs[b], byteSize(type), i);
      if (got != wanted && !(isNan(got) && isNan(wanted)))
        return concat("on harsh data, buffer ", b, ": element ", i, " is ", showElement(type, got),
                      ", and the reference's is ", showElement(type, wanted));
    }
  }
  return std::nullopt;
}

std::optional<std::string> Judge::findFault(const Artifact &artifact) {
  auto measured = [&]() -> const RoundingErrors & {
    if (!rounding)
      rounding = measureRounding(mild.expectation, loops);
    return *rounding;
  };
  if (auto why = findMismatch(mild.expectation, mild.inputs, run(artifact, mild.inputs), measured))
    return why;
  for (const Example &example : examples)
    if (auto why = findOtherBits(example, artifact))
      return why;
  return harsh.findFault(mild.inputs,
                         [&](HostBuffers &data) { data = run(artifact, std::move(data)); });
}

} // namespace lowtune
