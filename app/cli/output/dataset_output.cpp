#include <fmt/format.h>

#include "app/cli/output/output.h"
#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/coverage.h"
#include "core/data/health.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

struct Report {
    const Dataset& dataset;
    Profile profile;
    std::vector<HealthIssue> health;
    std::vector<DatasetVersion> versions;
};

Json tallyJson(const Report& report, const Tally& tally) {
    const MissingLabels missing = missingLabels(report.dataset, report.profile, tally);
    return {{"examples", tally.examples},         {"distinct", tally.distinct},
            {"rows", tally.rows.size()},          {"repetition", orNull(repetitionOf(tally))},
            {"missing_intents", missing.intents}, {"missing_slot_types", missing.slotTypes}};
}

Json reportJson(const Report& report) {
    const Dataset& dataset = report.dataset;
    Json json{{"name", dataset.ref.name},
              {"version", dataset.ref.version},
              {"hash", dataset.hash},
              {"description", dataset.traits.description},
              {"frequencies", dataset.traits.frequencies},
              {"out_of_scope", nullIfEmpty(dataset.traits.outOfScope)},
              {"is_log", isLog(dataset)},
              {"intents", report.profile.intents.size()},
              {"slot_types", report.profile.slotTypes.size()},
              {"functions", report.profile.functions.size()},
              {"splits", Json::object()},
              {"health", Json::array()}};
    for (const auto& [split, counts] : report.profile.splits) {
        Json& entry = json["splits"][nameOf(split)] = tallyJson(report, counts.total);
        entry["segments"] = Json::object();
        for (const auto& [segment, tally] : counts.segments) {
            entry["segments"][nameOf(segment)] = tallyJson(report, tally);
        }
    }
    for (const HealthIssue& finding : report.health) {
        json["health"].push_back({{"kind", finding.kind},
                                  {"count", finding.count},
                                  {"labels", finding.labels},
                                  {"message", finding.message}});
    }
    for (const DatasetVersion& version : report.versions) {
        json["versions"].push_back({{"version", version.ref.version},
                                    {"created", version.created},
                                    {"note", version.note},
                                    {"rows", version.rows}});
    }
    return json;
}

std::string countOf(const std::vector<std::string>& missing, const std::vector<std::string>& all) {
    return all.empty() ? "n/a" : withCommas(std::ssize(missing));
}

std::string reportText(const Report& report) {
    const Dataset& dataset = report.dataset;
    std::string text = fmt::format("{}: {}\n", dataset.ref.toString(), labelCounts(report.profile));
    if (!dataset.traits.description.empty()) text += dataset.traits.description + '\n';

    Table counts(
        {"split", "examples>", "distinct>", "repetition>", "missing intents>", "missing slots>"});
    for (const auto& [split, ofSplit] : report.profile.splits) {
        const auto add = [&](std::string name, const Tally& tally) {
            const std::optional<double> repetition = repetitionOf(tally);
            const MissingLabels missing = missingLabels(dataset, report.profile, tally);
            counts.add({std::move(name), withCommas(tally.examples), withCommas(tally.distinct),
                        repetition ? fmt::format("{:.2f}", *repetition) : "n/a",
                        countOf(missing.intents, report.profile.intents),
                        countOf(missing.slotTypes, report.profile.slotTypes)});
        };
        add(std::string(nameOf(split)), ofSplit.total);
        for (const auto& [segment, tally] : ofSplit.segments)
            add(fmt::format("  {}", nameOf(segment)), tally);
    }
    text += '\n' + counts.render() + '\n';
    text += dataset.hasSegments() ? fmt::format("Segments: {}\n", dataset.traits.frequencies)
                                  : "There is no head, body and tail yet; `enrich` makes them.\n";

    if (isLog(dataset)) {
        text += fmt::format(
            "To label a sample: `review export {} --run RUN --output FILE`, then `review apply` "
            "and `review test-set`.\n",
            dataset.ref.name);
    }
    if (report.health.empty()) text += "Health: nothing found.\n";
    for (const HealthIssue& finding : report.health) {
        text += fmt::format("{}: {}\n", finding.title, finding.message);
    }
    if (report.versions.size() > 1) {
        Table versions{{"version", "rows>", "made", "how"}};
        for (const DatasetVersion& version : report.versions) {
            versions.add(
                {version.ref.toString(), withCommas(version.rows), version.created, version.note});
        }
        text += '\n' + versions.render();
    }
    return text;
}

}  // namespace

Json toJson(const std::vector<Turn>& context) {
    return transformed(context, [](const Turn& turn) {
        return Json{{"speaker", turn.speaker}, {"text", turn.text}};
    });
}

void printDataset(Console& console, Workspace& workspace, const Dataset& dataset,
                  const Section& more) {
    Report report{dataset, profileOf(dataset), checkHealth(dataset), workspace.versions()};
    std::erase_if(report.versions, [&dataset](const DatasetVersion& each) {
        return each.ref.name != dataset.ref.name;
    });
    Json json = reportJson(report);
    json.update(more.json);
    console.print(json, [&] { return reportText(report) + more.text; });
}

}  // namespace tailscope::cli
