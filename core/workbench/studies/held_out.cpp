#include "core/workbench/studies/held_out.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/ranges.h"
#include "core/learn/spec/settings.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/seed_groups.h"

namespace tailscope {

HeldOutScores scoreHeldOut(Workspace& workspace, std::vector<Run> runs,
                           const std::vector<std::string>& chosen) {
    std::erase_if(runs, [](const Run& run) { return run.holdOut.empty(); });
    HeldOutScores all;
    const auto scoreIn = [&all](const std::string& name, const std::string& domain) -> double& {
        auto row = std::ranges::find(all.rows, name, &HeldOutScores::Row::name);
        if (row == all.rows.end()) row = all.rows.insert(row, {name});
        return row->scores[domain];
    };
    for (const SeedGroup& group : groupBySeed(runs)) {
        const std::string& domain = all.domains.emplace_back(group.first().holdOut);
        Json settings = readJson(group.first().spec);
        settings.erase("hold-out");
        for (const std::string& setting : chosen) settings.erase(setting);
        std::string name = titleOf(specFromJson(settings));
        name.erase(name.rfind(", seed "));
        const auto seeds = static_cast<double>(group.runs.size());
        double mean = 0;
        std::optional<double> random;
        for (const Run& run : group.runs) {
            const Scores& scores = run.scores.at(Split::Test).at(Segment::None);
            mean += scores.semanticAccuracy.value_or(Estimate()).value / seeds;
            if (const auto masks = workspace.analysis(run.id).masks)
                random = random.value_or(0) +
                         masks->randomSemanticAccuracy.at(Segment::None).mean / seeds;
        }
        scoreIn(name, domain) = mean;
        if (random) scoreIn(name + ", random masks", domain) = *random;
    }
    sortUnique(all.domains);
    return all;
}

std::optional<double> HeldOutScores::meanOf(const Row& row) const {
    if (row.scores.size() < domains.size()) return std::nullopt;
    double sum = 0;
    for (const auto& [domain, score] : row.scores) sum += score;
    return sum / static_cast<double>(domains.size());
}

Table HeldOutScores::table() const {
    const auto cell = [](std::optional<double> score) {
        return score ? fmt::format("{:.1f}", 100 * *score) : "n/a";
    };
    Table table{.columns = {"method"},
                .title = "Accuracy on each held-out domain, in percent",
                .note = "Each figure is the mean of the seeds."};
    for (const std::string& domain : domains) table.columns.push_back(domain + '>');
    table.columns.emplace_back("mean>");
    for (const Row& row : rows) {
        Table::Row cells{row.name};
        for (const std::string& domain : domains)
            cells.emplace_back(cell(
                row.scores.contains(domain) ? std::optional(row.scores.at(domain)) : std::nullopt));
        cells.emplace_back(cell(meanOf(row)));
        table.add(std::move(cells));
    }
    return table;
}

}  // namespace tailscope
