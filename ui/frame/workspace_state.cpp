#include "ui/frame/workspace_state.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/data/language.h"
#include "core/data/vectors.h"
#include "core/workbench/runs/titles.h"
#include "ui/frame/memory.h"

namespace tailscope::ui {

WorkspaceState::WorkspaceState(const std::filesystem::path& path) {
    current_.path = std::filesystem::absolute(path).lexically_normal();
    connect(&requests_, &Requests::failed, this, [this](const QString& message) {
        wanted_ = current_;
        Q_EMIT failed(message);
        Q_EMIT loadingChanged();
        Q_EMIT changed();
    });
    open(path);
}

void WorkspaceState::open(const std::filesystem::path& path) {
    const std::filesystem::path whole = std::filesystem::absolute(path).lexically_normal();
    const auto [dataset, runId] = lastSelection(whole);
    justOpened_ = true;
    load({whole, dataset, runId});
}

void WorkspaceState::select(const DatasetRef& dataset, const std::string& runId) {
    load({current_.path, dataset, runId.empty() ? current_.runId : runId});
}

void WorkspaceState::reload() {
    load(wanted_);
}

void WorkspaceState::setSymbol(std::optional<Symbol> symbol) {
    if (symbol == symbol_) return;
    symbol_ = std::move(symbol);
    Q_EMIT symbolChanged();
}

const Run* WorkspaceState::run() const {
    const auto found = std::ranges::find(runs(), current_.runId, &Run::id);
    return found == runs().end() ? nullptr : &*found;
}

WorkspaceState::Snapshot WorkspaceState::read(const Selection& wanted, const Snapshot& before) {
    Workspace workspace(wanted.path);
    Snapshot next;
    next.path = wanted.path;
    next.versions = workspace.versions();
    std::vector<Run> runs = workspace.runs();
    next.whatIfs = std::erase_if(runs, [](const Run& run) { return !run.symbol.empty(); });
    giveContrastingTitles(runs);
    next.runs = std::make_shared<const std::vector<Run>>(std::move(runs));
    if (next.versions.empty()) return next;
    std::set<std::string_view> names;
    for (const DatasetVersion& version : next.versions | std::views::reverse) {
        if (!names.insert(version.ref.name).second) continue;
        (isLog({.traits = workspace.traits(version.ref)}) ? next.logs : next.labelled)
            .push_back(version.ref);
    }

    const bool known = std::ranges::find(next.versions, wanted.dataset, &DatasetVersion::ref) !=
                       next.versions.end();
    next.dataset = known ? wanted.dataset : next.versions.back().ref;
    next.slices = workspace.slices(next.dataset.name);
    // Compare hashes too: a data set may have been deleted and recreated under the same name.
    const std::string& hash =
        std::ranges::find(next.versions, next.dataset, &DatasetVersion::ref)->hash;
    if (next.path == before.path && next.dataset == before.dataset && before.data &&
        before.data->dataset->hash == hash) {
        next.data = before.data;
    } else {
        const DatasetPtr dataset = workspace.dataset(next.dataset);
        next.data = std::make_shared<const LoadedDataset>(
            dataset, profileOf(*dataset), dataset->hasSlots(), dataset->hasSegments(),
            dataset->hasPrograms(), looksEnglish(*dataset), hasVectors(*dataset));
    }
    for (const Run& run : *next.runs) {
        if (run.dataset != next.dataset) continue;
        next.runId = run.id;
        if (run.id == wanted.runId) break;
    }
    return next;
}

void WorkspaceState::load(Selection wanted) {
    wanted_ = std::move(wanted);
    requests_.ask([wanted = wanted_,
                   before = current_](const Task& /*task*/) { return read(wanted, before); },
                  [this](const Snapshot& next) {
                      const bool same =
                          !std::exchange(justOpened_, false) && next.data &&
                          static_cast<const Selection&>(next) == current_ &&
                          next.versions == current_.versions && next.slices == current_.slices &&
                          std::ranges::equal(
                              *next.runs, runs(), [](const Run& one, const Run& other) {
                                  return one.id == other.id && one.created == other.created &&
                                         one.weights == other.weights && one.title == other.title &&
                                         one.remark == other.remark;
                              });
                      const bool newWhatIfs = next.whatIfs != current_.whatIfs;
                      if (next.path != current_.path || next.dataset.name != current_.dataset.name)
                          symbol_.reset();
                      current_ = next;
                      wanted_ = current_;
                      Q_EMIT loadingChanged();
                      if (same && newWhatIfs) Q_EMIT whatIfsChanged();
                      if (same) return;
                      if (current_.data)
                          rememberSelection(current_.path, current_.dataset, current_.runId);
                      Q_EMIT changed();
                  });
    Q_EMIT loadingChanged();
}

}  // namespace tailscope::ui
