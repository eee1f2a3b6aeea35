#include "core/workbench/studies/dev_choice.h"

#include <map>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/learn/spec/settings.h"

namespace tailscope {

DevChoice chooseByDev(const StudyPlan& plan) {
    if (plan.chosenByDev.empty()) return {.kept = plan.finishedRuns()};
    DevChoice choice;
    std::map<std::string, std::size_t> bestOfRivals;
    for (const SeedGroup& group : groupBySeed(plan.finishedRuns())) {
        DevChoice::Candidate candidate{group};
        for (const Run& run : group.runs) {
            if (!run.scores.contains(Split::Dev)) continue;
            const auto& score = run.scores.at(Split::Dev).at(Segment::None).semanticAccuracy;
            candidate.devScore +=
                score.value_or(Estimate()).value / static_cast<double>(group.runs.size());
        }
        Json shared = readJson(group.first().spec);
        shared.erase("seed");
        for (const std::string& name : plan.chosenByDev) shared.erase(name);
        // A setting that one method or encoder lacks does not set its runs apart.
        for (const Setting& setting : settingTable()) {
            const Json value = shared.value(setting.name, Json());
            if (value.is_null() || value == setting.value.get({}) || setting.name == "device")
                shared.erase(setting.name);
        }
        std::size_t& best =
            bestOfRivals.try_emplace(shared.dump(), choice.candidates.size()).first->second;
        choice.candidates.push_back(std::move(candidate));
        if (choice.candidates.back().devScore > choice.candidates[best].devScore)
            best = choice.candidates.size() - 1;
    }
    for (const auto& [shared, best] : bestOfRivals) choice.candidates[best].isChosen = true;
    for (const DevChoice::Candidate& each : choice.candidates) {
        if (each.isChosen)
            choice.kept.insert(choice.kept.end(), each.runs.begin(), each.runs.end());
    }
    return choice;
}

Table DevChoice::table() const {
    Table table{.columns = {"settings", "seeds>", "dev>", ""},
                .title = "Settings, chosen by their dev score"};
    for (const Candidate& each : candidates)
        table.add({each.title(), std::to_string(each.runs.size()), percent(each.devScore),
                   each.isChosen ? "chosen" : ""});
    return table;
}

}  // namespace tailscope
