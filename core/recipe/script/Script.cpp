// A transform script as a recipe.
#include "core/import/ModuleText.h"
#include "core/import/Report.h"
#include "core/recipe/script/Options.h"
#include "core/recipe/script/ScriptFile.h"
#include "core/recipe/script/Trace.h"

#include "mlir/Dialect/SMT/IR/SMTTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"

#include <mutex>

namespace lowtune {
namespace {

using namespace mlir;

/// Upstream's interpreter has no solver, and fails on every constraint.
void replaceByConstants(Operation *constraint, ArrayRef<Formula> results,
                        const std::vector<Formulas::Number> &values) {
  OpBuilder builder(constraint);
  Operation &yield = constraint->getRegion(0).front().back();
  for (auto [result, yielded, formula] :
       llvm::zip_equal(constraint->getResults(), yield.getOperandTypes(), results)) {
    const Type type =
        typeHeldBy(result, builder.getIntegerType(isa<smt::BoolType>(yielded) ? 1 : 64));
    // In a legal config, only a region that is not taken can lack a value, or have one too large.
    const auto [least, greatest] = rangeOf(type);
    const std::int64_t value = std::clamp(values[formula].value_or(0), least, greatest);
    Operation *constant = builder.create(
        constraint->getLoc(), builder.getStringAttr("transform.param.constant"), {},
        result.getType(), builder.getNamedAttr("value", builder.getIntegerAttr(type, value)));
    result.replaceAllUsesWith(constant->getResult(0));
  }
  constraint->erase();
}

class Script : public Recipe {
public:
  explicit Script(const RecipeFile &file)
      : script(readScript(*context, file, *this)),
        canonical(textOf(*script, OpPrintingFlags().printGenericOpForm())),
        trace(traceScript(*script)) {
    for (const NamedAttribute setting : (*script)->getAttrDictionary())
      if (setting.getName().strref().starts_with("lowtune."))
        (*script)->removeAttr(setting.getName());
  }

  RecipeKind kind() const override { return RecipeKind::Script; }
  std::string canonicalText() const override { return canonical; }

  Space space(const Situation & /*situation*/) const override {
    return withFirstLegalDefault(trace.space.knobs, [space = trace.space](const Config &config) {
      return space.whyIllegal(config);
    });
  }

  std::vector<Exclusion> exclusions(const Situation & /*situation*/) const override {
    return trace.space.exclusions();
  }

  std::string select(const Situation & /*situation*/, const Config &config) const override {
    const std::scoped_lock lock(contextInUse);
    IRMapping copies;
    const OwningOpRef<ModuleOp> selected = cast<ModuleOp>(script.get()->clone(copies));
    for (const auto &[op, knob] : trace.choices)
      copies.lookup(op)->setAttr(op->getNumRegions() == 0 ? "selected" : "selected_region_attr",
                                 trace.options[knob][config.choices[knob]]);
    const std::vector<Formulas::Number> values = trace.space.formulas.evaluate(config);
    for (const auto &[op, results] : trace.constraints)
      replaceByConstants(copies.lookup(op), results, values);
    return textOf(*selected, {});
  }

private:
  std::unique_ptr<MLIRContext> context = makeContext();
  mutable std::mutex contextInUse;
  OwningOpRef<ModuleOp> script;
  std::string canonical;
  Trace trace;
};

} // namespace

std::unique_ptr<Recipe> parseScript(const RecipeFile &file) {
  return std::make_unique<Script>(file);
}

} // namespace lowtune
