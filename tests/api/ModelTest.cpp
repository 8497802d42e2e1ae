// Programs that are compiled into the host, and called there.
#include "lowtune/Model.h"
#include "tests/ScratchFolder.h"

#include <array>
#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::int64_t depth = 96, columns = 192;

const char *const layer = R"(
func.func @f(%x: tensor<?x96xf32>) -> tensor<?x192xf32> {
  %w = arith.constant dense_resource<w> : tensor<96x192xf32>
  %first = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %first : tensor<?x96xf32>
  %empty = tensor.empty(%rows) : tensor<?x192xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x192xf32>) -> tensor<?x192xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x96xf32>, tensor<96x192xf32>)
                     outs(%start : tensor<?x192xf32>) -> tensor<?x192xf32>
  return %y : tensor<?x192xf32>
})";

class ModelTest : public testing::Test {
protected:
  /// Column c of the weight holds `scale` times c.
  std::string weights(int scale, const std::string &name = "w") const {
    const std::string header =
        "{\"" + name + R"(":{"dtype":"F32","shape":[96,192],"data_offsets":[0,73728]}}  )";
    const std::uint64_t length = header.size();
    std::string file = std::string(reinterpret_cast<const char *>(&length), sizeof length) + header;
    for (std::int64_t i = 0; i < depth * columns; ++i) {
      const auto value = static_cast<float>(i % columns * scale);
      file.append(reinterpret_cast<const char *>(&value), sizeof value);
    }
    folder.write(name + std::to_string(scale), file);
    return folder / (name + std::to_string(scale));
  }

  CompiledFunction build(const Model &model, int rows, const std::string &variant = "best") const {
    return model.build({.source = {.path = "f.mlir",
                                   .arguments = {"x=" + std::to_string(rows) + "x96"},
                                   .contents = layer},
                        .db = folder / "none.db",
                        .machine = {.target = "cpu", .threads = 1},
                        .variants = {.which = {variant}}});
  }

  static void expectScale(const CompiledFunction &function, int scale) {
    const std::vector<std::int64_t> &shape = function.arguments().front().shape;
    std::vector<float> x(shape[0] * depth, 1), y(shape[0] * columns), right(y.size());
    for (std::int64_t i = 0; i < std::ssize(right); ++i)
      right[i] = static_cast<float>(i % columns * scale * depth);
    function.call(std::array{ArrayView{.data = x.data(), .shape = shape}},
                  std::array<void *, 1>{y.data()});
    EXPECT_EQ(y, right);
  }

  ScratchFolder folder;
};

TEST_F(ModelTest, ALaterShapePacksWeightsAsTheFirstDoes) {
  const Model model(weights(1));
  const CompiledFunction first = build(model, 64, "panel_vectors=1"), second = build(model, 24),
                         pinned = build(model, 16, "panel_vectors=2");
  EXPECT_THAT(second.tasks().front().config, HasSubstr("panel_vectors=1"));
  EXPECT_THAT(pinned.tasks().front().config, HasSubstr("panel_vectors=2"));
  for (const int scale : {1, 3}) {
    model.loadWeights(weights(scale));
    for (const CompiledFunction &function : {second, first, pinned})
      expectScale(function, scale);
  }
  EXPECT_THAT([&] { model.loadWeights(weights(5, "v")); },
              ThrowsMessage<InputError>(HasSubstr("lacks the weight 'w'")));
  expectScale(first, 3);
}

TEST_F(ModelTest, ASavedFunctionHoldsNoWeights) {
  std::string saved = build(Model(weights(1)), 8).save();
  EXPECT_LT(saved.size(), depth * columns * sizeof(float));
  expectScale(Model(weights(2)).restore(saved).value(), 2);
  EXPECT_THAT([&] { Model().restore(saved); },
              ThrowsMessage<InputError>(HasSubstr("has no file of weights")));
  saved[saved.size() / 2] ^= 1;
  EXPECT_THAT([&] { Model().restore(saved); }, ThrowsMessage<InputError>(HasSubstr("damaged")));
}

TEST_F(ModelTest, ArgumentsThatDoNotFitRunNothing) {
  const CompiledFunction function = build(Model(weights(1)), 2);
  std::vector<float> x(4 * depth, 1), y(2 * columns, -1);
  const std::array<std::int64_t, 2> shape{2, depth}, longer{4, depth}, turned{1, 2};
  const auto refusal = [&](const ArrayView &view) -> std::string {
    try {
      function.call(std::array{view}, std::array<void *, 1>{y.data()});
      return "accepted";
    } catch (const InputError &error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal({.data = x.data(), .shape = longer}),
            "f: argument 0 (x) is 4x96xf32, but the function was built for 2x96xf32");
  EXPECT_THAT(refusal({x.data(), {Scalar::I32}, shape}), HasSubstr("is 2x96xi32"));
  EXPECT_THAT(refusal({x.data(), {}, shape, turned}), HasSubstr("the strides (1, 2)"));
  EXPECT_THAT(refusal({.shape = shape}), HasSubstr("null pointer"));
  EXPECT_THAT(refusal({.data = x.data(), .shape = shape, .isOnDevice = true}),
              HasSubstr("is on a GPU"));
  EXPECT_THAT(y, Each(-1));
  EXPECT_FALSE(function.accepts(std::array{ArrayView{.data = x.data(), .shape = longer}}));
  EXPECT_TRUE(function.accepts(std::array{ArrayView{.data = x.data(), .shape = shape}}));
}

} // namespace
} // namespace lowtune
