#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/metrics/answers.h"
#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/present/gate_output.h"
#include "core/present/table.h"
#include "core/workbench/evaluation/verdicts.h"

namespace tailscope::cli {
namespace {

struct GateArguments {
    GateRequest request;
    std::filesystem::path junit;
    std::filesystem::path markdown;
    bool unmasked = false;
};

Json gateJson(const GateResult& result) {
    Json json{{"passed", result.failures() == 0},
              {"failures", result.failures()},
              {"summary", verdictOf(result)},
              {"notes", result.notes},
              {"leakage", toJson(result.leakage)}};
    for (const GateCheck& check : result.checks) {
        Json entry{{"scope", nameOf(check.scope)},
                   {"name", check.name},
                   {"passed", check.failure.empty()},
                   {"judged", !check.isUnjudged()},
                   {"failure", nullIfEmpty(check.failure)},
                   {"min", orNull(check.limit.min)},
                   {"max_drop", orNull(check.limit.maxDrop)},
                   {"detectable_drop", orNull(check.difference.detectableDrop)},
                   {"n", check.n}};
        addEstimate(entry, "score", check.score);
        entry["change"] = result.comparison ? toJson(check.difference) : Json();
        json["checks"].push_back(std::move(entry));
    }
    return json;
}

std::string gateText(const GateResult& result) {
    Table table{{result.metric, "n>", "baseline>", "now>", "change, points>", "result"}};
    std::string reasons;
    for (const GateCheck& check : result.checks) {
        const bool fails = !check.failure.empty();
        if (fails) reasons += fmt::format("{}: {}\n", check.title(), check.failure);
        if (!fails && check.scope == GateScope::Label) continue;
        table.add({check.title(), withCommas(check.n),
                   check.difference.a ? percent(check.difference.a->value) : "n/a",
                   percent(check.score.value), describeChange(check.difference.delta),
                   fails ? "FAILS" : (check.isUnjudged() ? "too few to judge" : "passes")});
    }
    for (const std::string& note : result.notes) reasons += note + '\n';
    return fmt::format("{}\n\n{}{}{}", verdictOf(result), table.render(),
                       reasons.empty() ? "" : "\n", reasons);
}

void gate(Console& console, const GateArguments& arguments) {
    const GateRequest& request = arguments.request;
    for (const auto& output : {arguments.junit, arguments.markdown})
        console.checkOutput(output, {request.baseline, request.config, request.options.labelMap});
    Workspace workspace = console.workspace();
    const GateResult result = gateRun(workspace, request, console.task());
    if (!arguments.junit.empty()) writeFile(arguments.junit, toJunit(result));
    if (!arguments.markdown.empty())
        writeFile(arguments.markdown, toMarkdown(result, !arguments.unmasked));
    console.print(gateJson(result), [&result] { return gateText(result); });
    console.failed = result.failures() > 0;
}

void report(Console& console, const HtmlReportRequest& request) {
    console.checkOutput(request.output, {request.baseline, request.options.labelMap});
    Workspace workspace = console.workspace();
    const std::string subject = writeReport(workspace, request, console.task());
    const std::string output = request.output.string();
    console.print({{"of", subject}, {"output", output}},
                  [&] { return fmt::format("Wrote the report on {} to {}\n", subject, output); });
}

}  // namespace

void addGateCommands(CLI::App& program, Console& console) {
    constexpr auto baseline = "A run, or a file of predictions such as `predictions` writes";
    constexpr auto unmasked = "Show e-mail addresses and long numbers";
    auto [app, arguments] = addCommand(program, console, "gate",
                                       "Pass or fail a run against a baseline and limits", gate);
    GateRequest& request = arguments.request;
    addRunArgument(app, request.run)->required();
    app.add_option("--baseline", request.baseline, baseline);
    addParsedOption(app, "--max-drop", request.maxDrop, std::bind_front(parseDrop, "--max-drop"),
                    "The overall drop allowed, such as 0.01. Default: any significant drop fails");
    app.add_option("--config", request.config, "A YAML file of limits by segment, slice and label");
    addReadOptions(app, request.options);
    app.add_option("--junit", arguments.junit, "Write JUnit XML here");
    app.add_option("--markdown", arguments.markdown, "Write a summary for a pull request here");
    app.add_flag("--no-mask", arguments.unmasked, unmasked);
    addForceFlag(app, console);

    auto [page, wanted] =
        addCommand(program, console, "report", "Write a self-contained HTML report", report);
    CLI::Option* run =
        addRunArgument(page, wanted.run)->description("A run's id. Default: the newest run");
    page.add_option("--output", wanted.output, "The HTML file")->required();
    addParsedOption(page, "--dataset", wanted.dataset, DatasetRef::parse,
                    "Report on this data set's newest run")
        ->excludes(run);
    page.add_option("--baseline", wanted.baseline, baseline);
    addReadOptions(page, wanted.options);
    addForceFlag(page, console);
    page.add_flag_callback("--no-mask", [&wanted] { wanted.masks = false; }, unmasked);
}

}  // namespace tailscope::cli
