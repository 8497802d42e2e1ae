#include "api/Shard.h"

#include "core/Error.h"
#include "core/Memory.h"

#include "llvm/ADT/StringRef.h"

#include <algorithm>

namespace lowtune {

Shard parseShard(const std::string &text) {
  const auto [number, count] = llvm::StringRef(text).split('/');
  Shard shard;
  if (number.trim().getAsInteger(10, shard.number) || count.trim().getAsInteger(10, shard.count) ||
      shard.count < 1 || shard.count > mostShards || shard.number < 0 || shard.number > shard.count)
    throw InputError(concat("--shard takes I/N, as in 2/8, with I from 1 to N and N up to ",
                            mostShards, ", not '", text, "'"));
  if (shard.number == 0)
    shard.number = shard.count;
  return shard;
}

double costOf(const Task &task) {
  // A compile costs about the same for every task. Runs follow its operations, and checks its
  // bytes.
  constexpr double operationsPerCompile = 2e9, bytesPerCompile = 5e7;
  return 1 + task.operations / operationsPerCompile + externalBytes(task.buffers) / bytesPerCompile;
}

std::set<std::string> keysOf(Shard shard, std::span<const Program> programs) {
  std::set<std::pair<double, std::string>, std::greater<>> dearestFirst;
  for (const Program &program : programs)
    for (const Task &task : program.tasks)
      dearestFirst.emplace(costOf(task), task.key);
  std::vector<double> loads(shard.count);
  std::set<std::string> keys;
  for (const auto &[cost, key] : dearestFirst) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += cost;
    if (lightest - loads.begin() + 1 == shard.number)
      keys.insert(key);
  }
  return keys;
}

} // namespace lowtune
