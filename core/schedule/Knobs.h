// How a family declares its knobs, and reads them from a config.
//
//   unroll = knobs.number("unroll", {1, 2, 4}, 2);                       in Family::declare
//   peel = knobs.flag("peel", false, knobs.isNot(unroll, 1));
//   if (peel(config)) ...                                                in Family::apply
#pragma once

#include "core/Space.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {

/// A handle on a knob, which reads its value from a config.
template <typename T>
struct Setting {
  int knob = -1; ///< A setting with one possible value is no knob.
  std::vector<T> values;
  T operator()(const Config &config) const { return values[knob < 0 ? 0 : config.choices[knob]]; }
};
using Number = Setting<std::int64_t>;

/// Collects the knobs of a space and the default config. No two knobs may have one name, even in
/// different families.
class Knobs {
public:
  /// The default is the value nearest to `preferred` that is not above it, else the least.
  Number number(const std::string &name, std::vector<std::int64_t> values, std::int64_t preferred,
                const Condition &condition = {});

  /// Each option is the word in a config line, and what the family reads. `preferred` is a
  /// position.
  template <typename T>
  Setting<T> choice(const std::string &name, const std::vector<std::pair<std::string, T>> &options,
                    std::size_t preferred = 0, const Condition &condition = {}) {
    Setting<T> setting;
    std::vector<KnobValue> labels;
    for (const auto &[label, value] : options) {
      labels.emplace_back(label);
      setting.values.push_back(value);
    }
    setting.knob = add(name, std::move(labels), preferred, condition);
    return setting;
  }

  Setting<bool> flag(const std::string &name, bool preferred, const Condition &condition = {}) {
    return choice<bool>(name, {{"no", false}, {"yes", true}}, preferred ? 1 : 0, condition);
  }

  /// Conditions on an earlier setting, for a knob that means something only under them.
  template <typename T>
  Condition is(const Setting<T> &setting, const std::type_identity_t<T> &value) const {
    return compare(setting, value, true);
  }
  template <typename T>
  Condition isNot(const Setting<T> &setting, const std::type_identity_t<T> &value) const {
    return compare(setting, value, false);
  }

  /// The knobs declared from now on belong to this family, and apply only where it is `chosen`.
  void beginFamily(std::string name, Condition chosen);

  std::vector<Knob> all;
  Config defaults;

private:
  int add(const std::string &name, std::vector<KnobValue> values, std::size_t preferred,
          const Condition &condition);

  template <typename T>
  Condition compare(const Setting<T> &setting, const T &value, bool equal) const {
    if (setting.knob < 0)
      return (setting.values[0] == value) == equal ? Condition() : Condition::never();
    const Knob &knob = all[setting.knob];
    std::vector<KnobValue> passing;
    for (std::size_t i = 0; i < knob.values.size(); ++i)
      if ((setting.values[i] == value) == equal)
        passing.push_back(knob.values[i]);
    return Condition::is(knob.name, std::move(passing));
  }

  std::string family;
  Condition familyIsChosen;
};

/// first, 2 * first, ... up to the first that reaches `reach`, but none above `most`.
std::vector<std::int64_t> powersOfTwo(std::int64_t first, std::int64_t reach, std::int64_t most);
/// The candidates up to the first that reaches `reach`.
std::vector<std::int64_t> upTo(std::vector<std::int64_t> candidates, std::int64_t reach);

} // namespace lowtune
