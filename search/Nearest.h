// Carries configs over from the space of a similar task, by the names of knobs.
#pragma once

#include "core/Space.h"

#include <map>
#include <string_view>

namespace lowtune {

/// Reads lines that another space printed. A number becomes the nearest value of the knob with its
/// name, by ratio. A knob that the line omits, or sets to a word unknown here, takes its default.
class LineMatcher {
public:
  /// The space must outlive the matcher.
  explicit LineMatcher(const Space &space) : space(space) {}

  struct Match {
    Config config; ///< Canonical, but perhaps illegal.
    bool exact;    ///< No setting of the line was changed or lost.
  };
  /// Nothing where most of the line means nothing here, as for a schedule that this space lacks.
  std::optional<Match> operator()(std::string_view line);

private:
  struct Setting {
    std::size_t knob;
    int choice;
    bool exact;
  };
  std::optional<Setting> resolve(std::string_view text) const;

  const Space &space;
  std::map<std::string, std::optional<Setting>, std::less<>> resolved;
};

/// Takes over from `goal` one knob after another, as long as the config stays legal and `allowed`.
Config approach(const Space &space, Config config, const Config &goal,
                const std::function<bool(const Config &)> &allowed = {});

/// The legal config that is the fewest steps from a canonical one, as far as a bounded search
/// finds.
std::optional<Config> nearestLegal(const Space &space, const Config &config);

/// The legal config that is most like a line of another space; nothing where they share too little.
std::optional<Config> nearestConfig(const Space &space, const std::string &line);

} // namespace lowtune
