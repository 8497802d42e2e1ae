#include "core/source/TaskSource.h"

#include "core/Error.h"
#include "core/source/Writer.h"

namespace lowtune::source {

using ir::Expr;

/// The operands of nested minima or maxima; any other index alone.
template <typename Extreme>
static std::vector<Expr> candidatesOf(const Expr &index) {
  std::vector<Expr> candidates;
  ir::walk(index, [&](const Expr &part) {
    if (!part.is<Extreme>())
      candidates.push_back(part);
    return part.is<Extreme>();
  });
  return candidates;
}

std::string Writer::typeOf(ir::ArrayId array) const {
  return "memref<" + std::to_string(symbols[array].size) + "x" +
         std::string(nameOf(symbols[array].element)) + ">";
}

Value Writer::define(Text text, std::string hint) {
  const Value result{values++};
  current->lines.push_back({.result = result, .hint = std::move(hint), .text = std::move(text)});
  return result;
}

Value Writer::argument() { return current->arguments.emplace_back(Value{values++}); }

Value Writer::bind(const Expr &var, bool isAffine) {
  variables[var->id()] = {.value = argument(), .isAffine = isAffine};
  return current->arguments.back();
}

RegionPtr Writer::region(llvm::function_ref<void()> body) {
  RegionPtr outer = std::exchange(current, std::make_shared<Region>());
  const std::size_t before = learned.size();
  body();
  for (; learned.size() > before; learned.pop_back())
    known.erase(learned.back());
  return std::exchange(current, std::move(outer));
}

void Writer::invalidate(const ir::IdSet &written) {
  ++clock;
  for (const ir::ArrayId array : written)
    lastWrite[array] = clock;
}

Text Writer::function(const ir::Function &task) {
  std::vector<Text> parameters;
  const RegionPtr body = region([&] {
    for (ir::ArrayId id = 0; id < symbols.arrayCount() && symbols[id].isExternal(); ++id) {
      arrays[id] = argument();
      parameters.push_back(text(arrays[id], ": ", typeOf(id)));
      if (symbols[id].isFixed)
        parameters.back().add(" {", ir::fixedAttribute, "}");
    }
    for (const auto &[var, typical] : task.counters)
      parameters.push_back(text(bind(var, true), ": index {", ir::counterAttribute,
                                " = array<i64: ", var->range.lo, ", ", typical, ", ", var->range.hi,
                                ">}"));
    write(task.body);
    line(text("return"));
  });
  return text("func.func @", ir::taskFunctionName, "(", commaList(parameters), ") ", body);
}

void Writer::allocatePrivateArrays(const ir::Block &body) {
  for (const ir::ArrayId id : effectsOf(body).touched())
    if (symbols.isPrivate(id))
      arrays[id] =
          define(text("memref.alloca() ", symbols[id].size > 1 ? "{alignment = 64 : i64} " : "",
                      ": ", typeOf(id)),
                 "alloca");
}

void Writer::write(const ir::Block &block) {
  for (const ir::Stmt &stmt : block)
    stmt.match([](const ir::Call &) { throw InternalError("a task calls an intrinsic"); },
               [this](const auto &form) { this->write(form); });
}

void Writer::write(const ir::Nest &nest) {
  std::vector<std::int64_t> extents;
  const auto writeBody = [&] {
    for (const Expr &var : nest.loops) {
      bind(var, true);
      extents.push_back(extentOf(var));
    }
    allocatePrivateArrays(nest.body);
    write(nest.body);
  };
  if (nest.loops.empty())
    return writeBody();
  const RegionPtr body = region(writeBody);
  line(text("affine.parallel (", commaList(body->arguments), ") = (",
            commaList(std::vector<std::int64_t>(extents.size())), ") to (", commaList(extents),
            ") ", body));
}

void Writer::write(const ir::Store &store) {
  if (store.mask || store.async)
    throw InternalError("a task has a masked or asynchronous store");
  const Value stored = value(store.value);
  const auto [dialect, place] = element(store.array, store.index);
  line(text(dialect, ".store ", stored, ", ", place));
  invalidate({store.array});
}

void Writer::write(const ir::For &loop) {
  const std::optional<AffineForm> begin = affineForm(candidatesOf<ir::Max>(loop.begin)),
                                  end = affineForm(candidatesOf<ir::Min>(loop.end));
  const bool isAffine = begin && end;
  Text bounds;
  if (isAffine) {
    bounds = text(begin->asBound("max"), " to ", end->asBound("min"));
  } else {
    const Value from = value(loop.begin), to = value(loop.end), step = value(1);
    bounds = text(from, " to ", to, " step ", step);
  }
  // What the body writes, a later iteration may read.
  invalidate(effectsOf(loop.body).writes);
  const RegionPtr body = region([&] {
    bind(loop.var, isAffine);
    write(loop.body);
  });
  line(text(isAffine ? "affine" : "scf", ".for ", body->arguments[0], " = ", bounds, " ", body));
}

void Writer::write(const ir::While &loop) {
  invalidate(effectsOf(loop.body).writes);
  const RegionPtr test = region([&] { line(text("scf.condition(", value(loop.condition), ")")); });
  const RegionPtr body = region([&] {
    write(loop.body);
    line(text("scf.yield"));
  });
  line(text("scf.while : () -> () ", test, " do ", body));
}

std::pair<Text, std::string> Writer::openIf(const Expr &condition) {
  const llvm::SmallVector<Expr> parts = conjuncts(condition);
  std::vector<Expr> indices;
  for (const Expr &part : parts)
    if (const auto *test = part.as<ir::NonNeg>())
      indices.push_back(test->index);
  if (const auto form = affineForm(indices); form && indices.size() == parts.size())
    return {text("affine.if ", form->asSet(), " "), "affine"};
  return {text("scf.if ", value(condition), " "), "scf"};
}

void Writer::write(const ir::If &branch) {
  Text whole = openIf(branch.condition).first;
  whole.add(region([&] { write(branch.then); }));
  if (!branch.otherwise.empty())
    whole.add(" else ", region([&] { write(branch.otherwise); }));
  line(std::move(whole));
}

} // namespace lowtune::source

std::string lowtune::ir::sourceOf(const Function &task) {
  return source::print(source::Writer(task.symbols).function(task));
}
