// Generated code changes only together with loweringVersion.
#include "core/Compiler.h"
#include "core/Error.h"
#include "tests/golden/recorder/Samples.h"

#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <set>

namespace lowtune::golden {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char *remedy = "run `cmake --build build --target record-golden`";

Record stored() {
  std::ifstream in(recordPath);
  return readRecord(in);
}

TEST(GeneratedCode, IsWhatItsVersionRecorded) {
  const Record record = stored(), now = updated(record, allCases());
  EXPECT_EQ(now.cpuVersion, record.cpuVersion) << remedy;
  EXPECT_EQ(now.cudaVersion, record.cudaVersion) << remedy;
  EXPECT_EQ(now.samples.size(), record.samples.size()) << "some family has no sample; " << remedy;
}

TEST(GeneratedCode, IsRecordedForEveryFamilyOnEveryRoute) {
  std::map<std::pair<TargetKind, std::string>, std::set<std::string>> routes;
  for (const Sample &sample : stored().samples)
    for (const std::string conversion : {"conversion=affine", "conversion=scf"})
      for (const std::string indexing : {"indexing=affine", "indexing=memref"})
        if (sample.config.starts_with(conversion + "," + indexing))
          routes[{sample.target.kind, familyOf(sample)}].insert(conversion + indexing);
  for (const auto &[family, reached] : routes)
    EXPECT_EQ(reached.size(), 4U) << "add cases for schedule=" << family.second;
  const std::vector<const char *> families{
#define FAMILY(kind, maker) #maker,
#include "core/schedule/Families.def"
#undef FAMILY
  };
  EXPECT_EQ(routes.size(), families.size()) << "a family of Families.def has no sample; " << remedy
                                            << "; if it still has none, add cases that it fits";
}

class Recorder : public testing::Test {
protected:
  const std::vector<Case> cases{
      {{"tests/inputs/traps/indirect_gather.mlir"}, {parseTarget("cpu:x86-64")}}};
  const Record right = updated({}, cases);
  Record record = right;

  void expectRefusal(const std::string &reason) {
    EXPECT_THAT([&] { updated(record, cases); }, ThrowsMessage<InputError>(HasSubstr(reason)));
  }
};

TEST_F(Recorder, RefusesOtherCodeUnderTheSameVersion) {
  record.samples[0].code = "0";
  expectRefusal("other machine code");
  record.samples[0].ir = "0";
  expectRefusal("other LLVM IR");
  record.samples[0].config = "gone=1";
  expectRefusal("raise loweringVersion");
  record.samples[0].task = "0";
  expectRefusal("no task with this key");
  ++record.cudaVersion;
  expectRefusal("never used twice");
}

TEST_F(Recorder, TakesOtherCodeOnlyForTheTargetWhoseVersionWasRaised) {
  record.samples[0].ir = "0";
  --record.cudaVersion;
  expectRefusal("other LLVM IR");
  --record.cpuVersion;
  EXPECT_EQ(updated(record, cases).samples, right.samples);
}

TEST_F(Recorder, HoldsOnlyTheIrUnderAnotherPatchReleaseOfLlvm) {
  record.llvm += "0";
  record.samples[0].code = "0";
  EXPECT_EQ(updated(record, cases).samples, right.samples);
  record.samples[0].ir = "0";
  expectRefusal("other LLVM IR");
}

} // namespace
} // namespace lowtune::golden
