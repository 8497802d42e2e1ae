#include "core/codegen/LinkPtx.h"

#include "core/Error.h"
#include "core/codegen/Ptxas.h"
#include "core/codegen/Toolkit.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::HasSubstr;

constexpr const char *header = "// By LLVM\n.version 7.8\n.target sm_90\n.address_size 64";

/// `suffix` follows each name that the module defines, but for the kernel's.
std::string body(const std::string &kernel, const std::string &suffix = "") {
  std::string text = R"(
.extern .func (.param .b32 result) vprintf(.param .b64 format, .param .b64 values);
.func (.param .b32 result) helper@ ();
.global .align 4 .b8 table@[4] = {1, 2, 3, 4};
  .const .u32 first@, second@;
.global .u64 address@ = generic(table@);
.extern .shared .align 16 .b8 scratch@[];
// .global .b8 comment; table }
.func
  (.param .b32 result)
  helper@()
{
  .pragma "nounroll";
  ret;
}
.visible .entry KERNEL(.param .u64 .ptr .global .align 1 table_param)
.maxntid 32, 1, 1
{
  .reg .b32 %table;
  .shared .b32 local;
  ld.global.b32 %table, [table@+0];
  { .param .b32 got; call.uni (got), helper@, (); }
  st.shared.b32 [scratch@], %table;
  ret;
}
)";
  text.replace(text.find("KERNEL"), 6, kernel);
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@'))
    text.replace(at, 1, suffix);
  return text;
}

std::string linked(const std::vector<std::string> &bodies) {
  std::vector<Module> modules;
  modules.reserve(bodies.size());
  for (const std::string &text : bodies)
    modules.push_back({.ptx = header + text});
  return linkPtx(modules, 90);
}

TEST(LinkPtx, RenamesWhatClashesAndChangesNothingElse) {
  EXPECT_EQ(linked({body("a")}), header + body("a"));
  EXPECT_EQ(linked({body("a"), body("b"), body("c")}),
            header + body("a") + body("b", "$1") + body("c", "$2"));
}

TEST(LinkPtx, NeverGivesANameTwice) {
  EXPECT_EQ(linked({"\n.global .b8 x;", "\n.global .b8 x, x$1;", "\n.global .b8 x$1$1;"}),
            std::string(header) +
                "\n.global .b8 x;\n.global .b8 x$1$1, x$1;\n.global .b8 x$1$1$2;");
}

TEST(LinkPtx, TakesTheNewestVersionAndArchitecture) {
  const std::vector<Module> modules{{.ptx = ".version 8.6\n.target sm_90a\n.address_size 64"},
                                    {.ptx = ".version 7.0\n.target sm_100\n.address_size 64"},
                                    {.ptx = ".version 8.7\n.target sm_80\n.address_size 64"}};
  EXPECT_EQ(linkPtx(modules, 100), ".version 8.7\n.target sm_100\n.address_size 64");
}

TEST(LinkPtx, RefusesTwoKernelsOfOneName) {
  EXPECT_THAT([] { linked({body("a"), body("a")}); },
              testing::ThrowsMessage<InternalError>(HasSubstr("kernel a")));
}

TEST(LinkPtx, GivesWhatPtxasAccepts) {
  if (toolkit().ptxas.empty())
    GTEST_SKIP() << "ptxas is not installed";
  EXPECT_FALSE(assemblePtx(toolkit().ptxas, linked({body("a"), body("b")}), 90, {}).empty());
  EXPECT_FALSE(assemblePtx(toolkit().ptxas, linked({}), 90, {}).empty());
}

} // namespace
} // namespace lowtune
