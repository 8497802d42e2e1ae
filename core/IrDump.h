// The text of the IR after the stages of a compile, for --print-ir-after.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lowtune {

/// In place of the name of one stage.
inline constexpr std::string_view allStages = "all";

struct IrDump {
  std::string stage;
  std::string text; ///< Ends with a newline.
};

/// Collects the dumps that were asked for. Each stage reports to it as it ends.
class IrDumper {
public:
  /// After the one stage that is wanted. To stop, `after` throws Stopped.
  enum class Then : std::uint8_t { GoOn, Stop };
  struct Stopped : std::exception {};

  /// Asks for nothing.
  IrDumper() = default;
  /// `wanted` is the name of a stage, or allStages.
  explicit IrDumper(std::string wanted, Then then = Then::GoOn)
      : wanted(std::move(wanted)), then(then) {}

  bool wants(std::string_view stage) const { return wanted == allStages || wanted == stage; }

  /// `print` gives the text, and is called only if that is wanted.
  template <typename Print>
  void after(std::string_view stage, const Print &print) {
    if (wants(stage))
      dumps.push_back({.stage = std::string(stage), .text = print()});
    if (then == Then::Stop && wanted == stage)
      throw Stopped();
  }

  std::vector<IrDump> take() { return std::exchange(dumps, {}); }

private:
  std::string wanted;
  Then then = Then::GoOn;
  std::vector<IrDump> dumps;
};

} // namespace lowtune
