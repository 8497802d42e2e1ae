#include "measure/HarshCheck.h"

#include "core/Error.h"
#include "measure/Check.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <random>

namespace lowtune {
namespace {

bool isAllowed(const AllowedResult &allowed, Scalar type, std::uint64_t bits) {
  if (const auto *range = std::get_if<FloatRange>(&allowed.value))
    return range->contains(floatFromBits(type, bits));
  return llvm::SignExtend64(bits, 8 * byteSize(type)) == std::get<std::int64_t>(allowed.value);
}

std::string describe(const AllowedResult &allowed, Scalar type) {
  const auto *range = std::get_if<FloatRange>(&allowed.value);
  if (!range)
    return concat(std::get<std::int64_t>(allowed.value));
  if (!range->hasNumbers())
    return "nan";
  const std::string lo = showElement(type, floatToBits(type, range->lo)),
                    hi = showElement(type, floatToBits(type, range->hi));
  return concat(lo, lo == hi ? "" : " to " + hi, range->nan ? " or nan" : "");
}

/// Winograd's algorithm adds neighbouring pixels and takes them away again, so one harsh value may
/// spoil any result near it. The output check alone judges such a task.
bool mayMixPixels(const Task &task) {
  return task.precision == Precision::Relaxed && !task.recipe &&
         task.computation.kind == TaskKind::Convolution && task.narrowestFloat != Scalar::F64;
}

} // namespace

HarshCheck::HarshCheck(const Task &task, std::uint64_t seed, int mostSets)
    : reference(task), buffers(task.buffers), terms(task.reductionLength), seed(seed) {
  if (!mayMixPixels(task))
    plan(mostSets);
}

HarshCheck::HarshCheck(const Program &program, std::uint64_t seed, int mostSets)
    : reference(program), buffers(subjectOf(program).buffers), seed(seed) {
  for (const Task &task : program.tasks)
    terms = std::max(terms, task.reductionLength);
  if (std::ranges::none_of(program.tasks, mayMixPixels))
    plan(mostSets);
}

void HarshCheck::plan(int mostSets) {
  for (int b = 0; b < std::ssize(buffers); ++b)
    if (buffers[b].read && !reference.needsMildData(b))
      harshBuffers.push_back(b);
  if (harshBuffers.empty())
    return;
  // Small operands come first, since each of their elements reaches many results. What is also
  // written, such as the start of a sum, shows least.
  std::vector<int> operands = harshBuffers;
  llvm::erase_if(operands, [&](int b) { return !isFloat(buffers[b].element); });
  std::ranges::sort(operands, {},
                    [&](int b) { return std::tuple(buffers[b].written, buffers[b].size, b); });

  sets = {{"values of every kind", Mix::Everything},
          {"zeros", Mix::Zeros},
          {"a few harsh values", Mix::Rare}};
  if (!operands.empty())
    sets.push_back({"subnormal numbers", Mix::Tiny});
  for (auto [i, b] : llvm::enumerate(operands)) {
    std::vector<DataSet> own{{concat("infinities in buffer ", b), Mix::Positive, b, Mix::Infinite}};
    if (operands.size() > 1)
      own.push_back({concat("subnormal numbers in all but buffer ", b), Mix::Tiny, b, Mix::Mild});
    sets.insert(i == 0 ? sets.begin() + 1 : sets.end(), own.begin(), own.end());
  }
  sets.resize(std::min<std::size_t>(sets.size(), mostSets));
}

std::optional<std::string> HarshCheck::findFault(const HostBuffers &mild,
                                                 const std::function<void(HostBuffers &)> &run) {
  std::mt19937_64 seeds(seed);
  HostBuffers data;
  for (DataSet &set : sets) {
    data = mild;
    for (const int b : harshBuffers)
      drawHarshData(buffers[b], b == set.oddBuffer ? set.oddMix : set.mix, terms, seeds(), data[b]);
    if (!set.allowed)
      set.allowed = reference.run(data);
    if (set.allowed->empty())
      continue;
    run(data);
    for (const AllowedResult &allowed : *set.allowed) {
      const Scalar type = buffers[allowed.buffer].element;
      const std::uint64_t bits = bitsAt(data[allowed.buffer], byteSize(type), allowed.index);
      if (!isAllowed(allowed, type, bits))
        return concat("on harsh data (", set.name, "), buffer ", allowed.buffer, ": element ",
                      allowed.index, " is ", showElement(type, bits), ", expected ",
                      describe(allowed, type));
    }
  }
  return std::nullopt;
}

std::size_t HarshCheck::resultsCompared() const {
  std::size_t count = 0;
  for (const DataSet &set : sets)
    count += set.allowed ? set.allowed->size() : 0;
  return count;
}

} // namespace lowtune
