#include "measure/Check.h"

#include "core/Error.h"
#include "core/WholeProgram.h"
#include "measure/Statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace lowtune {
namespace {

std::vector<double> everyValueOf(Scalar type) {
  std::vector<double> values(std::size_t{1} << bitWidth(type));
  for (std::size_t bits = 0; bits < values.size(); ++bits)
    values[bits] = floatFromBits(type, bits);
  return values;
}

/// floatFromBits, fast enough for every element of every trial.
double decode(Scalar type, std::uint64_t bits) {
  if (type == Scalar::F32)
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type == Scalar::F64)
    return std::bit_cast<double>(bits);
  if (type == Scalar::BF16)
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
  if (isFp8(type)) {
    static const std::vector<double> e4m3 = everyValueOf(Scalar::F8E4M3FN),
                                     e5m2 = everyValueOf(Scalar::F8E5M2);
    return type == Scalar::F8E5M2 ? e5m2[bits] : e4m3[bits];
  }
  static const std::vector<double> halves = everyValueOf(Scalar::F16);
  return halves[bits];
}

double epsilonOf(Scalar type) { return std::ldexp(1.0, -mantissaBits(type)); }
bool isFloatOutput(const Buffer &buffer) { return buffer.written && isFloat(buffer.element); }

bool areSame(const Bytes &a, const Bytes &b) {
  return a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0;
}

/// Calls `visit(index, value)` for each float that differs between two states of a buffer.
template <typename Visit>
void forEachChange(const Buffer &buffer, const Bytes &before, const Bytes &after, Visit visit) {
  const int width = byteSize(buffer.element);
  for (std::int64_t i = 0; isFloatOutput(buffer) && i < buffer.size; ++i)
    if (const std::uint64_t bits = bitsAt(after, width, i); bits != bitsAt(before, width, i))
      visit(i, decode(buffer.element, bits));
}

struct Draw {
  DataRecipe recipe;
  HostBuffers outputs;               ///< Of the written buffers.
  std::vector<std::int64_t> results; ///< How many floats of each buffer were changed.
  std::vector<double> typical;       ///< The mean size of the results that are finite and not zero.
  double nonFinite = 0;              ///< Their share in the buffer that has most.
  std::int64_t changedBytes = 0;
  std::vector<std::vector<double>> sizes; ///< Of some of each buffer's results, other than zeros.
  std::vector<double> sensitivity;        ///< See `sensitivities`.
};

Draw runOn(const CheckSubject &subject, const DataRecipe &recipe, const RunReference &reference) {
  constexpr std::int64_t keptOneIn = 17;
  const HostBuffers inputs = drawTestData(subject.buffers, recipe);
  Draw draw{.recipe = recipe, .outputs = inputs};
  reference(draw.outputs);
  for (std::size_t b = 0; b < inputs.size(); ++b) {
    std::int64_t changed = 0, nonFinite = 0, sized = 0;
    double mean = 0;
    std::vector<double> &sizes = draw.sizes.emplace_back();
    forEachChange(subject.buffers[b], inputs[b], draw.outputs[b], [&](std::int64_t, double value) {
      if (changed++ % keptOneIn == 0 && value != 0)
        sizes.push_back(std::abs(value));
      if (!std::isfinite(value))
        ++nonFinite;
      else if (value != 0)
        mean += (std::abs(value) - mean) / static_cast<double>(++sized);
    });
    draw.typical.push_back(mean);
    draw.results.push_back(changed);
    if (changed > 0)
      draw.nonFinite = std::max(draw.nonFinite, static_cast<double>(nonFinite) / changed);
    if (!subject.buffers[b].written)
      draw.outputs[b] = Bytes();
    draw.changedBytes +=
        std::transform_reduce(draw.outputs[b].begin(), draw.outputs[b].end(), inputs[b].begin(),
                              std::int64_t{0}, std::plus(), std::not_equal_to());
  }
  return draw;
}

/// The tasks in a while loop or a branch run under a flag, and one draw in two turns them off. So
/// other seeds are tried, one for each setting of the first flags, and the busiest draw is kept.
Draw busiestDraw(const CheckSubject &subject, std::uint64_t seed, const RunReference &reference) {
  constexpr std::size_t mostFlags = 3;
  constexpr int mostSeeds = 32;
  std::vector<std::size_t> flags;
  std::int64_t writtenBytes = 0;
  for (std::size_t b = 0; b < subject.buffers.size(); ++b) {
    const Buffer &buffer = subject.buffers[b];
    if (buffer.element == Scalar::I1 && buffer.size == 1 && buffer.read && flags.size() < mostFlags)
      flags.push_back(b);
    writtenBytes += buffer.written ? buffer.bytes() : 0;
  }
  DataRecipe recipe{.seed = seed, .samples = subject.samples};
  if (subject.recurrence && subject.recurrence->hasPivots)
    recipe.dominant = subject.recurrence->columns;
  Draw busiest = runOn(subject, recipe, reference);
  if (flags.empty() || subject.samples)
    return busiest;
  auto withSeed = [&](std::uint64_t other) {
    return DataRecipe{.seed = other, .dominant = recipe.dominant};
  };
  auto settingOf = [&](std::uint64_t candidate) {
    const HostBuffers data = drawTestData(subject.buffers, withSeed(candidate));
    Bytes setting;
    for (const std::size_t b : flags)
      setting.push_back(data[b][0]);
    return setting;
  };
  std::set<Bytes> tried{settingOf(seed)};
  for (int i = 1; i < mostSeeds && tried.size() < 1U << flags.size(); ++i) {
    if (2 * busiest.changedBytes > writtenBytes)
      break;
    if (tried.insert(settingOf(seed + i)).second)
      if (Draw draw = runOn(subject, withSeed(seed + i), reference);
          draw.changedBytes > busiest.changedBytes)
        busiest = std::move(draw);
  }
  return busiest;
}

/// For each buffer, how far its results move for a relative change of the inputs. This is the size
/// of the sums behind a result, which rounding errors follow even where the result itself is
/// small: a lone sum that happens to cancel, or the tanh of a long one.
std::vector<double> sensitivities(const CheckSubject &subject, const Draw &draw,
                                  const RunReference &reference) {
  constexpr std::int64_t mostKept = 1 << 16;
  std::vector<std::vector<double>> moves(subject.buffers.size());
  const bool few =
      std::ranges::any_of(draw.results, [](std::int64_t n) { return n > 0 && n < 16; });
  for (int probe = 0; probe < (few ? 4 : 1); ++probe) {
    HostBuffers inputs = drawTestData(subject.buffers, draw.recipe);
    perturb(subject.buffers, inputs, draw.recipe.seed + probe + 1, Nudge::Perturbation);
    HostBuffers outputs = inputs;
    reference(outputs);
    for (std::size_t b = 0; b < inputs.size(); ++b) {
      const Buffer &buffer = subject.buffers[b];
      const int width = byteSize(buffer.element);
      const std::int64_t stride = draw.results[b] / mostKept + 1;
      std::int64_t seen = 0;
      forEachChange(buffer, inputs[b], outputs[b], [&](std::int64_t i, double value) {
        const double move = value - decode(buffer.element, bitsAt(draw.outputs[b], width, i));
        if (std::isfinite(move) && move != 0 && seen++ % stride == 0)
          moves[b].push_back(std::abs(move) / perturbation);
      });
    }
  }
  std::vector<double> result(moves.size());
  for (std::size_t b = 0; b < moves.size(); ++b)
    if (!moves[b].empty())
      result[b] = quantile(std::move(moves[b]), 0.99) / 2;
  return result;
}

void addSensitivity(const CheckSubject &subject, Draw &draw, const RunReference &reference) {
  if (subject.isSlow)
    draw.sensitivity = draw.typical;
  else if (subject.reductionLength > 1 && std::ranges::any_of(subject.buffers, isFloatOutput))
    draw.sensitivity = sensitivities(subject, draw, reference);
  else
    draw.sensitivity.resize(subject.buffers.size());
}

/// The share of results on which the check says little, in the buffer that has most: they are not
/// finite, or tiny beside the scale of the tolerance. That is so where a recurrence grows or decays
/// exponentially, or is chaotic.
double blindShare(const Draw &draw) {
  constexpr double tiny = 1.0 / 32;
  double most = 0;
  for (std::size_t b = 0; b < draw.sizes.size(); ++b) {
    const double least = tiny * std::max(draw.typical[b], draw.sensitivity[b]);
    const auto blind = std::ranges::count_if(
        draw.sizes[b], [&](double size) { return !std::isfinite(size) || size < least; });
    most =
        std::max(most, static_cast<double>(blind) / static_cast<double>(draw.sizes[b].size() + 1));
  }
  return std::max(most, draw.nonFinite);
}

/// The first of the kinds of data that suits the subject, or else the one that suits it best.
Draw suitableDraw(const CheckSubject &subject, std::uint64_t seed, const RunReference &reference) {
  constexpr double mostNonFinite = 0.25, mostBlind = 0.5;
  Draw draw = busiestDraw(subject, seed, reference);
  const DataRecipe first = draw.recipe;
  for (const DataRecipe &milder : {DataRecipe{.seed = first.seed, .positive = true},
                                   DataRecipe{.seed = first.seed, .ones = true}})
    if (draw.nonFinite > mostNonFinite && !subject.samples)
      if (Draw other = runOn(subject, milder, reference); other.nonFinite < draw.nonFinite)
        draw = std::move(other);
  addSensitivity(subject, draw, reference);
  if (!subject.recurrence || subject.samples || !first.dominant.empty() ||
      (draw.nonFinite <= mostNonFinite && blindShare(draw) <= mostBlind))
    return draw;
  Draw other =
      runOn(subject, {.seed = first.seed, .dominant = subject.recurrence->columns}, reference);
  addSensitivity(subject, other, reference);
  return blindShare(other) < blindShare(draw) ? std::move(other) : std::move(draw);
}

void setTolerance(ExpectedBuffer &expected, const CheckSubject &subject, Scalar element,
                  double typical, double sensitivity) {
  // A few ulps of 8 bits would let any result through. What was rounded is held to the tolerance of
  // an f32, and may then round to the neighbour.
  if (isFp8(element)) {
    setTolerance(expected, subject, Scalar::F32, typical, sensitivity);
    expected.relative += epsilonOf(element);
    expected.absolute += decode(element, 1);
    return;
  }
  const double terms =
      subject.precision == Precision::Strict ? 0 : static_cast<double>(subject.reductionLength - 1);
  const double epsilon = epsilonOf(subject.narrowestFloat);
  // Wide types leave room for approximated exp, tanh and erf; narrow ones compute those in f32.
  auto ulps = [](Scalar type) { return epsilonOf(type) * (byteSize(type) == 2 ? 4 : 32); };
  double relative = std::max(ulps(element), ulps(subject.narrowestFloat));
  // Rounding errors of mixed sign add up like a random walk.
  relative += epsilon * std::sqrt(terms) * (byteSize(subject.narrowestFloat) == 2 ? 2 : 4);
  if (subject.precision >= Precision::Tf32 && terms > 0 && element != Scalar::F64)
    relative += ulps(Scalar::F16);
  const double smallest =
      decode(element, element == Scalar::F16 ? 4 : 1ULL << mantissaBits(element));
  expected.absolute = relative * std::max(typical, sensitivity) + smallest;
  // Terms of one sign can all round the same way, which the reference's long chain suffers most.
  const bool oneSigned = typical > 4 * sensitivity;
  expected.relative = relative + (oneSigned ? epsilon * terms / 4 : 0);
}

bool isClose(const ExpectedBuffer &expected, double want, double got) {
  if (!std::isfinite(want))
    return std::isnan(want) ? std::isnan(got) : got == want;
  return std::abs(got - want) <= expected.relative * std::abs(want) + expected.absolute;
}

bool isRoundingNoise(const Expectation &expectation, const RunReference &reference) {
  const std::vector<Buffer> &buffers = expectation.subject.buffers;
  HostBuffers inputs = drawTestData(buffers, expectation.recipe);
  perturb(buffers, inputs, expectation.recipe.seed, Nudge::LastBit);
  HostBuffers outputs = inputs;
  reference(outputs);
  for (std::size_t b = 0; b < buffers.size(); ++b) {
    const Scalar type = buffers[b].element;
    const ExpectedBuffer &expected = expectation.buffers[b];
    std::int64_t results = 0, strays = 0;
    forEachChange(buffers[b], inputs[b], outputs[b], [&](std::int64_t i, double value) {
      ++results;
      strays +=
          !isClose(expected, decode(type, bitsAt(expected.contents, byteSize(type), i)), value);
    });
    // A few may have crossed a threshold of the program.
    if (4 * strays > results)
      return true;
  }
  return false;
}

/// The elements of a buffer that miss the tolerance.
struct Misses {
  std::int64_t count = 0;
  std::string first;
  bool mayBeRounding = true; ///< All are finite floats where finite floats are expected.
  std::vector<bool> isMissed;
};

Misses compare(const Buffer &buffer, bool sampled, const ExpectedBuffer &expected,
               const Bytes &input, const Bytes &output) {
  const Scalar type = buffer.element;
  const int width = byteSize(type);
  Misses misses;
  for (std::int64_t i = 0; i < buffer.size; ++i) {
    const std::uint64_t want = bitsAt(expected.contents, width, i), got = bitsAt(output, width, i);
    if (got == want)
      continue;
    const std::uint64_t before = bitsAt(input, width, i);
    if (sampled && want == before)
      continue;
    const bool stray = !buffer.read && want == before, unwritten = !buffer.read && got == before;
    const bool isResult = isFloat(type) && !stray && !unwritten;
    if (isResult && isClose(expected, decode(type, want), decode(type, got)))
      continue;
    misses.mayBeRounding &= isResult && std::isfinite(decode(type, want) - decode(type, got));
    if (misses.count++ == 0) {
      misses.isMissed.resize(buffer.size);
      misses.first =
          concat("element ", i, unwritten ? " was not written" : " is " + showElement(type, got),
                 stray ? ", but must be left alone" : ", expected " + showElement(type, want));
    }
    misses.isMissed[i] = true;
  }
  return misses;
}

/// How many times as far from the exact results as the plain loops a variant may be.
constexpr double leeway = 4;

/// Why the misses are more than rounding.
std::optional<std::string> compareErrors(Scalar type, const ExpectedBuffer &expected,
                                         const Misses &misses, const Bytes &output,
                                         const Bytes &exact, std::span<const double> allowed) {
  const int width = byteSize(type);
  std::vector<double> errors;
  for (std::int64_t i = 0; i < std::ssize(misses.isMissed); ++i) {
    if (!misses.isMissed[i])
      continue;
    const double want = decode(type, bitsAt(exact, width, i)),
                 got = decode(type, bitsAt(output, width, i));
    if (!std::isfinite(want))
      return concat("in a wider type, element ", i, " is ", want);
    if (!isClose(expected, want, got))
      errors.push_back(std::abs(got - want));
    if (errors.size() > allowed.size())
      return "the plain loops are nearer to their results in a wider type";
  }
  std::ranges::sort(errors, std::greater());
  for (std::size_t n = 0; n < errors.size(); ++n)
    if (errors[n] > leeway * allowed[n])
      return concat(n + 1, " of them ", n == 0 ? "is" : "are at least", " ", errors[n],
                    " from the results in a wider type, beside ", allowed[n],
                    " for the plain loops");
  return std::nullopt;
}

} // namespace

CheckSubject subjectOf(const Task &task, bool sampled) {
  constexpr double manyOperations = 3e9;
  CheckSubject subject{task.buffers, task.precision, task.reductionLength, task.narrowestFloat,
                       sampled};
  subject.recurrence = recurrenceOf(task);
  subject.isSlow = subject.recurrence && !sampled && task.operations > manyOperations;
  return subject;
}

CheckSubject subjectOf(const Program &program) {
  CheckSubject subject = subjectOf(asOneTask(program), /*sampled=*/false);
  subject.recurrence = recurrenceOf(program);
  return subject;
}

double operationsOf(const Program &program) { return asOneTask(program).operations; }

Expectation expect(const CheckSubject &subject, std::uint64_t seed, const RunReference &reference) {
  Draw draw = suitableDraw(subject, seed, reference);
  Expectation expectation{
      .subject = subject, .recipe = draw.recipe, .changesNothing = draw.changedBytes == 0};
  expectation.subject.samples = {}; // They would be sent between processes twice.
  for (std::size_t b = 0; b < subject.buffers.size(); ++b) {
    ExpectedBuffer &expected = expectation.buffers.emplace_back();
    expected.contents = std::move(draw.outputs[b]);
    if (isFloatOutput(subject.buffers[b]))
      setTolerance(expected, subject, subject.buffers[b].element, draw.typical[b],
                   draw.sensitivity[b]);
  }
  expectation.roundingNoise = subject.probesNoise && isRoundingNoise(expectation, reference);
  return expectation;
}

/// Raises each of the `largest` errors to that of its rank in `output`.
static void addErrors(std::vector<double> &largest, const Buffer &buffer,
                      const ExpectedBuffer &expected, const Bytes &exact, const Bytes &output) {
  std::vector<double> errors;
  forEachChange(buffer, exact, output, [&](std::int64_t i, double value) {
    const double error =
        std::abs(value - decode(buffer.element, bitsAt(exact, byteSize(buffer.element), i)));
    if (std::isfinite(error) && leeway * error > expected.absolute)
      errors.push_back(error);
  });
  std::ranges::sort(errors, std::greater());
  largest.resize(std::max(largest.size(), errors.size()));
  for (std::size_t n = 0; n < errors.size(); ++n)
    largest[n] = std::max(largest[n], errors[n]);
}

RoundingErrors measureRounding(const Expectation &expectation, std::span<const RunReference> plain,
                               const RunReference &wide, int draws) {
  const std::vector<Buffer> &buffers = expectation.subject.buffers;
  RoundingErrors rounding{.errors = std::vector<std::vector<double>>(buffers.size())};
  // The data as it is comes last, so that its results are left.
  for (int draw = draws; draw-- > 0;) {
    auto resultsOf = [&](const RunReference &reference) {
      HostBuffers data = drawTestData(buffers, expectation.recipe);
      if (draw > 0)
        perturb(buffers, data, expectation.recipe.seed + draw, Nudge::LastBit);
      reference(data);
      for (std::size_t b = 0; b < buffers.size(); ++b)
        if (!isFloatOutput(buffers[b]))
          data[b] = Bytes();
      return data;
    };
    rounding.exact = resultsOf(wide);
    for (const RunReference &reference : plain) {
      const HostBuffers outputs = resultsOf(reference);
      for (std::size_t b = 0; b < buffers.size(); ++b)
        addErrors(rounding.errors[b], buffers[b], expectation.buffers[b], rounding.exact[b],
                  outputs[b]);
    }
  }
  return rounding;
}

std::optional<std::string> findMismatch(const Expectation &expectation, const HostBuffers &inputs,
                                        const HostBuffers &outputs,
                                        const std::function<const RoundingErrors &()> &rounding) {
  const std::vector<Buffer> &buffers = expectation.subject.buffers;
  std::map<std::size_t, Misses> doubtful;
  auto describe = [&](std::size_t b, const Misses &misses) {
    return concat("buffer ", b, ": ", misses.count, " of ", buffers[b].size,
                  " elements are wrong; ", misses.first);
  };
  for (std::size_t b = 0; b < inputs.size(); ++b) {
    const ExpectedBuffer &expected = expectation.buffers[b];
    if (areSame(buffers[b].written ? expected.contents : inputs[b], outputs[b]))
      continue;
    if (!buffers[b].written)
      return concat("buffer ", b, " is only to be read, but was changed");
    Misses misses =
        compare(buffers[b], expectation.subject.sampled, expected, inputs[b], outputs[b]);
    if (misses.count == 0)
      continue;
    if (!rounding || !misses.mayBeRounding)
      return describe(b, misses);
    doubtful[b] = std::move(misses);
  }
  for (const auto &[b, misses] : doubtful) {
    const RoundingErrors &plain = rounding();
    if (const auto why = compareErrors(buffers[b].element, expectation.buffers[b], misses,
                                       outputs[b], plain.exact[b], plain.errors[b]))
      return concat(describe(b, misses), "; ", *why);
  }
  return std::nullopt;
}

} // namespace lowtune
