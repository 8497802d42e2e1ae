// `lowtune doctor`: what was found, what is missing, and how to get it.
#include "cli/Command.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Doctor.h"

#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

class DoctorCommand : public Command {
public:
  explicit DoctorCommand(const Flags &flags) : Command(flags) { addJson(); }

  int run() override {
    llvm::json::Array checks;
    bool canWork = true;
    for (const auto &[name, found, detail, isRequired] : doctor(terminal())) {
      canWork &= found || !isRequired;
      checks.push_back(
          llvm::json::Object{{"name", name}, {"found", found}, {"detail", jsonText(detail)}});
      // One line each, for scripts that look for it.
      if (!json)
        std::cout << std::left << std::setw(11) << name << std::setw(9)
                  << (found ? "found" : "missing") << detail << '\n';
    }
    if (json)
      printJson(llvm::json::Object{{"checks", std::move(checks)}});
    return canWork ? 0 : 1;
  }
};

} // namespace

std::unique_ptr<Command> makeDoctorCommand(const Flags &flags) {
  return std::make_unique<DoctorCommand>(flags);
}

} // namespace lowtune::cli
