// An allocation in a loop makes a buffer in each iteration, of which few are in use at once.
#include "core/recipe/gpu/Trace.h"

#include <map>

namespace lowtune::offload {

void reuseTemporaries(Trace &trace) {
  if (trace.hasHiddenUses)
    return;
  std::vector<std::size_t> lastUses(trace.buffers.size());
  for (std::size_t step = 0; step < trace.launches.size(); ++step)
    for (const Argument &argument : trace.launches[step].arguments)
      if (const Address *address = addressIn(argument))
        lastUses[address->buffer] = step;

  // By origin and size, the buffers so far, each under the last step that uses it.
  std::map<std::pair<int, std::int64_t>, std::multimap<std::size_t, int>> pools;
  std::vector<std::optional<int>> replacements(trace.buffers.size());
  const auto choose = [&](int buffer, std::size_t step) {
    auto &pool = pools[{trace.origins[buffer], trace.buffers[buffer].bytes()}];
    int chosen = buffer;
    if (!pool.empty() && pool.begin()->first < step)
      chosen = pool.extract(pool.begin()).mapped();
    pool.emplace(lastUses[buffer], chosen);
    return chosen;
  };
  for (std::size_t step = 0; step < trace.launches.size(); ++step)
    for (Argument &argument : trace.launches[step].arguments)
      if (Address *address = addressIn(argument)) {
        std::optional<int> &replacement = replacements[address->buffer];
        if (!replacement)
          replacement = choose(address->buffer, step);
        address->buffer = *replacement;
      }
}

} // namespace lowtune::offload
