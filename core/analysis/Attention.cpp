// The body of the nest is run on formulas in place of numbers, so it does not matter how the work
// is spread over its loops. A row holds the formula of its element at `key`:
//
//   for j { p = 0; for d { p += q * k }; s[j] = p / 8 }       s = product / 8
//   m = -inf; for j { m = max(m, s[j]) }                      the statistic m, of product / 8
//   for j { s[j] = exp(s[j] - m) }                            s = exp(product / 8 - m)
//
// What the last loop multiplies by `v` is then held against the forms in Softmax.h.
#include "core/analysis/Attention.h"

#include "core/analysis/Reduction.h"
#include "core/analysis/Softmax.h"
#include "core/ir/Floats.h"

#include <cmath>

namespace lowtune::ir {
namespace {

bool countsFromZero(const For &loop) {
  return asConstant(loop.begin) == 0 && loop.staticExtent() == extentOf(loop.var);
}

/// The term of `array = array op term`, which may be written either way round.
Expr termOf(const Store &store) {
  const auto *op = store.value.as<Op>();
  for (int side = 0; op && op->args.size() == 2 && side < 2; ++side)
    if (isLoadOf(op->args[side], store.array) && !op->args[1 - side]->reads.contains(store.array))
      return op->args[1 - side];
  return {};
}

/// `for var { sum += a * b }`, in f32.
struct DotProduct {
  Expr var, a, b;
  ArrayId sum = 0;

  static std::optional<DotProduct> of(const Stmt &stmt, const Symbols &symbols) {
    const For *loop = stmt.as<For>();
    const Store *store = loop && countsFromZero(*loop) ? only<Store>(loop->body) : nullptr;
    if (!store || !store->value.is(Opcode::AddF) || store->value->type.element != Scalar::F32 ||
        !accumulatorIn(loop->body, store->array, symbols))
      return std::nullopt;
    const Expr term = termOf(*store);
    if (!term || !term.is(Opcode::MulF))
      return std::nullopt;
    const Operands factors = term.operands();
    return DotProduct{loop->var, factors[0], factors[1], store->array};
  }
};

class Evaluator {
public:
  Evaluator(const Nest &nest, const Symbols &symbols)
      : nest(nest), symbols(symbols), written(effectsOf(nest.body).writes) {}

  std::optional<Attention> evaluate() && {
    const For *channels = nest.body.back().as<For>();
    if (!channels || !countsFromZero(*channels) || channels->body.size() < 3)
      return std::nullopt;
    const Store *start = channels->body[0].as<Store>();
    const std::optional<DotProduct> second = DotProduct::of(channels->body[1], symbols);
    if (!start || !second || start->array != second->sum || numberOf(start->value) != 0.0)
      return std::nullopt;
    found.key = second->var;
    found.channel = channels->var;
    found.result = second->sum;
    found.finish.assign(channels->body.begin() + 2, channels->body.end());
    for (const Stmt &stmt : llvm::ArrayRef(nest.body).drop_back())
      run(stmt);
    const bool weightFirst = second->a->reads.intersects(written);
    found.weight = valueOf(weightFirst ? second->a : second->b);
    found.v = weightFirst ? second->b : second->a;
    return fits && found.q && findSoftmax() && sortLoops() && isSelfContained()
               ? std::optional(std::move(found))
               : std::nullopt;
  }

private:
  /// With the formula of each array that the nest writes in place of its loads.
  Expr valueOf(const Expr &expr) {
    return Rewriter([&](const Expr &part, Rewriter &) -> Expr {
      const auto *load = part.as<Load>();
      if (!load || !written.contains(load->array))
        return {};
      fits &= values.contains(load->array) && isOwnElement(load->array, load->index);
      return fits ? values.at(load->array) : part;
    })(expr);
  }

  bool isOwnElement(ArrayId array, const Expr &index) const {
    return symbols.isPrivate(array) && index == (symbols[array].size == 1 ? Expr(0) : found.key);
  }

  void assign(const Store &store) {
    fits &= isOwnElement(store.array, store.index);
    const Expr value = valueOf(store.value);
    values[store.array] = value;
  }

  void run(const Stmt &stmt) {
    const For *loop = stmt.as<For>();
    if (const auto *store = stmt.as<Store>())
      assign(*store);
    else if (loop && countsFromZero(*loop) && extentOf(loop->var) == extentOf(found.key))
      runPass(substitute(loop->body, {{loop->var->id(), found.key}}));
    else
      fits = false;
  }

  /// A loop over the keys. Its scalars are statistics, or else last for one key.
  void runPass(const Block &body) {
    const IdSet changed = effectsOf(body).writes;
    std::map<ArrayId, Expr> starts;
    IdSet running;
    for (const ArrayId array : changed) {
      if (symbols[array].size == 1 && values.contains(array)) {
        starts[array] = std::exchange(values[array], symbols.load(array));
        running.insert(array);
      }
    }
    for (const Stmt &stmt : body) {
      if (const auto *store = stmt.as<Store>())
        assign(*store);
      else
        runFirstProduct(stmt);
    }
    for (const ArrayId array : changed) {
      if (!fits)
        return;
      const Expr value = values.at(array);
      if (symbols[array].size > 1)
        fits &= !value->reads.intersects(running);
      else if (running.contains(array) && value->reads.contains(array))
        addStatistic({array, 0, value}, starts.at(array), running);
      else
        values.erase(array);
    }
  }

  /// The formulas name the product and each statistic by its array, so none may serve twice.
  void claim(ArrayId array) {
    fits &= !claimed.contains(array);
    claimed.insert(array);
  }

  void addStatistic(const Store &step, const Expr &start, const IdSet &running) {
    const Expr term = termOf(step);
    claim(step.array);
    fits &= term && !term->reads.intersects(running) && !step.value.is(Opcode::SubF) &&
            accumulatorIn({step}, step.array, symbols);
    if (fits)
      found.statistics.push_back({step.array, step.value.as<Op>()->opcode, start, term});
    values[step.array] = symbols.load(step.array);
  }

  void runFirstProduct(const Stmt &stmt) {
    const std::optional<DotProduct> first = DotProduct::of(stmt, symbols);
    fits &=
        first && !found.q && values.contains(first->sum) && numberOf(values.at(first->sum)) == 0.0;
    if (!first || !fits)
      return;
    const bool keyFirst = first->a->vars.contains(found.key->id());
    found.q = keyFirst ? first->b : first->a;
    found.k = keyFirst ? first->a : first->b;
    found.depth = first->var;
    found.product = first->sum;
    claim(found.product);
    values[found.product] = symbols.load(found.product);
  }

  /// Sets `after`. Where that would start from `result / sum`, gives the sum; else nothing.
  Expr takeDivisor() {
    found.after = found.finish;
    const Expr result = symbols.load(found.result);
    const IdSet earlier = effectsOf(llvm::ArrayRef(nest.body).drop_back()).writes;
    Expr quotient;
    walkExprs(found.finish, [&](const Expr &expr) {
      if (const Op *op = expr.as(Opcode::DivF);
          op && op->args[0] == result && op->args[1]->reads.intersects(earlier))
        quotient = expr;
    });
    if (!quotient ||
        effectsOf(replace(found.finish, quotient, f32(0))).touched().contains(found.result))
      return {};
    Expr divisor = valueOf(quotient.operands().back());
    found.after = replace(found.finish, quotient, result);
    found.finish = replace(found.finish, quotient, binary(Opcode::DivF, result, divisor));
    return divisor;
  }

  bool findSoftmax() {
    const Expr divisor = takeDivisor();
    const std::optional<Softmax> softmax = Softmax::of(
        divisor ? binary(Opcode::DivF, found.weight, divisor) : found.weight, found.statistics);
    if (!softmax || softmax->score->type.element == Scalar::F64)
      return false;
    found.score = asF32(softmax->score);
    found.mask = maskOf(found.score, found.product);
    found.guardsEmptyRows = softmax->guardsEmptyRows;
    if (found.weight.is(Opcode::ExtF))
      found.weightType = found.weight.operands().front()->type.element;
    return true;
  }

  bool sortLoops() {
    for (const Expr &var : nest.loops)
      ((found.k->vars | found.v->vars).contains(var->id()) ? found.batch : found.queries)
          .push_back(var);
    return !found.q->vars.contains(found.key->id()) &&
           !found.weight->vars.contains(found.channel->id());
  }

  /// Whether a schedule may run the parts at different times, and the operands anywhere.
  bool isSelfContained() const {
    const IdSet operands = found.q->reads | found.k->reads | found.v->reads |
                           (found.score->reads - IdSet{found.product});
    const IdSet earlier = effectsOf(llvm::ArrayRef(nest.body).drop_back()).writes;
    return !operands.intersects(written) && !hasLoops(found.after) &&
           !effectsOf(found.after).reads.intersects(earlier) && !claimed.contains(found.result);
  }

  const Nest &nest;
  const Symbols &symbols;
  const IdSet written;
  std::map<ArrayId, Expr> values;
  IdSet claimed;
  Attention found;
  bool fits = true;
};

/// An index from which on `mask` is -inf; empty where there is none.
Expr firstHiddenKey(const Expr &mask, const Expr &key) {
  const Operands args = mask.operands();
  if (!mask.is(Opcode::Select) && !mask.is<Cond>())
    return {};
  const bool hidesIfTrue = numberOf(args[1]) == -HUGE_VAL;
  if (!hidesIfTrue && numberOf(args[2]) != -HUGE_VAL)
    return {};
  Expr end;
  for (const Expr &shows : conjuncts(hidesIfTrue ? negation(args[0]) : args[0])) {
    const auto *test = shows.as<NonNeg>();
    if (test && test->index->reads.empty() && strideOf(test->index, key) == -1)
      end = end ? minimum(end, test->index + key + 1) : test->index + key + 1;
  }
  return end;
}

} // namespace

std::optional<Attention> Attention::of(const Nest &nest, const Symbols &symbols) {
  return nest.body.size() < 3 ? std::nullopt : Evaluator(nest, symbols).evaluate();
}

Attention Attention::flattened(Symbols &symbols) const {
  Attention flat = *this;
  Substitution values;
  for (std::vector<Expr> *group : {&flat.batch, &flat.queries}) {
    const Expr joint = symbols.addVariable({0, extentOf(*group) - 1});
    values.merge(unflatten(*group, joint));
    *group = {joint};
  }
  Rewriter rewriter = substituting(values);
  flat.after = rewrite(after, rewriter);
  flat.finish = rewrite(finish, rewriter);
  for (Expr *expr : {&flat.q, &flat.k, &flat.v, &flat.score, &flat.mask, &flat.weight})
    *expr = *expr ? rewriter(*expr) : Expr();
  for (Statistic &statistic : flat.statistics)
    for (Expr *expr : {&statistic.start, &statistic.term})
      *expr = rewriter(*expr);
  return flat;
}

Expr Attention::scoreOf(const Expr &value) const {
  return Rewriter([&](const Expr &expr, Rewriter &) {
    return isLoadOf(expr, product) ? value : Expr();
  })(score);
}

Expr Attention::keyEnd() const {
  const Expr end = mask ? firstHiddenKey(mask, key) : Expr();
  return end ? maximum(minimum(end, extentOf(key)), 0) : extentOf(key);
}

Block Attention::plainly(Symbols &symbols) const {
  auto over = [&](const Expr &var, const Block &body) {
    return repeat(symbols, 0, extentOf(var),
                  [&](const Expr &own) { return substitute(body, {{var->id(), own}}); });
  };
  auto overKeys = [&](Block use) {
    Block body{Store{product, 0, f32(0)}};
    append(body, over(depth, {Store{product, 0, addF(symbols.load(product), mulF(q, k))}}));
    append(body, std::move(use));
    return over(key, body);
  };
  Block block;
  for (const auto &[array, op, start, term] : statistics) {
    block.emplace_back(Store{array, 0, start});
    append(block, overKeys({Store{array, 0, binary(op, symbols.load(array), term)}}));
  }
  const ArrayId sums = symbols.addTemporary(Scalar::F32, extentOf(channel), Memory::Private);
  const Expr sum = symbols.load(sums, channel);
  append(block, over(channel, {Store{sums, channel, f32(0)}}));
  Block accumulate{Store{result, 0, weight}};
  append(accumulate,
         over(channel, {Store{sums, channel, addF(sum, mulF(symbols.load(result), v))}}));
  append(block, overKeys(std::move(accumulate)));
  Block last{Store{result, 0, sum}};
  append(last, finish);
  append(block, over(channel, last));
  return block;
}

} // namespace lowtune::ir
