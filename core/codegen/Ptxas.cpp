#include "core/codegen/Ptxas.h"

#include "core/Error.h"
#include "core/codegen/Subprocess.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

#include <algorithm>

namespace lowtune {
namespace {

/// The first number that stands before `unit`. ptxas leaves out some figures that are 0.
int figure(llvm::StringRef text, const char *unit) {
  llvm::SmallVector<llvm::StringRef, 2> groups;
  return llvm::Regex(concat("([0-9]+) ", unit)).match(text, &groups) ? std::stoi(groups[1].str())
                                                                     : 0;
}

bool isTooOld(llvm::StringRef log) {
  return log.contains("Unsupported .version") || log.contains("not defined for option 'gpu-name'");
}

bool lacksRoom(llvm::StringRef log) {
  return log.contains("No space left on device") || log.contains("Disk quota exceeded");
}

/// PTX for the features of just one architecture, such as sm_90a, assembles only under that name.
std::string architectureFor(llvm::StringRef ptx, int sm) {
  const std::string plain = concat("sm_", sm);
  return ptx.contains(concat(".target ", plain, "a")) ? plain + "a" : plain;
}

} // namespace

std::optional<KernelResources> parsePtxasLog(std::string_view log, const std::string &kernel) {
  const llvm::StringRef heading = "Compiling entry function '";
  const llvm::StringRef section =
      llvm::StringRef(log).split(heading.str() + kernel + "'").second.split(heading).first;
  if (!section.contains(" registers"))
    return std::nullopt;
  return KernelResources{.registers = figure(section, "registers"),
                         .spillBytes = figure(section, "bytes spill stores") +
                                       figure(section, "bytes spill loads"),
                         .stackBytes = std::max(figure(section, "bytes stack frame"),
                                                figure(section, "bytes cumulative stack size")),
                         .staticSharedBytes = figure(section, "bytes smem")};
}

Bytes assemblePtx(const std::filesystem::path &ptxas, const std::string &ptx, int sm,
                  std::span<Kernel> kernels, unsigned deadlineSeconds) {
  const MemoryFile source(ptx), cubin;
  const Finished run = runProgram(
      {ptxas, "-v", "-arch=" + architectureFor(ptx, sm), source.path(), "-o", cubin.path()},
      deadlineSeconds);
  if (run.how == Finished::How::NotStarted)
    throw std::runtime_error(concat("cannot run ", ptxas.string(), ": ", run.output));
  if (run.how == Finished::How::TimedOut)
    throw VariantFailure(FailureKind::Timeout, concat("ptxas ran past ", deadlineSeconds, " s"));
  if (run.how == Finished::How::Died)
    throw VariantFailure(FailureKind::Crash, "ptxas died: " + run.output);
  if (run.how == Finished::How::Failed && lacksRoom(run.output))
    throw std::runtime_error("ptxas has no room for its files: " + run.output);
  if (run.how == Finished::How::Failed && isTooOld(run.output))
    throw std::runtime_error(concat(ptxas.string(), " is too old for sm_", sm,
                                    "; set CUDA_HOME to a newer toolkit\n", run.output));
  if (run.how == Finished::How::Failed)
    throw VariantFailure(FailureKind::CompileError, run.output);

  for (Kernel &kernel : kernels)
    kernel.resources = parsePtxasLog(run.output, kernel.name);
  const std::string image = cubin.read();
  const auto bytes = std::as_bytes(std::span(image));
  return {bytes.begin(), bytes.end()};
}

} // namespace lowtune
