// Layouts, joined convolutions and Winograd's algorithm on small networks of random shapes.
#include "core/Error.h"
#include "measure/HarshCheck.h"
#include "tests/ScratchFolder.h"
#include "tests/compiler/Harness.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace lowtune {
namespace {

/// Writes a network in linalg, a layer at a time.
class Network {
public:
  struct Image {
    std::string name;
    int channels, height, width;
  };
  struct Window {
    int side = 3, stride = 1, padding = 1;
  };

  Network(int batch, bool channelsLast, bool constantWeights)
      : batch(batch), channelsLast(channelsLast), constantWeights(constantWeights) {}

  Image input(int channels, int height, int width) {
    Image image{newName(), channels, height, width};
    addArgument(image.name, typeOf(image));
    return image;
  }

  Image dense(const Image &x, int channels, const Window &window) {
    const int side = window.side;
    return channelsLast
               ? slide("conv_2d_nhwc_hwcf", x, channels, window, {side, side, x.channels, channels})
               : slide("conv_2d_nchw_fchw", x, channels, window,
                       {channels, x.channels, side, side});
  }
  Image pointwise(const Image &x, int channels) { return dense(x, channels, {1, 1, 0}); }
  Image depthwise(const Image &x, const Window &window) {
    return slide("depthwise_conv_2d_nchw_chw", x, x.channels, window,
                 {x.channels, window.side, window.side});
  }
  Image pool(const Image &x) { return slide("pooling_nchw_max", x, x.channels, {3, 2, 1}, {3, 3}); }

  /// `op` is add, max or the like.
  Image combine(const std::string &op, const Image &a, const Image &b) {
    const std::string type = typeOf(a);
    return {define(concat("linalg.", op, " ins(", a.name, ", ", b.name, " : ", type, ", ", type,
                          ") outs(", zeros(type), " : ", type, ") -> ", type)),
            a.channels, a.height, a.width};
  }
  Image relu(const Image &x) { return combine("max", x, {zeros(typeOf(x)), 0, 0, 0}); }

  Program load(const Image &result, Precision precision, const std::string &alternatives) const {
    const ScratchFolder folder;
    folder.write("net.mlir", concat("func.func @net(", arguments, ") -> ", typeOf(result),
                                    " {\n%zero = arith.constant 0.0 : f32\n", body, "return ",
                                    result.name, " : ", typeOf(result), "\n}"));
    return loadProgram({.path = folder / "net.mlir", .partition = alternatives}, precision);
  }

private:
  static std::string tensor(const std::vector<int> &shape) {
    std::string type = "tensor<";
    for (const int extent : shape)
      type += concat(extent, "x");
    return type + "f32>";
  }
  std::string typeOf(const Image &x) const {
    return channelsLast ? tensor({batch, x.height, x.width, x.channels})
                        : tensor({batch, x.channels, x.height, x.width});
  }

  std::string newName() { return concat("%v", names++); }
  void addArgument(const std::string &name, const std::string &type) {
    arguments += concat(arguments.empty() ? "" : ", ", name, ": ", type);
  }
  std::string define(const std::string &op) {
    std::string name = newName();
    body += concat(name, " = ", op, "\n");
    return name;
  }
  std::string zeros(const std::string &type) {
    return define(concat("linalg.fill ins(%zero : f32) outs(", define("tensor.empty() : " + type),
                         " : ", type, ") -> ", type));
  }

  std::string literal(std::span<const int> shape) {
    if (shape.empty())
      return concat(static_cast<int>(random() % 199) - 99, ".0e-2");
    std::string list;
    for (int i = 0; i < shape[0]; ++i)
      list += (i == 0 ? "[" : ",") + literal(shape.subspan(1));
    return list + "]";
  }
  std::string weights(const std::vector<int> &shape) {
    if (constantWeights)
      return define(concat("arith.constant dense<", literal(shape), "> : ", tensor(shape)));
    std::string name = newName();
    addArgument(name, tensor(shape));
    return name;
  }

  Image pad(const Image &x, int by) {
    const std::string sides =
        channelsLast ? concat("[0, ", by, ", ", by, ", 0]") : concat("[0, 0, ", by, ", ", by, "]");
    Image padded{"", x.channels, x.height + 2 * by, x.width + 2 * by};
    padded.name = define(concat("tensor.pad ", x.name, " low", sides, " high", sides,
                                " { ^bb0(%a: index, %b: index, %c: index, %d: index): "
                                "tensor.yield %zero : f32 } : ",
                                typeOf(x), " to ", typeOf(padded)));
    return padded;
  }

  Image slide(const std::string &op, const Image &source, int channels, const Window &window,
              const std::vector<int> &shape) {
    const Image x = window.padding > 0 ? pad(source, window.padding) : source;
    Image y{"", channels, (x.height - window.side) / window.stride + 1,
            (x.width - window.side) / window.stride + 1};
    const std::string filter = weights(shape), start = zeros(typeOf(y));
    y.name = define(
        concat("linalg.", op, " {dilations = dense<1> : vector<2xi64>, strides = dense<",
               window.stride, "> : vector<2xi64>} ins(", x.name, ", ", filter, " : ", typeOf(x),
               ", ", tensor(shape), ") outs(", start, " : ", typeOf(y), ") -> ", typeOf(y)));
    return y;
  }

  int batch;
  bool channelsLast, constantWeights;
  std::mt19937_64 random{static_cast<std::uint64_t>(batch)};
  std::string arguments, body;
  int names = 0;
};

class Convolutions : public testing::Test {
protected:
  int draw(int least, int most) { return least + static_cast<int>(random() % (most - least + 1)); }

  /// For each task, a random config of the first of `families` that it has, else the default.
  std::vector<std::string> configsOf(const Program &program, const Target &target,
                                     const std::vector<std::string> &families) {
    std::vector<std::string> configs;
    for (const Task &task : program.tasks) {
      const Space space = spaceOf(task, target);
      const std::vector<std::string> own = familiesOf(space);
      const auto family = std::ranges::find_first_of(families, own);
      configs.push_back(family == families.end() ? ""
                                                 : sampleFamily(space, *family, random).value());
    }
    return configs;
  }

  std::mt19937_64 random{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

std::vector<std::string> defaults(const Program &program) {
  return std::vector<std::string>(program.tasks.size());
}

std::ptrdiff_t tasksWith(const Program &program, const std::string &family) {
  return std::ranges::count_if(program.tasks, [&](const Task &task) {
    return llvm::is_contained(familiesOf(spaceOf(task, cpu)), family);
  });
}

TEST_F(Convolutions, EveryLayoutGivesTheSameResults) {
  for (const std::string layout : {"channels_last", "blocked"}) {
    Network net(draw(1, 2), /*channelsLast=*/false, /*constantWeights=*/draw(0, 1) == 1);
    const int wide = layout == "blocked" ? 128 : draw(9, 40), side = draw(1, 2) * 2 + 1;
    const auto stem = net.relu(net.dense(net.input(3, draw(9, 14), draw(9, 40)), wide, {}));
    const auto x = net.pool(stem);
    const auto y = net.depthwise(net.dense(net.pointwise(x, 5), wide, {}), {side, 1, side / 2});
    const auto result = net.dense(net.combine("add", x, y), 7, {3, draw(1, 2), 1});
    const Program program = net.load(result, Precision::Default, "image_layout=" + layout);
    EXPECT_EQ(tasksWith(program, "depthwise"), 1) << layout;
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(program, cpu, configsOf(program, cpu, {"depthwise"})), "") << layout;
  }
}

TEST_F(Convolutions, AJoinedPairIsRightOnBothTargets) {
  for (const Precision precision : {Precision::Default, Precision::Strict}) {
    Network net(draw(1, 2), /*channelsLast=*/false, /*constantWeights=*/draw(0, 1) == 1);
    const int side = draw(1, 2) * 2 + 1;
    const auto x = net.pointwise(net.input(4, draw(5, 8), draw(7, 40)), draw(8, 40));
    const auto y =
        net.pointwise(net.relu(net.depthwise(x, {side, draw(1, 2), side / 2})), draw(3, 50));
    const Program program =
        net.load(net.pointwise(y, 2), precision, "image_layout=channels_last, join_depthwise=yes");
    EXPECT_EQ(tasksWith(program, "separable"), 1);
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(program, cpu, configsOf(program, cpu, {"separable"})), "");
    if (precision == Precision::Default)
      EXPECT_EQ(oracle.faultOf(program, gpu(90), defaults(program)), "");
    else
      EXPECT_EQ(run(build(program, cpu, defaults(program)), oracle.inputs),
                run(compileReference(program), oracle.inputs));
  }
}

TEST_F(Convolutions, PaddingTimesAnInfiniteWeightIsStillANaN) {
  Network net(1, /*channelsLast=*/false, /*constantWeights=*/false);
  const auto x = net.depthwise(net.pointwise(net.input(2, 3, 4), 8), {});
  const Program program =
      net.load(net.pointwise(x, 2), Precision::Default, "image_layout=channels_last");
  const auto task = std::ranges::find(program.tasks, TaskKind::DepthwiseConvolution,
                                      [](const Task &each) { return each.computation.kind; });
  ASSERT_NE(task, program.tasks.end());
  const Artifact artifact = compileTask(*task, cpu, "schedule=depthwise");
  HarshCheck check(*task, 0);
  EXPECT_EQ(check.findFault(drawTestData(task->buffers, {}),
                            [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
            std::nullopt);
  EXPECT_GT(check.resultsCompared(), 0);
}

TEST_F(Convolutions, WinogradIsRightInEitherLayout) {
  for (int round = 0; round < 5; ++round) {
    Network net(draw(1, 2), /*channelsLast=*/round % 2 == 0, /*constantWeights=*/round % 4 < 2);
    const auto x = net.input(draw(2, 36), draw(5, 19), draw(5, 19));
    const auto y = net.dense(x, draw(2, 80), {3, round < 3 ? 1 : 2, draw(0, 2)});
    const auto result = net.relu(net.combine("add", y, net.input(y.channels, y.height, y.width)));
    const Program program = net.load(result, Precision::Relaxed, "");
    ASSERT_EQ(tasksWith(program, "winograd"), 1);
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(program, cpu, configsOf(program, cpu, {"winograd"})), "");
  }
}

TEST_F(Convolutions, WinogradNeedsRelaxedAndSmallWindowsThatOverlap) {
  auto isOffered = [](Precision precision, const Network::Window &window) {
    Network net(1, /*channelsLast=*/true, /*constantWeights=*/false);
    return tasksWith(net.load(net.dense(net.input(8, 9, 9), 8, window), precision, ""), "winograd");
  };
  EXPECT_EQ(isOffered(Precision::Relaxed, {}), 1);
  EXPECT_EQ(isOffered(Precision::Tf32, {}), 0);
  EXPECT_EQ(isOffered(Precision::Relaxed, {3, 3, 1}), 0);
  EXPECT_EQ(isOffered(Precision::Relaxed, {5, 1, 2}), 0);
}

TEST_F(Convolutions, TheChecksLetWinogradThroughOnlyUnderRelaxed) {
  Network net(1, /*channelsLast=*/true, /*constantWeights=*/false);
  const auto result = net.dense(net.input(16, 8, 8), 16, {});
  const Program program = net.load(result, Precision::Relaxed, "");
  const Artifact winograd =
      build(program, cpu, {"schedule=winograd, winograd_tile=4, winograd_rows=4"});
  const Oracle oracle(program);
  auto harshFault = [&](const Program &subject) {
    return HarshCheck(subject, 0).findFault(oracle.inputs, [&](HostBuffers &data) {
      data = run(winograd, std::move(data));
    });
  };
  EXPECT_EQ(oracle.faultOf(winograd), "");
  EXPECT_EQ(harshFault(program), std::nullopt);
  EXPECT_NE(harshFault(net.load(result, Precision::Tf32, "")), std::nullopt);

  // One term in 144 is missing from the sums of one channel.
  HostBuffers fewer = oracle.inputs;
  std::fill_n(fewer[1].begin(), sizeof(float), std::byte{0});
  HostBuffers wrong = run(winograd, fewer);
  wrong[1] = oracle.inputs[1];
  EXPECT_NE(findMismatch(oracle.expectation, oracle.inputs, wrong), std::nullopt);
}

} // namespace
} // namespace lowtune
