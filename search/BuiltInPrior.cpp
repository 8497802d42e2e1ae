#include "search/BuiltInPrior.h"

#include "core/EmbeddedFiles.h"
#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace lowtune {

std::string_view BuiltInPrior::modelFor(TargetKind kind) {
  const std::string_view path =
      kind == TargetKind::Cuda ? "search/priors/cuda.txt" : "search/priors/cpu.txt";
  return std::ranges::find(priorSources(), path, &SourceFile::path)->text;
}

BuiltInPrior::BuiltInPrior(std::string_view model, const Computation &computation,
                           const Space &space)
    : space(space) {
  const std::string kind = concat("[", nameOf(computation.kind), "]"),
                    rank =
                        concat("[", nameOf(computation.kind), "/", computation.extents.size(), "]");
  bool applies = false;
  for (const llvm::StringRef line : llvm::split(model, '\n')) {
    if (line.starts_with("["))
      applies = line == "[*]" || line == kind || line == rank;
    else if (applies && !line.empty() && !line.starts_with("#"))
      addEffect(line);
  }
  ofDefault = sum(space.defaultConfig());
}

std::vector<Config> BuiltInPrior::unknownFamilies() const {
  const std::optional<std::size_t> knob = space.find("schedule");
  std::vector<Config> configs;
  for (int family = 0; knob && family < std::ssize(space.knobs()[*knob].values); ++family) {
    auto isAboutIt = [&](const Effect &effect) {
      const Term &term = effect.terms.front();
      return term.knob == *knob && term.namesValue && term.holds[family];
    };
    Config config = space.defaultConfig();
    config.choices[*knob] = family;
    config = space.canonical(std::move(config));
    if (config != space.defaultConfig() && std::ranges::none_of(effects, isAboutIt) &&
        !space.whyIllegal(config))
      configs.push_back(std::move(config));
  }
  return configs;
}

/// Nothing where no config of the space can meet the term.
std::optional<BuiltInPrior::Term> BuiltInPrior::resolve(std::string_view text) const {
  const std::size_t sign = text.find_first_of("=<>!");
  if (sign == std::string_view::npos)
    throw InputError(concat("the term '", text, "' of a prior has none of =, <, > and !"));
  const std::optional<std::size_t> knob = space.find(text.substr(0, sign));
  if (!knob)
    return std::nullopt;
  const std::vector<KnobValue> &values = space.knobs()[*knob].values;
  const KnobValue &usual = values[space.defaultConfig().choices[*knob]];
  // A recording has no default for a knob that the default config leaves out.
  if (text[sign] != '=' && !space.applies(*knob, space.defaultConfig()))
    return std::nullopt;
  auto holds = [&](const KnobValue &value) {
    if (text[sign] == '=')
      return toString(value) == text.substr(sign + 1);
    if (text[sign] == '!')
      return value != usual;
    return std::holds_alternative<std::int64_t>(value) && value.index() == usual.index() &&
           (text[sign] == '<' ? value < usual : value > usual);
  };
  Term term{*knob, text[sign] == '=', {}};
  std::ranges::transform(values, std::back_inserter(term.holds), holds);
  return std::ranges::count(term.holds, true) > 0 ? std::optional(term) : std::nullopt;
}

void BuiltInPrior::addEffect(std::string_view line) {
  const auto [number, terms] = llvm::StringRef(line).split(' ');
  double weight = 0;
  if (number.getAsDouble(weight))
    throw InputError(concat("the line '", line, "' of a prior does not start with a weight"));
  Effect effect{static_cast<float>(weight), {}};
  for (const llvm::StringRef text : llvm::split(terms, ' ')) {
    std::optional<Term> term = resolve(text);
    if (!term)
      return;
    effect.terms.push_back(std::move(*term));
  }
  effects.push_back(std::move(effect));
}

float BuiltInPrior::sum(const Config &config) const {
  auto holds = [&](const Term &term) {
    return term.holds[config.choices[term.knob]] && space.applies(term.knob, config);
  };
  float total = 0;
  for (const Effect &effect : effects)
    total += std::ranges::all_of(effect.terms, holds) ? effect.weight : 0;
  return total;
}

} // namespace lowtune
