#include "core/schedule/Knobs.h"

#include "core/Error.h"

namespace lowtune {

void Knobs::beginFamily(std::string name, Condition chosen) {
  family = std::move(name);
  familyIsChosen = std::move(chosen);
}

int Knobs::add(const std::string &name, std::vector<KnobValue> values, std::size_t preferred,
               const Condition &condition) {
  if (values.size() < 2)
    return -1;
  // A config line names a knob without its family.
  if (const auto other = std::ranges::find(all, name, &Knob::name); other != all.end())
    throw InternalError(concat("the family ", family, " declares the knob ", name,
                               ", but that name is taken; call it ", family, "_", name));
  all.push_back({name, std::move(values), familyIsChosen && condition, family});
  defaults.choices.push_back(static_cast<int>(preferred));
  return static_cast<int>(all.size()) - 1;
}

Number Knobs::number(const std::string &name, std::vector<std::int64_t> values,
                     std::int64_t preferred, const Condition &condition) {
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());
  const auto above = llvm::upper_bound(values, preferred) - values.begin();
  const int knob =
      add(name, {values.begin(), values.end()}, std::max<std::ptrdiff_t>(above - 1, 0), condition);
  return {knob, std::move(values)};
}

std::vector<std::int64_t> powersOfTwo(std::int64_t first, std::int64_t reach, std::int64_t most) {
  std::vector<std::int64_t> values{first};
  while (values.back() < reach && values.back() * 2 <= most)
    values.push_back(values.back() * 2);
  return values;
}

std::vector<std::int64_t> upTo(std::vector<std::int64_t> candidates, std::int64_t reach) {
  const auto enough = llvm::lower_bound(candidates, reach);
  if (enough != candidates.end())
    candidates.erase(enough + 1, candidates.end());
  return candidates;
}

} // namespace lowtune
