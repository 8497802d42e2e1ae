// The emulator notices when a generated kernel loses one of its synchronisations.
#include "tests/compiler/Harness.h"
#include "tests/compiler/RandomPrograms.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// The artifact without the nth instruction that starts so; nothing if there are fewer.
std::optional<Artifact> without(Artifact artifact, const std::string &prefix, int nth) {
  std::string &ptx = artifact.modules.at(0).ptx;
  std::size_t at = ptx.find(prefix);
  while (at != std::string::npos && nth-- > 0)
    at = ptx.find(prefix, at + 1);
  if (at == std::string::npos)
    return std::nullopt;
  ptx.insert(at, "// ");
  return artifact;
}

/// What goes wrong in a staged matmul without each such instruction in turn.
std::vector<std::string> faultsWithout(const std::string &prefix, const std::string &config) {
  const Program program = loadText(plainMatmul(64, 64, 512));
  const Oracle oracle(program);
  const Artifact right = build(program, gpu(90), {"schedule=staged,staged_split=1," + config});
  EXPECT_EQ(oracle.faultOf(right), "");
  std::vector<std::string> faults;
  while (const auto wrong = without(right, prefix, static_cast<int>(faults.size())))
    faults.push_back(oracle.faultOf(*wrong));
  EXPECT_FALSE(faults.empty()) << "the kernel has no " << prefix;
  return faults;
}

TEST(PlantedFault, EveryBarrierIsMissed) {
  for (const char *config : {"staged_async=no,staged_stages=1", "staged_async=yes,staged_stages=3"})
    for (const std::string &fault : faultsWithout("bar.sync", config))
      EXPECT_TRUE(fault.find("barrier") != std::string::npos ||
                  fault.find("missing wait") != std::string::npos)
          << config << ": '" << fault << "'";
}

TEST(PlantedFault, EveryWaitForCopiesIsMissed) {
  for (const std::string &fault :
       faultsWithout("cp.async.wait", "staged_async=yes,staged_stages=3"))
    EXPECT_NE(fault.find("missing wait"), std::string::npos) << "'" << fault << "'";
}

} // namespace
} // namespace lowtune
