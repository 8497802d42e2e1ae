// Counts what recorded kernels do in the emulator, for gpu_calibrate. See docs/estimate.md.
#include "core/Error.h"
#include "experiments/estimate/Recorded.h"
#include "measure/emulator/PtxModule.h"

#include <cstring>

namespace {

using namespace lowtune;
using namespace lowtune::emulator;
namespace json = llvm::json;

/// A scalar's bits, a buffer of zeros, or a buffer with a file's contents.
struct Argument {
  std::optional<std::int64_t> value, bytes;
  std::optional<std::string> file;
};

bool fromJSON(const json::Value &value, Argument &argument, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("value", argument.value) && fields.map("bytes", argument.bytes) &&
         fields.map("file", argument.file);
}

struct RecordedLaunch {
  std::string family, ptx, kernel;
  std::vector<std::int64_t> grid, block;
  std::vector<Argument> arguments;
  KernelResources resources;
  std::map<std::string, double> micros;
};

bool fromJSON(const json::Value &value, RecordedLaunch &launch, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("family", launch.family) && fields.map("ptx", launch.ptx) &&
         fields.map("kernel", launch.kernel) && fields.map("grid", launch.grid) &&
         fields.map("block", launch.block) && fields.map("arguments", launch.arguments) &&
         fields.map("registers", launch.resources.registers) &&
         fields.map("spill_bytes", launch.resources.spillBytes) &&
         fields.map("micros", launch.micros);
}

Dim3 extentsOf(std::vector<std::int64_t> extents) {
  extents.resize(3, 1);
  return {extents[0], extents[1], extents[2]};
}

std::uint64_t place(const Argument &argument, DeviceMemory &memory) {
  if (argument.value)
    return *argument.value;
  const std::string contents =
      argument.file ? readInputFile(*argument.file)->getBuffer().str() : "";
  const Address address = memory.allocate(argument.bytes.value_or(contents.size()), {}, "a buffer");
  std::memcpy(memory.bytesAt(address, contents.size()).data(), contents.data(), contents.size());
  return address;
}

void count(const RecordedLaunch &launch) {
  DeviceMemory memory;
  PtxModule module(readInputFile(launch.ptx)->getBuffer(), memory);
  const KernelCode *code = module.findKernel(launch.kernel);
  if (!code || parametersOf(*code).size() != launch.arguments.size())
    throw InputError(concat(launch.ptx, " has no kernel ", launch.kernel, " with ",
                            launch.arguments.size(), " parameters"));
  Bytes parameters;
  for (const auto &[argument, where] : llvm::zip(launch.arguments, parametersOf(*code))) {
    const std::uint64_t bits = place(argument, memory);
    parameters.resize(where.offset + where.bytes);
    std::memcpy(&parameters[where.offset], &bits, std::min(where.bytes, sizeof bits));
  }
  const Kernel shape{.name = launch.kernel,
                     .grid = extentsOf(launch.grid),
                     .block = extentsOf(launch.block),
                     .resources = launch.resources};
  std::map<int, LaunchWork> byArchitecture;
  for (const auto &[card, micros] : launch.micros) {
    const int sm = cardNamed(card).sm;
    if (!byArchitecture.contains(sm))
      byArchitecture[sm] =
          sampleKernel({*code, shape, parameters, sm}, memory, /*completes=*/false);
    llvm::outs() << toJSON(RecordedTime{launch.family, card, micros, byArchitecture[sm]}) << "\n";
  }
}

} // namespace

int main(int argc, char **argv) try {
  if (argc < 2)
    throw InputError("usage: gpu_count LAUNCHES.jsonl... > COUNTS.jsonl");
  for (const char *path : std::span(argv + 1, argv + argc))
    for (const RecordedLaunch &launch : readJsonLines<RecordedLaunch>(path))
      count(launch);
  return 0;
} catch (const std::exception &error) {
  llvm::errs() << "error: " << error.what() << "\n";
  return 1;
}
