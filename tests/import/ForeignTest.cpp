// Files in other formats and dialects are refused with the commands that convert them.
#include "tests/import/Harness.h"

namespace lowtune::test {
namespace {

using namespace std::string_literals;

std::string errorOfOp(const std::string &op) {
  return errorOf("!t = tensor<2xf32> func.func @f(%x: !t) -> !t {\n%y = " + op +
                 " return %y : !t }");
}

TEST(Foreign, OnnxModel) {
  for (const std::string &model : {"\x08\x0A\x12\x07pytorch\x1A\x00"s, "\x08\x03\x3A\x01x"s})
    EXPECT_TRUE(has(errorOf(model), "in.mlir: is an ONNX model; convert it to MLIR:\n"
                                    "  pip install torch-mlir onnx\n"
                                    "  torch-mlir-import-onnx in.mlir | torch-mlir-opt --torch-"));
  EXPECT_TRUE(has(errorOf("\x08\x00\x00\x00"s), "is a binary file"));
}

TEST(Foreign, OnnxAndTorchDialects) {
  EXPECT_TRUE(
      has(errorOfOp("\"onnx.Relu\"(%x) : (!t) -> !t"), "torch-mlir-import-onnx model.onnx"));
  EXPECT_TRUE(has(errorOfOp("onnx.Constant dense<1.0> : !t"), "torch-mlir-import-onnx model.onnx"));
  EXPECT_TRUE(
      has(errorOf("!v = !torch.vtensor<[2],f32> func.func @f(%x: !v) {\n"
                  "%y = torch.aten.relu %x : !v -> !v return }"),
          "torch-mlir-opt in.mlir --torchdynamo-export-to-torch-backend-pipeline --torch-"));
}

TEST(Foreign, StableHlo) {
  for (const char *op : {"stablehlo.tanh %x : !t", "\"stablehlo.tanh\"(%x) : (!t) -> !t"}) {
    const std::string error = errorOfOp(op);
    EXPECT_TRUE(has(error, "in.mlir:2: unknown op 'stablehlo.tanh'; the file is StableHLO"));
    EXPECT_TRUE(
        has(error, "torch-mlir-opt in.mlir --stablehlo-legalize-to-linalg -o in.linalg.mlir"));
  }
}

TEST(Foreign, DialectsBesideStableHlo) {
  for (const char *op : {"mhlo.tanh %x : !t", "chlo.erf %x : !t -> !t"})
    EXPECT_TRUE(has(errorOfOp(op), "export it as plain StableHLO"));
}

} // namespace
} // namespace lowtune::test
