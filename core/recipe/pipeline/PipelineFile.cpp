#include "core/recipe/pipeline/PipelineFile.h"

#include "core/Suggest.h"
#include "core/recipe/pipeline/PassList.h"
#include "core/toml/Toml.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowtune {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

class Reader {
public:
  Reader(const toml::table &document, const Words &factNames)
      : top(document, ""), factNames(factNames) {}

  PipelineFile read(const std::string &path) && {
    if (top["inputs"] || top["input"])
      throw InputError(path + ": is an experiment file, not a recipe; give it with --config");
    top.allowKeys(keys, {});
    const auto knobs = top["knobs"] ? top["knobs"]->entries() : Entries();
    for (const auto &[name, values] : knobs)
      readKnob(name, values);
    if (!top["pipeline"])
      throw InputError(path +
                       ": has no pipeline; start it with pipeline = \"builtin.module(...)\"");
    for (const TomlValue &step : itemsOf("pipeline"))
      readStep(step);
    for (auto [k, knob] : llvm::enumerate(knobs))
      if (!named.contains(static_cast<int>(k)))
        knob.second.refuse(concat("the pipeline does not use the knob '", knob.first,
                                  "'; write it there as ${", knob.first, "}, or remove it"));
    for (const TomlValue &rule : itemsOf("constraints"))
      readRule(rule);
    readTools();
    if (const auto value = top["timeout"])
      file.compileSeconds = value->whole(1, mostCompileSeconds);
    return std::move(file);
  }

private:
  using Entries = std::vector<std::pair<std::string, TomlValue>>;

  std::vector<TomlValue> itemsOf(const char *key) const {
    return top[key] ? top[key]->items() : std::vector<TomlValue>();
  }

  static PipelineFile::Option optionOf(const TomlValue &value) {
    if (value.isFlag())
      return {value.flag() ? "yes" : "no", std::int64_t{value.flag()}, value.word()};
    if (value.isTable())
      value.refuse(value.key() + " takes a list of values, as in [4, 8, 16]");
    const std::string text =
        value.isList()
            ? llvm::join(llvm::map_range(value.items(), std::mem_fn(&TomlValue::word)), ",")
            : value.word();
    if (std::int64_t number = 0; !StringRef(text).getAsInteger(10, number))
      return {number, number, text};
    return {valueNameFor(text), text, text};
  }

  void readKnob(const std::string &name, const TomlValue &values) {
    constexpr std::size_t mostKnobs = 64, mostValues = 4096;
    if (llvm::is_contained(keys, name))
      values.refuse(name + " belongs above [knobs]");
    if (name.empty() || llvm::isDigit(name.front()) ||
        !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
      values.refuse(concat("a knob's name has letters, digits and _, and '", name, "' does not"));
    if (llvm::is_contained(targetVariables, name))
      values.refuse(concat("'", name, "' is lowtune's own variable; give the knob another name"));
    if (file.knobs.size() == mostKnobs || values.items().size() > mostValues)
      values.refuse(
          concat("a pipeline has at most ", mostKnobs, " knobs of ", mostValues, " values"));
    PipelineFile::Knob &knob = file.knobs.emplace_back(name);
    for (const TomlValue &value : values.items()) {
      PipelineFile::Option option = optionOf(value);
      const auto twin = std::ranges::find(knob.options, option.name, &PipelineFile::Option::name);
      if (twin == knob.options.end())
        knob.options.push_back(std::move(option));
      else if (twin->text != option.text)
        value.refuse(concat("'", twin->text, "' and '", option.text, "' would both be called ",
                            toString(option.name), " in a config; use steps with `when`"));
    }
    file.canonicalText += "knob " + name;
    for (const PipelineFile::Option &option : knob.options)
      file.canonicalText += concat(" ", option.text.size(), ":", option.text);
    file.canonicalText += "\n";
  }

  /// A knob hides a fact of its name, so that a new fact breaks no recipe.
  int resolve(const std::string &name) {
    Words names;
    llvm::append_range(names, llvm::map_range(file.knobs, std::mem_fn(&PipelineFile::Knob::name)));
    llvm::append_range(names, targetVariables);
    if (!llvm::is_contained(names, name) && !llvm::is_contained(file.facts, name)) {
      if (!llvm::is_contained(factNames, name)) {
        llvm::append_range(names, factNames);
        throw ExpressionError(
            concat("there is no knob or fact '", name, "'; ", suggest(name, names, "names")));
      }
      file.facts.push_back(name);
    }
    llvm::append_range(names, file.facts);
    return *named.insert(static_cast<int>(llvm::find(names, name) - names.begin())).first;
  }

  void checkWords(const Expression &expression) const {
    for (const auto &[variable, word] : expression.comparedWords()) {
      if (variable >= std::ssize(file.knobs))
        throw ExpressionError(concat("only a knob can be the word '", word, "'"));
      const PipelineFile::Knob &knob = file.knobs[variable];
      if (std::ranges::count(knob.options, KnobValue(word), &PipelineFile::Option::operand) > 0)
        continue;
      const auto texts = llvm::map_range(knob.options, std::mem_fn(&PipelineFile::Option::text));
      throw ExpressionError(concat(knob.name, " is never the word '", word, "'; its values are ",
                                   llvm::join(texts, ", ")));
    }
  }

  Expression expressionOf(StringRef text, const TomlValue &place) {
    try {
      Expression expression = Expression::parse(text, std::bind_front(&Reader::resolve, this));
      checkWords(expression);
      return expression;
    } catch (const ExpressionError &error) {
      place.refuse(concat("in '", text.take_front(200).str(), "': ", error.what()));
    }
  }

  static std::string withoutSpaces(std::string text) {
    std::erase_if(text, llvm::isSpace);
    return text;
  }

  /// Drops comments from # or // to the end of the line, and a backslash that ends one. What stands
  /// in braces is a pass's options, and stays.
  static std::string withoutComments(StringRef text) {
    std::string kept;
    int depth = 0;
    while (!text.empty()) {
      if (depth == 0 && (text.starts_with("#") || text.starts_with("//"))) {
        text = text.drop_until([](char c) { return c == '\n'; });
      } else if (!text.consume_front("\\\n")) {
        depth += (text.front() == '{') - (text.front() == '}');
        kept += text.front();
        text = text.drop_front();
      }
    }
    return kept;
  }

  void readStep(const TomlValue &value) {
    PipelineFile::Step step{.origin = value.origin()};
    if (value.isTable()) {
      value.allowKeys({"when", "passes"}, {});
      if (!value["passes"])
        value.refuse("this step has no passes; write { when = \"...\", passes = \"...\" }");
      if (const auto when = value["when"]) {
        step.when = expressionOf(when->word(), *when);
        file.canonicalText += "when " + withoutSpaces(when->word()) + "\n";
      }
    }
    const TomlValue passes = value.isTable() ? *value["passes"] : value;
    const std::string text = withoutComments(passes.text());
    if (StringRef(text).ltrim().starts_with("-"))
      passes.refuse("write the passes as --pass-pipeline takes them, not as flags; "
                    "`mlir-opt FILE FLAGS --dump-pass-pipeline` prints them so");
    StringRef rest = text;
    while (rest.contains("${")) {
      const auto [before, after] = rest.split("${");
      if (!after.contains('}'))
        passes.refuse("a ${ has no }");
      step.texts.push_back(before.str());
      step.holes.push_back(expressionOf(after.split('}').first, passes));
      rest = after.split('}').second;
    }
    step.texts.push_back(rest.str());
    file.steps.push_back(std::move(step));
    file.canonicalText += joinPasses({text}) + "\n";
  }

  void readRule(const TomlValue &value) {
    if (value.isTable()) {
      value.allowKeys({"rule", "why"}, {});
      if (!value["rule"])
        value.refuse("this constraint has no rule; write { rule = \"...\", why = \"...\" }");
    }
    const TomlValue rule = value.isTable() ? *value["rule"] : value;
    file.rules.push_back({.origin = value.origin(),
                          .text = rule.text(),
                          .why = value.isTable() && value["why"] ? value["why"]->text() : "",
                          .test = expressionOf(rule.text(), rule)});
    file.canonicalText += "rule " + withoutSpaces(rule.text()) + "\n";
  }

  void readTools() {
    RecipeTools &tools = file.tools;
    if (const auto value = top["opt"])
      tools.opt = value->text();
    for (const TomlValue &path : itemsOf("pass_plugins"))
      tools.passPlugins.push_back(path.text());
    for (const TomlValue &path : itemsOf("dialect_plugins"))
      tools.dialectPlugins.push_back(path.text());
    if (const auto value = top["reference"])
      tools.reference = value->text();
  }

  const Words keys{"pipeline",     "knobs",           "constraints", "opt",
                   "pass_plugins", "dialect_plugins", "reference",   "timeout"};
  const TomlValue top;
  const Words &factNames;
  PipelineFile file;
  std::set<int> named; ///< The variables of the expressions so far.
};

} // namespace

PipelineFile readPipelineFile(const RecipeFile &file, const Words &factNames) {
  return Reader(parseToml(file.text, file.path), factNames).read(file.path);
}

} // namespace lowtune
