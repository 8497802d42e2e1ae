#include "api/experiment/Experiment.h"
#include "core/Error.h"
#include "core/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <iomanip>
#include <map>
#include <sstream>
#include <toml++/toml.h>

namespace lowtune {

static std::string quote(llvm::StringRef text) {
  const toml::value<std::string> value(jsonText(text).getAsString()->str());
  std::ostringstream out = textStream();
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

static std::string key(llvm::StringRef name) {
  const bool isBare =
      !name.empty() && llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return isBare ? name.str() : quote(name);
}

static std::string duration(double seconds) {
  std::string text = concat(std::fixed, std::setprecision(9), seconds);
  return quote(llvm::StringRef(text).rtrim('0').rtrim('.').str() + "s");
}

std::string printExperiment(const TuneRequest &request, const std::vector<Source> &sources) {
  const SearchSettings &search = request.search;
  const MachineOptions &machine = request.machine;
  std::ostringstream out = textStream();
  out << std::boolalpha << "target = " << quote(machine.target) << "\nemulate = " << machine.emulate
      << "\nprecision = " << quote(nameOf(request.precision)) << '\n';
  if (machine.devices && machine.devices->ordinals.empty())
    out << "devices = \"all\"\n";
  else if (machine.devices)
    out << "devices = ["
        << llvm::join(llvm::map_range(machine.devices->ordinals, llvm::itostr), ", ") << "]\n";
  if (machine.threads)
    out << "threads = " << *machine.threads << '\n';
  if (request.jobs)
    out << "jobs = " << *request.jobs << '\n';

  out << "\n[search]\nstrategy = " << quote(search.strategy) << "\nseed = " << search.seed << '\n';
  if (search.trials)
    out << "trials = " << *search.trials << '\n';
  if (search.time)
    out << "time = " << duration(search.time->count()) << '\n';

  out << "\n[measure]\ntimer = " << quote(gpuTimerWords()[static_cast<int>(machine.timer)])
      << "\ncounters = " << request.counters
      << "\nsample_time = " << duration(search.timing.seconds)
      << "\nmin_samples = " << search.timing.minSamples
      << "\nmax_samples = " << search.timing.maxSamples << "\nhopeless = " << search.hopeless
      << '\n';

  if (!search.knobs.empty())
    out << "\n[knobs]\n";
  for (const KnobLimit &limit : search.knobs)
    out << key(limit.name) << " = [" << llvm::join(llvm::map_range(limit.values, quote), ", ")
        << "]\n";

  for (const Source &source : sources) {
    out << "\n[[input]]\npath = " << quote(source.path) << '\n';
    if (!source.function.empty())
      out << "function = " << quote(source.function) << '\n';
    if (!source.recipe.empty())
      out << "recipe = " << quote(source.recipe) << '\n';
    if (!source.weights.empty())
      out << "weights = " << quote(source.weights) << '\n';
    if (!source.samples.empty())
      out << "samples = [" << llvm::join(llvm::map_range(source.samples, quote), ", ") << "]\n";
    std::map<llvm::StringRef, std::vector<llvm::StringRef>> values;
    for (const llvm::StringRef argument : source.arguments)
      values[argument.split('=').first.trim()].push_back(argument.split('=').second);
    for (const auto &[name, parts] : values)
      out << "args." << key(name) << " = " << quote(llvm::join(parts, "; ")) << '\n';
  }
  return std::move(out).str();
}

} // namespace lowtune
