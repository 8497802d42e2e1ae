// `lowtune emit`: the tuned program as MLIR, LLVM IR, machine code or a shared library.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "lowtune/Text.h"
#include "lowtune/Trace.h"

#include <iostream>

namespace lowtune::cli {
namespace {

void print(const TraceResult &traced, std::ostream &stream) {
  for (const auto &[stage, key, text] : traced.stages)
    stream << "// ----- IR after " << stage << (key.empty() ? "" : " (task " + shortKey(key) + ")")
           << " -----\n"
           << text << '\n';
  if (!traced.failure.empty())
    throw std::runtime_error(traced.failure);
}

class EmitCommand : public Command {
public:
  explicit EmitCommand(const Flags &flags) : Command(flags) {
    addFile(flags, request.source.path).required();
    addFormat(flags, "--format", request.format, "What to write");
    flags.text("-o,--output", "PATH", output, "The file; - for standard output");
    flags.text("--print-ir-after", "STAGE", stage,
               "Print the IR after a stage, such as schedule or ptx, or after all; with -o, to "
               "standard error");
    addBuild(flags, request);
    addWeightsApart(flags, request.weightsApart);
    addJson();
  }

  int run() override {
    if (stage && !output && !json) {
      print(trace(request, *stage, terminal()), std::cout);
      return 0;
    }
    if (!flags.isGiven("--format") || !output)
      throw InputError(std::string(flags.isGiven("--format") ? "--output" : "--format") +
                       " is required; see `lowtune emit --help`");
    request.output = outputFile(*output, json);
    // `emit` gives the same notes.
    if (stage)
      print(trace(request, *stage), std::cerr);
    const EmitResult result = emit(request, terminal());
    std::cout << result.code;
    if (json)
      printJson(llvm::json::Object{{"target", result.target},
                                   {"alternatives", jsonTextOrNull(result.alternatives)},
                                   {"tasks", toJson(result.tasks)},
                                   {"outputs", jsonTexts(result.outputs)}});
    else if (!result.isStream)
      for (const std::string &path : result.outputs)
        std::cout << path << '\n';
    return 0;
  }

private:
  EmitRequest request;
  std::optional<std::string> output, stage;
};

} // namespace

std::unique_ptr<Command> makeEmitCommand(const Flags &flags) {
  return std::make_unique<EmitCommand>(flags);
}

} // namespace lowtune::cli
