#include "tests/hunt/Generators.h"
#include "tests/hunt/NestWriter.h"

namespace lowtune {
namespace {

/// An integer of the program, and the most that it may be. None is negative.
struct Number {
  std::string name;
  int most = 0;
};

class Generator : NestWriter {
public:
  explicit Generator(std::uint64_t seed) : NestWriter(seed) {}

  GeneratedProgram generate() {
    precision = isFloat() ? Precision::Strict : precision;
    const std::vector<int> extents = drawExtents(3, 9'000);
    for (const int extent : extents)
      sizes.push_back(!sizes.empty() && sizes[0].most <= extent && chance(30) ? sizes[0]
                                                                              : drawSize(extent));
    sizes.resize(pick<int>({1, 2, 2, 2, 3}));
    cursor = {scratch(0, type), {}};
    store(integer(between(0, 3)), cursor);
    loopAt(0, constant(1));
    if (chance(50))
      store(load(cursor), {parameter(0, type), {}});
    return program();
  }

private:
  enum class Form : std::uint8_t { For, While, DoWhile, InMemory, Branches };
  /// The counter goes from `first`, by `step`, while it compares so with `bound`.
  struct Loop {
    Value first, bound;
    int step = 1;
    std::string predicate;
  };
  using Body = std::function<Value(const Value &counter, const Value &carried)>;

  Value integer(int value) { return define("arith.constant ", value, " : ", type); }
  Value compute(const char *op, const Value &a, const Value &b) {
    return define("arith.", op, " ", a, ", ", b, " : ", type);
  }
  Value plus(const Value &a, int b) {
    return b < 0 && chance(50) ? compute("subi", a, integer(-b)) : compute("addi", a, integer(b));
  }
  Value subscript(const Value &value) {
    if (type == "index")
      return value;
    return define(chance(80) ? "arith.index_cast " : "arith.index_castui ", value, " : ", type,
                  " to index");
  }

  /// A constant, or an argument that is confined in a way which hides its range, or does not.
  Number drawSize(int extent) {
    if (chance(50))
      return {integer(extent), extent};
    const Value given = load({parameter(0, type), {}});
    if (chance(30))
      return {compute("remui", given, integer(extent + 1)), extent};
    return {compute("minui", compute("muli", given, integer(3)), integer(extent)), extent};
  }

  Value test(const Loop &loop, const Value &counter) {
    if (chance(70))
      return define("arith.cmpi ", loop.predicate, ", ", counter, ", ", loop.bound, " : ", type);
    std::string mirrored = loop.predicate;
    if (mirrored != "ne")
      mirrored[1] = mirrored[1] == 'l' ? 'g' : 'l';
    return define("arith.cmpi ", mirrored, ", ", loop.bound, ", ", counter, " : ", type);
  }

  /// Over some of [0, size), up or down.
  Loop drawLoop(const Number &size) {
    const int step = chance(70) ? 1 : between(2, 4);
    if (chance(25)) {
      const bool isStrict = chance(50);
      if (step == 1 && chance(25))
        return {plus(size.name, -1), integer(-1), -1, "ne"};
      return {plus(size.name, -1), integer(isStrict ? -1 : 0), -step, isStrict ? "sgt" : "sge"};
    }
    if (step == 1 && chance(20))
      return {integer(0), size.name, 1, "ne"};
    const Value first = !open.empty() && chance(15) ? open.back() : integer(chance(80) ? 0 : 1);
    if (!open.empty() && sizes[open.size() - 1].most <= size.most && chance(15))
      return {integer(0), open.back(), step, pick<std::string>({"slt", "sle", "ule"})};
    if (chance(20))
      return {first, plus(size.name, -1), step, chance(50) ? "sle" : "slt"};
    return {first, size.name, step, chance(75) ? "slt" : "ult"};
  }

  /// Each form gives the counter and the carried value as they are afterwards.
  Values asFor(const Loop &loop, const Value &start, const Body &body) {
    const Value counter = fresh(), carried = fresh(), step = integer(loop.step);
    const Value result =
        define("scf.for ", counter, " = ", loop.first, " to ", loop.bound, " step ", step,
               " iter_args(", carried, " = ", start, ") -> (", element, ") : ", type, " {");
    indented([&] { line("scf.yield ", body(counter, carried), " : ", element); });
    line("}");
    return {loop.bound, result};
  }

  /// With the body after the test, or with the whole of it before.
  Values asWhile(const Loop &loop, const Value &start, const Body &body, bool testsLast) {
    const Values results{fresh(), fresh()}, before{fresh(), fresh()}, after{fresh(), fresh()};
    const std::string types = concat(type, ", ", element);
    auto advance = [&](const Values &now) {
      const Value next = body(now[0], now[1]);
      return Values{plus(now[0], loop.step), next};
    };
    line(commaList(results), " = scf.while (", before[0], " = ", loop.first, ", ", before[1], " = ",
         start, ") : (", types, ") -> (", types, ") {");
    indented([&] {
      const Values tested = testsLast ? advance(before) : before;
      line("scf.condition(", test(loop, tested[0]), ") ", commaList(tested), " : ", types);
    });
    line("} do {");
    line("^bb0(", after[0], ": ", type, ", ", after[1], ": ", element, "):");
    indented(
        [&] { line("scf.yield ", commaList(testsLast ? after : advance(after)), " : ", types); });
    line("}");
    return results;
  }

  Values asDoWhile(const Loop &loop, const Value &start, const Body &body) {
    const Values results{fresh(), fresh()};
    const std::string types = concat(type, ", ", element);
    const Value enters = test(loop, loop.first);
    line(commaList(results), " = scf.if ", enters, " -> (", types, ") {");
    indented(
        [&] { line("scf.yield ", commaList(asWhile(loop, start, body, true)), " : ", types); });
    line("} else { scf.yield ", loop.first, ", ", start, " : ", types, " }");
    return results;
  }

  Values inMemory(const Loop &loop, const Value &start, const Body &body) {
    const Element counter = cells[open.size()], carried{scratch(0), {}};
    store(loop.first, counter);
    store(start, carried);
    line("scf.while : () -> () {");
    indented([&] { line("scf.condition(", test(loop, load(counter)), ")"); });
    line("} do {");
    indented([&] {
      const Values now{load(counter), load(carried)};
      store(body(now[0], now[1]), carried);
      store(plus(load(counter), loop.step), counter);
      line("scf.yield");
    });
    line("}");
    return {load(counter), load(carried)};
  }

  /// With the test at the top, or rotated.
  Values asBranches(const Loop &loop, const Value &start, const Body &body) {
    const Values results{fresh(), fresh()}, now{fresh(), fresh()}, last{fresh(), fresh()};
    const std::string types = concat(type, ", ", element), id = results[0].substr(1);
    auto to = [&](const char *block, const Values &values) {
      return concat("^", block, id, "(", commaList(values), " : ", types, ")");
    };
    auto label = [&](const char *block, const Values &values) {
      line("^", block, id, "(", values[0], ": ", type, ", ", values[1], ": ", element, "):");
    };
    auto branch = [&](const Values &values) {
      const Value goesOn = test(loop, values[0]);
      if (chance(70))
        return line("cf.cond_br ", goesOn, ", ", to("body", values), ", ", to("end", values));
      line("cf.cond_br ",
           define("arith.xori ", goesOn, ", ", define("arith.constant true"), " : i1"), ", ",
           to("end", values), ", ", to("body", values));
    };
    const bool isRotated = chance(40);
    line(commaList(results), " = scf.execute_region -> (", types, ") {");
    if (isRotated) {
      branch({loop.first, start});
    } else {
      const Values head{fresh(), fresh()};
      line("cf.br ", to("head", {loop.first, start}));
      label("head", head);
      branch(head);
    }
    label("body", now);
    const Value total = body(now[0], now[1]);
    const Values next{plus(now[0], loop.step), total};
    if (isRotated)
      branch(next);
    else
      line("cf.br ", to("head", next));
    label("end", last);
    line("scf.yield ", commaList(last), " : ", types);
    line("}");
    return results;
  }

  Values write(const Loop &loop, const Value &start, const Body &body) {
    const Form form = chance(70) ? usualForm : drawForm();
    if (form == Form::For && loop.predicate == "slt")
      return asFor(loop, start, body);
    if (form == Form::DoWhile)
      return asDoWhile(loop, start, body);
    if (form == Form::InMemory)
      return inMemory(loop, start, body);
    return form == Form::Branches ? asBranches(loop, start, body)
                                  : asWhile(loop, start, body, false);
  }
  Form drawForm() { return static_cast<Form>(between(0, 4)); }

  /// Now and then so short that rows overlap.
  Value rowLength(const Number &size) {
    if (chance(75))
      return size.name;
    if (chance(30))
      return compute("maxsi", plus(size.name, -1), integer(0));
    return chance(50) ? plus(size.name, 1) : integer(size.most);
  }

  /// An element of a new array, with a dimension for each open loop, or flat.
  std::string newElement() {
    std::vector<int> shape;
    Values subscripts;
    Value flat;
    int size = 1;
    for (std::size_t d = 0; d < open.size(); ++d) {
      shape.push_back(sizes[d].most + 1);
      size *= shape.back();
      if (!isFlat)
        subscripts.push_back(subscript(open[d]));
      else if (d == 0)
        flat = open[0];
      else
        flat = compute("addi", compute("muli", flat, rowLength(sizes[d])), open[d]);
    }
    if (isFlat)
      return spellAt(parameter({size}, element), {subscript(flat)});
    return spellAt(parameter(shape, element), subscripts);
  }

  /// Moves the cursor by a constant, a size or a counter, and gives an element near it.
  std::string atCursor() {
    int most = 4, iterations = 1;
    for (std::size_t d = 0; d < sizes.size(); ++d) {
      iterations *= sizes[d].most;
      most += iterations * (d + 1 == sizes.size() ? 2 : std::max(sizes[d].most, sizes[d + 1].most));
    }
    const Value at = load(cursor);
    const bool isInnermost = open.size() == sizes.size();
    const Value step = isInnermost || chance(30) ? integer(between(1, 2))
                       : chance(50)              ? sizes[open.size()].name
                                                 : plus(open.back(), between(0, 1));
    store(compute("addi", at, step), cursor);
    return spellAt(parameter({most}, element), {subscript(at)});
  }

  void storeAnywhere(const Value &value) { line("memref.store ", value, ", ", newElement()); }

  Value statement(const Value &carried) {
    const Value x = define("memref.load ", newElement());
    const std::string place = chance(30) ? atCursor() : newElement();
    const Value old = define("memref.load ", place);
    line("memref.store ", blend({old, chance(15) ? carried : x}), ", ", place);
    return chance(40) ? add(carried, x) : carried;
  }

  Value loopAt(std::size_t level, const Value &start) {
    const Loop loop = drawLoop(sizes[level]);
    const Values results = write(loop, start, [&](const Value &counter, const Value &carried) {
      open.push_back(counter);
      const bool isInnermost = level + 1 == sizes.size();
      Value next = carried;
      if (!isInnermost && chance(50))
        next = loopAt(level + 1, carried);
      else if (!isInnermost)
        storeAnywhere(loopAt(level + 1, constant(0)));
      if (isInnermost || chance(25))
        next = statement(next);
      open.pop_back();
      return next;
    });
    if (level == 0)
      store(results[1], {parameter(0), {}});
    if (chance(20))
      store(results[0], {parameter(0, type), {}});
    return results[1];
  }

  std::string type = pick<std::string>({"i32", "i32", "i64", "index"}); ///< Of counters.
  Form usualForm = drawForm();
  bool isFlat = chance(50);
  std::vector<Element> cells{
      {scratch(0, type), {}}, {scratch(0, type), {}}, {scratch(0, type), {}}};
  std::vector<Number> sizes; ///< For each depth.
  Values open;               ///< The counters of the loops around.
  Element cursor;
};

} // namespace

GeneratedProgram generateDisguisedProgram(std::uint64_t seed) { return Generator(seed).generate(); }

} // namespace lowtune
