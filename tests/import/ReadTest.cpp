// Files as people save them, unknown ops and types, and the choice of the entry function.
#include "core/Error.h"
#include "tests/import/Harness.h"

#include <filesystem>

namespace lowtune::test {
namespace {

constexpr const char *twice = R"(// Doubles → “x”.
func.func @twice(%x: memref<2xf32>) attributes {about = "“→”"} {
  affine.for %i = 0 to 2 {
    %v = affine.load %x[%i] : memref<2xf32>
    %w = arith.addf %v, %v : f32
    affine.store %w, %x[%i] : memref<2xf32> loc("model.py":90:1)
  }
  return
}
)";

TEST(Read, ByteOrderMarkAndCrlfChangeNothing) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : std::string_view(twice))
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  const Loaded program = load(saved);
  EXPECT_EQ(program.text, load(twice).text);
  EXPECT_EQ(program.notes, "");
  EXPECT_EQ(program.locations, std::vector<std::string>{"in.mlir:6"});
  EXPECT_EQ(program.signature.arguments.at(0).name, "x");
}

TEST(Read, Bytecode) {
  const std::string bytes = bytecodeOf(twice);
  const Loaded program = load(bytes);
  EXPECT_EQ(program.signature.arguments.at(0).name, "arg0");
  EXPECT_EQ(outputOf(program, {{1, 2}}), (Values{2, 4}));
  EXPECT_TRUE(has(errorOf(bytes.substr(0, bytes.size() / 2)), "in.mlir: bytecode that MLIR 22"));
}

TEST(Read, FilesThatAreNoMlir) {
  using namespace std::string_literals;
  EXPECT_TRUE(has(errorOf(""), "in.mlir: is empty"));
  EXPECT_TRUE(has(errorOf("\xEF\xBB\xBF \r\n"), "in.mlir: is empty"));
  EXPECT_TRUE(has(errorOf("// nothing\n"), "in.mlir: holds no function"));
  EXPECT_TRUE(has(errorOf("\xFF\xFEm\0o\0"s), "UTF-16"));
  EXPECT_TRUE(has(errorOf("m\0o\0d\0"s), "UTF-16"));
  EXPECT_TRUE(has(errorOf("\177ELF\2\1\0\0"s), "in.mlir: is a binary file"));
  EXPECT_TRUE(has(errorOfPath(LOWTUNE_SOURCE_DIR), "is a directory"));
  EXPECT_TRUE(has(errorOfPath("absent.mlir"), "absent.mlir: cannot be read: No such file"));
  EXPECT_TRUE(has(errorOf("\n" + std::string(5000, '[')), "in.mlir:2: brackets nest more than"));
}

TEST(Read, TypographyIsNamedWithItsAscii) {
  EXPECT_TRUE(
      has(errorOf("\nfunc.func @f() → f32"), "in.mlir:2: typographic arrow '→' where '->'"));
  EXPECT_TRUE(has(errorOf("“a.b”()"), "in.mlir:1: typographic quote '“' where '\"' belongs"));
  EXPECT_TRUE(has(errorOf("%c = arith.constant −1"), "dash '−' where '-' belongs"));
  EXPECT_TRUE(has(errorOf("\n\n\u00A0module {}"), "in.mlir:3: typographic non-breaking"));
  EXPECT_TRUE(has(errorOf("func.func @café()"), "in.mlir:1: 'é' may stand only in comments"));
  EXPECT_TRUE(has(errorOf("module\xA0{}"), "in.mlir:1: byte 0xA0"));
  EXPECT_TRUE(has(errorOf("module \xE2"), "in.mlir:1: byte 0xE2"));
}

TEST(Read, SyntaxAndVerifierErrorsHaveTheirLine) {
  EXPECT_TRUE(
      has(errorOf("func.func @f() {\n return %v : f32\n}"), "in.mlir:2: use of undeclared"));
  EXPECT_TRUE(has(errorOf("func.func @f() -> f32 {\n return\n}"), "in.mlir:2: 'func.return' op"));
  EXPECT_TRUE(has(errorOf(R"(func.func @f(%x: memref<4xf32>) {
    %a = arith.addi %a, %a : index
    %v = affine.load %x[%a] : memref<4xf32>
    return })"),
                  "in.mlir:2: operand 0 of 'arith.addi' is used before it is defined"));
  EXPECT_TRUE(has(errorOf(R"(func.func @f(%x: memref<4xf32>) {
    %v = "affine.load"(%x) : (memref<4xf32>) -> f32
    return })"),
                  "in.mlir:2: 'affine.load' op requires attribute 'map'"));
}

TEST(Read, MisplacedLines) {
  EXPECT_TRUE(has(errorOf(R"(func.func @f() {
    affine.for %i = 0 to %n {
      %n = arith.constant 4 : index
    }
    return })"),
                  "in.mlir:2: this op names %n, which is defined inside it on line 3"));
  EXPECT_TRUE(has(errorOf("module {\n^bb0(%x: f32):\n %y = arith.negf %x : f32 }"),
                  "in.mlir:1: 'builtin.module' op region should have no arguments"));
}

TEST(Read, UnknownTypes) {
  EXPECT_TRUE(has(errorOf("!a = !acme.cell\n!b = !a\nfunc.func @f(%x: memref<2x!b>) { return }"),
                  "in.mlir:1: unknown type '!acme.cell', used on line 3"));
  EXPECT_TRUE(has(errorOf("\nfunc.func @f(%x: !acme.cell) { return }"),
                  "in.mlir:2: unknown type '!acme.cell'"));
  EXPECT_TRUE(has(errorOf("func.func @f(%x: memref<2xcomplex<f16>>) { return }"),
                  "in.mlir:1: 'x' has the type memref<2xcomplex<f16>>"));
}

TEST(Read, UnknownOps) {
  auto inFunction = [](const std::string &op) {
    return errorOf("func.func @f(%x: f32) {\n" + op + "\nreturn }");
  };
  EXPECT_TRUE(has(inFunction("acme.go %x"), "in.mlir:2: unknown op 'acme.go'"));
  EXPECT_TRUE(has(inFunction("\"acme.go\"() : () -> ()"), "in.mlir:2: unknown op 'acme.go'"));
  EXPECT_TRUE(has(inFunction("%y = addf %x, %x : f32"), "in.mlir:2: unknown op 'addf'"));
  EXPECT_TRUE(has(inFunction("gpu.barrier"), "in.mlir:2: 'gpu.barrier' is not supported"));
  EXPECT_TRUE(has(errorOf("\"acme.func\"() : () -> ()"), "in.mlir:1: unknown op 'acme.func'"));
}

TEST(Entry, IsChosenOrListed) {
  const std::string two = R"(
    func.func @init() { "acme.go"() : () -> () return }
    func.func @helper() { return }
    func.func @kernel() { call @helper() : () -> () return })";
  EXPECT_TRUE(has(errorOf(two), "--function: init, kernel"));
  EXPECT_TRUE(has(errorOf(two, {.function = "k"}), "takes one of: init, helper, kernel"));
  const Loaded program = load(two, {.function = "kernel"});
  EXPECT_EQ(program.signature.name, "kernel");
  EXPECT_FALSE(has(program.text, "helper"));
  EXPECT_EQ(load("module { module @m { func.func private @f() { return } } }").signature.name, "f");
}

TEST(Entry, InlinesWhereSymbolsBecomeLoopIndices) {
  const Loaded program = load(R"(
    func.func private @prefix(%x: memref<4xi32>, %n: index) {
      %one = arith.constant 1 : i32
      affine.for %j = 0 to %n {
        %v = affine.load %x[%j] : memref<4xi32>
        %w = arith.addi %v, %one : i32
        affine.store %w, %x[%j] : memref<4xi32>
      }
      return
    }
    func.func @f(%x: memref<4xi32>) {
      affine.for %i = 0 to 4 { func.call @prefix(%x, %i) : (memref<4xi32>, index) -> () }
      return
    })");
  EXPECT_FALSE(has(program.text, "call"));
  EXPECT_EQ(outputOf(program, {}), (Values{3, 2, 1, 0}));
}

TEST(Entry, CallsThatCannotBeInlined) {
  EXPECT_TRUE(has(errorOf("func.func @f() {\n call @f() : () -> ()\n return }"),
                  "in.mlir:2: the call of @f is recursive"));
  EXPECT_TRUE(has(errorOf("func.func private @g()\nfunc.func @f() { call @g() : () -> () return }"),
                  "in.mlir:2: @g is called but has no body"));
  std::string doubling = "func.func private @f0(%x: f32) -> f32 {\n"
                         "%y = arith.negf %x : f32\n return %y : f32 }\n";
  for (int i = 1; i <= 40; ++i)
    doubling += concat("func.func @f", i, "(%x: f32) -> f32 { %y = call @f", i - 1,
                       "(%x) : (f32) -> f32\n %z = call @f", i - 1,
                       "(%y) : (f32) -> f32\n return %z : f32 }\n");
  EXPECT_TRUE(has(errorOf(doubling), "inlining the calls gives more than"));
}

TEST(Entry, BranchesBecomeStructured) {
  const Loaded program = load(R"(
    func.func @f(%flip: i1, %x: f32) -> f32 {
      cf.cond_br %flip, ^negate, ^done(%x : f32)
    ^negate:
      %n = arith.negf %x : f32
      cf.br ^done(%n : f32)
    ^done(%y: f32):
      return %y : f32
    })");
  EXPECT_EQ(outputOf(program, {{1}, {3}}), Values{-3});
  EXPECT_EQ(outputOf(program, {{0}, {3}}), Values{3});
}

TEST(Import, TakesEveryTrapAsItIs) {
  int count = 0;
  for (const auto &file :
       std::filesystem::directory_iterator(LOWTUNE_SOURCE_DIR "/tests/inputs/traps")) {
    const Loaded program = loadPath({.path = file.path()});
    EXPECT_EQ(program.signature.name, file.path().stem());
    EXPECT_EQ(program.notes, "");
    for (const char *gone : {"tensor<", "linalg.", "func.call"})
      EXPECT_FALSE(has(program.text, gone));
    ++count;
  }
  EXPECT_GT(count, 0);
}

} // namespace
} // namespace lowtune::test
