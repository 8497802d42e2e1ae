#include "measure/Processor.h"

#include "core/Error.h"
#include "runtime/Processor.h"

namespace lowtune {

std::optional<std::string> missingFeature(const Target &target) {
  const char *missing =
      target.isCuda() ? nullptr : lowtuneMissingFeature(requiredFeatures(target.cpu).c_str());
  return missing ? std::optional<std::string>(missing) : std::nullopt;
}

void requireProcessorFor(const Target &target) {
  if (const auto missing = missingFeature(target))
    throw InputError(concat("code for ", target.name(), " needs ", *missing,
                            ", which this processor (", hostTarget().cpu.name,
                            ") lacks or its virtual machine hides; use --target cpu, or a computer "
                            "that has it. `lowtune emit` builds for ",
                            target.name(), " anywhere"));
}

} // namespace lowtune
