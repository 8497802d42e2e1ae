#include "tests/values/Numbers.h"

#include "core/Error.h"
#include "measure/Processor.h"

#include <gtest/gtest.h>

#include <cmath>
#include <iomanip>

namespace lowtune {

double FloatType::leastSubnormal() const { return std::ldexp(1, leastExponent + 1 - digits); }

double FloatType::largest() const {
  return std::ldexp(2 - std::ldexp(1, 1 - digits), 1 - leastExponent);
}

Numbers specialNumbers(const FloatType &type) {
  Numbers numbers{notANumber};
  for (const double size :
       {0.0, type.leastSubnormal(), std::ldexp(1, type.leastExponent), 1.0, type.largest(), inf})
    numbers.insert(numbers.end(), {size, -size});
  return numbers;
}

std::vector<Numbers> evaluate(const Program &program, const Artifact &artifact,
                              const std::vector<Numbers> &inputs) {
  const std::vector<Buffer> buffers = subjectOf(program).buffers;
  HostBuffers data;
  for (const Buffer &buffer : buffers) {
    const std::size_t b = data.size();
    Bytes &bytes = data.emplace_back(buffer.bytes(), poisonOf(buffer.element));
    for (std::int64_t i = 0; b < inputs.size() && i < buffer.size; ++i) {
      const double value = inputs[b][i % inputs[b].size()];
      setBitsAt(bytes, byteSize(buffer.element), i,
                isFloat(buffer.element) ? floatToBits(buffer.element, value)
                                        : static_cast<std::int64_t>(value));
    }
  }
  data = run(artifact, std::move(data));
  std::vector<Numbers> results(buffers.size());
  for (std::size_t b = 0; b < buffers.size(); ++b)
    for (std::int64_t i = 0; isFloat(buffers[b].element) && i < buffers[b].size; ++i)
      results[b].push_back(
          floatFromBits(buffers[b].element, bitsAt(data[b], byteSize(buffers[b].element), i)));
  return results;
}

std::string firstDifference(const Numbers &got, const Numbers &wanted) {
  if (got.size() != wanted.size())
    return concat(got.size(), " numbers, not ", wanted.size());
  for (std::size_t i = 0; i < got.size(); ++i)
    if (std::isnan(wanted[i])
            ? !std::isnan(got[i])
            : got[i] != wanted[i] || std::signbit(got[i]) != std::signbit(wanted[i]))
      return concat(std::setprecision(17), "element ", i, " is ", got[i], ", not ", wanted[i]);
  return "";
}

std::vector<Target> everyTarget() {
  std::vector<Target> targets{cpu, gpu(75), gpu(90)};
  for (const char *name : {"cpu:x86-64", "cpu:x86-64-v3"})
    if (const Target level = parseTarget(name, cpu.threads); !missingFeature(level))
      targets.push_back(level);
  return targets;
}

std::vector<Variant> variantsOf(const Program &program, const Target &target, int samples) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  const std::vector<std::string> defaults(program.tasks.size());
  std::map<std::string, std::vector<std::string>> choices{{"default", defaults}};
  for (std::size_t t = 0; t < program.tasks.size(); ++t) {
    const Space space = spaceOf(program.tasks[t], target);
    for (const std::string &family : familiesOf(space))
      for (int sample = 0; sample < samples; ++sample)
        if (const std::optional<std::string> config = sampleFamily(space, family, random))
          choices.try_emplace(concat(family, sample), defaults).first->second[t] = *config;
  }
  std::vector<Variant> variants;
  variants.reserve(choices.size());
  for (const auto &[choice, configs] : choices)
    variants.push_back({concat(target.name(), " ", testing::PrintToString(configs)),
                        build(program, target, configs)});
  return variants;
}

} // namespace lowtune
