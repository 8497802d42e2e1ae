#include "core/recipe/script/Options.h"

#include "core/import/Report.h"
#include "core/recipe/Recipe.h"

#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr std::size_t mostOptions = 4096;
constexpr std::int64_t greatestDividend = std::int64_t{1} << 44;

[[noreturn]] void rejectKnob(Operation *knob, const std::string &fault) {
  reject(knob->getLoc(), "the knob ", spell(knob->getAttr("name")), ' ', fault);
}

[[noreturn]] void rejectCount(Operation *knob) {
  rejectKnob(knob, concat("has more than ", mostOptions,
                          " values; list some, or narrow it with bounds, divisible_by or divides"));
}

/// The dictionary that llvm/lighthouse gives as options. Both bounds are included.
struct Range {
  Attribute listed;
  std::optional<std::int64_t> lower, upper, factor, dividend;

  bool holds(std::int64_t value) const {
    return value >= lower.value_or(value) && value <= upper.value_or(value) &&
           value % factor.value_or(1) == 0 && (!dividend || (value != 0 && *dividend % value == 0));
  }
};

Range rangeIn(Operation *knob, DictionaryAttr dictionary) {
  Range range;
  const llvm::StringMap<std::optional<std::int64_t> *> fields = {{"lower_bound", &range.lower},
                                                                 {"upper_bound", &range.upper},
                                                                 {"divisible_by", &range.factor},
                                                                 {"divides", &range.dividend}};
  for (const NamedAttribute entry : dictionary) {
    const std::string key = entry.getName().str();
    if (key == "options") {
      range.listed = entry.getValue();
      continue;
    }
    std::optional<std::int64_t> *field = fields.lookup(key);
    if (!field)
      rejectKnob(knob, concat("has the unknown key '", key, "'; the keys are options, ",
                              "lower_bound, upper_bound, divisible_by and divides"));
    *field = numberIn(entry.getValue());
    if (!*field)
      rejectKnob(knob, concat("has ", key, " = ", spell(entry.getValue()),
                              ", where an integer of up to 64 bits belongs"));
  }
  if (range.factor.value_or(1) <= 0 || range.dividend.value_or(1) <= 0)
    rejectKnob(knob, "has a divisible_by or a divides that is not positive");
  return range;
}

std::vector<std::int64_t> divisorsOf(Operation *knob, std::int64_t dividend, bool withNegative) {
  if (dividend > greatestDividend)
    rejectKnob(knob, concat("has divides = ", dividend, ", and the limit is ", greatestDividend,
                            "; list its options"));
  std::vector<std::int64_t> divisors;
  for (std::int64_t small = 1; small * small <= dividend; ++small) {
    if (dividend % small != 0)
      continue;
    divisors.insert(divisors.end(), {small, dividend / small});
    if (withNegative)
      divisors.insert(divisors.end(), {-small, -dividend / small});
  }
  llvm::sort(divisors);
  return divisors;
}

std::vector<std::int64_t> candidatesOf(Operation *knob, const Range &range) {
  if (range.dividend)
    return divisorsOf(knob, *range.dividend, range.lower.has_value());
  if (!range.lower || !range.upper)
    rejectKnob(knob, "has no end of values; give it options, both bounds, or divides");
  const std::int64_t step = range.factor.value_or(1);
  const std::int64_t first = llvm::divideCeilSigned(*range.lower, step);
  const std::int64_t last = llvm::divideFloorSigned(*range.upper, step);
  if (first > last)
    return {};
  const std::uint64_t steps = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  if (steps >= mostOptions)
    rejectCount(knob);
  std::vector<std::int64_t> multiples;
  for (std::uint64_t i = 0; i <= steps; ++i)
    multiples.push_back((first + static_cast<std::int64_t>(i)) * step);
  return multiples;
}

Attribute integerFor(Operation *knob, std::int64_t value) {
  const Type type = typeHeldBy(knob->getResult(0), IntegerType::get(knob->getContext(), 64));
  if (const auto [least, greatest] = rangeOf(type); value < least || value > greatest)
    rejectKnob(knob, concat("has the value ", value, ", which does not fit ", spell(type)));
  return IntegerAttr::get(type, value);
}

std::vector<Attribute> listedIn(Operation *knob, Attribute options) {
  if (const auto array = dyn_cast<ArrayAttr>(options))
    return array.getValue();
  std::vector<Attribute> listed;
  const auto add = [&](auto numbers) {
    for (const std::int64_t value : numbers.asArrayRef())
      listed.push_back(integerFor(knob, value));
  };
  if (const auto wide = dyn_cast<DenseI64ArrayAttr>(options))
    add(wide);
  else if (const auto narrow = dyn_cast<DenseI32ArrayAttr>(options))
    add(narrow);
  else
    rejectKnob(knob, concat("has the options ", spell(options),
                            "; write a list, as in [8, 16], or a range, as in "
                            "{lower_bound = 8, upper_bound = 64}"));
  return listed;
}

std::vector<Attribute> optionsIn(Operation *knob, const Range &range) {
  std::vector<Attribute> options;
  if (!range.listed) {
    for (const std::int64_t value : candidatesOf(knob, range))
      if (range.holds(value))
        options.push_back(integerFor(knob, value));
    return options;
  }
  const bool isNarrowed = range.lower || range.upper || range.factor || range.dividend;
  for (const Attribute option : listedIn(knob, range.listed)) {
    const std::optional<std::int64_t> number = numberIn(option);
    if (isNarrowed && !number)
      rejectKnob(knob, concat("has limits on its options, but ", spell(option), " is no integer"));
    if (!number || range.holds(*number))
      options.push_back(option);
  }
  return options;
}

/// Without quotes, types and brackets: "8,8" for [8 : i32, 8 : i32].
std::string plainTextOf(Attribute option) {
  if (const auto flag = dyn_cast<BoolAttr>(option))
    return flag.getValue() ? "yes" : "no";
  if (const auto text = dyn_cast<StringAttr>(option))
    return text.str();
  if (const auto real = dyn_cast<FloatAttr>(option))
    return concat(real.getValueAsDouble());
  if (const auto array = dyn_cast<ArrayAttr>(option))
    return llvm::join(llvm::map_range(array, plainTextOf), ",");
  std::string text;
  llvm::raw_string_ostream stream(text);
  option.print(stream, /*elideType=*/true);
  return isa<DenseArrayAttr>(option) ? StringRef(text).split(": ").second.rtrim('>').str() : text;
}

} // namespace

std::vector<Attribute> optionsOf(Operation *knob) {
  const Attribute given = knob->getAttr("options");
  const auto dictionary = dyn_cast<DictionaryAttr>(given);
  const std::vector<Attribute> all =
      dictionary ? optionsIn(knob, rangeIn(knob, dictionary)) : listedIn(knob, given);
  const llvm::SetVector<Attribute> distinct(all.begin(), all.end());
  if (distinct.empty())
    rejectKnob(knob, concat("has no value in ", spell(given)));
  if (distinct.size() > mostOptions)
    rejectCount(knob);
  return {distinct.begin(), distinct.end()};
}

std::vector<KnobValue> namesOf(ArrayRef<Attribute> options) {
  std::vector<KnobValue> names;
  llvm::StringSet<> taken;
  for (const Attribute option : options) {
    const std::optional<std::int64_t> number = numberIn(option);
    KnobValue name =
        number && !isa<BoolAttr>(option) ? KnobValue(*number) : valueNameFor(plainTextOf(option));
    const std::string stem = toString(name);
    for (int copy = 2; !taken.insert(toString(name)).second; ++copy)
      name = concat(stem, '_', copy);
    names.push_back(std::move(name));
  }
  return names;
}

std::optional<std::int64_t> numberIn(Attribute attribute) {
  const auto integer = dyn_cast<IntegerAttr>(attribute);
  if (!integer)
    return std::nullopt;
  const bool isUnsigned = integer.getType().isUnsignedInteger() || isa<BoolAttr>(attribute);
  return llvm::APSInt(integer.getValue(), isUnsigned).tryExtValue();
}

Type typeHeldBy(Value param, Type otherwise) {
  const auto typed = dyn_cast<transform::ParamType>(param.getType());
  return typed ? typed.getType() : otherwise;
}

std::pair<std::int64_t, std::int64_t> rangeOf(Type type) {
  const unsigned bits = type.getIntOrFloatBitWidth();
  if (type.isUnsignedInteger() || type.isSignlessInteger(1))
    return {0, static_cast<std::int64_t>(llvm::maxUIntN(std::min(bits, 63U)))};
  return {llvm::minIntN(std::min(bits, 64U)), llvm::maxIntN(std::min(bits, 64U))};
}

} // namespace lowtune
