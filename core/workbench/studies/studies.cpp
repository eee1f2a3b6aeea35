#include "core/workbench/studies/studies.h"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "core/base/failure.h"
#include "core/hub/catalog.h"
#include "core/hub/models.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/train/estimate.h"
#include "core/workbench/datasets.h"
#include "core/workbench/dilution/growth_verdict.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

bool isPending(const StudyRun& run) {
    return !run.run && run.error.empty();
}

void fetchIfMissing(Workspace& workspace, const DatasetRef& dataset, const Task& task) {
    if (!workspace.findDataset(dataset.name) &&
        std::ranges::count(catalog(), dataset.name, &CatalogEntry::name) > 0) {
        fetchDataset(workspace, dataset.name, task);
    }
}

/// The workers of one study, and what they share.
class StudyWorkers {
public:
    StudyWorkers(const std::filesystem::path& workspace, StudyPlan& plan, const Task& task,
                 const std::function<void(const StudyRun&)>& onFinished)
        : workspace_(workspace), plan_(plan), task_(task), onFinished_(onFinished) {
        for (StudyRun& run : plan.runs) {
            if (isPending(run)) pending_.push_back(&run);
        }
        fractions_.resize(pending_.size());
    }

    void work() {
        for (std::size_t at = 0;
             !task_.stop.stop_requested() && (at = next_++) < pending_.size();) {
            StudyRun& run = *pending_[at];
            const Task own{
                task_.stop,
                [this, at](const Progress& progress) { report(at, progress.fraction.value_or(0)); },
                [this, &run](const std::string& warning) {
                    const std::scoped_lock lock(mutex_);
                    task_.warn(fmt::format("{}: {}", run.title, warning));
                }};
            try {
                Workspace workspace(workspace_);
                run.run =
                    trainResolved(workspace, run.spec,
                                  {.keepWeights = plan_.keepWeights, .loaded = plan_.dataset}, own);
            } catch (const Stopped&) {
                return;
            } catch (const std::exception& error) {
                run.error = describeFailure(error);
            }
            ++finished_;
            report(at, 1);
            const std::scoped_lock lock(mutex_);
            if (onFinished_) onFinished_(run);
        }
    }

private:
    void report(std::size_t at, double fraction) {
        const std::scoped_lock lock(mutex_);
        done_ += fraction - std::exchange(fractions_[at], fraction);
        if (!task_.onProgress) return;
        task_.onProgress({fmt::format("{} of {} runs done", finished_.load(), pending_.size()),
                          done_ / static_cast<double>(pending_.size())});
    }

    const std::filesystem::path& workspace_;
    const StudyPlan& plan_;
    const Task& task_;
    const std::function<void(const StudyRun&)>& onFinished_;
    std::vector<StudyRun*> pending_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> finished_ = 0;
    std::mutex mutex_;
    std::vector<double> fractions_;
    double done_ = 0;
};

}  // namespace

std::size_t StudyPlan::remaining() const {
    return std::ranges::count_if(runs, isPending);
}

std::vector<Run> StudyPlan::finishedRuns() const {
    std::vector<Run> finished;
    for (const StudyRun& each : runs) {
        if (each.run) finished.push_back(*each.run);
    }
    return finished;
}

void prepareData(Workspace& workspace, const Study& study, const Task& task) {
    if (study.enrichFrom.empty() || workspace.findDataset(study.dataset.name)) {
        fetchIfMissing(workspace, study.dataset, task);
        return;
    }
    const DatasetRef source = DatasetRef::parse(study.enrichFrom);
    fetchIfMissing(workspace, source, task);
    enrichDataset(workspace,
                  {.dataset = source,
                   .name = study.dataset.name,
                   .source = FrequencySource::Words,
                   .resample = true},
                  task);
}

void fetchEncoders(StudyPlan& plan, const Task& task,
                   const std::function<void(const StudyRun&)>& onFailed) {
    std::map<std::string, std::string> errors;
    for (StudyRun& run : plan.runs) {
        const std::string& encoder = run.spec.encoder;
        if (!isPending(run) || !isPretrained(encoder)) continue;
        const auto [error, isNew] = errors.try_emplace(encoder);
        try {
            if (isNew) {
                checkEncoder(encoder, "all", task);
                fetchModel(encoder, task);
            }
        } catch (const Stopped&) {
            throw;
        } catch (const Error& failure) {
            error->second = failure.what();
        }
        run.error = error->second;
        if (!run.error.empty() && onFailed) onFailed(run);
    }
}

StudyPlan planStudy(Workspace& workspace, const Study& study, const Task& task,
                    RunLocation location) {
    StudyPlan plan{study.name, workspace.dataset(study.dataset), study.keepWeights};
    plan.chosenByDev = study.chosenByDev;
    if (!plan.chosenByDev.empty() && plan.dataset->labelledRowsOf(Split::Dev).empty())
        throw InputError(fmt::format(
            "choose-by-dev needs dev rows, and {} has none. Import some with --split dev --append.",
            plan.dataset->ref.name));
    std::map<std::string, Run> stored;
    for (Run& run : workspace.runs()) stored[run.id] = std::move(run);
    const Hardware hardware =
        location == RunLocation::Here
            ? Hardware::local()
            : Hardware{study.slurm.hasGpus(), true,
                       "The device cuda needs a GPU. Add `gpus: 1` under `slurm`."};
    std::map<std::string, Triggers> suggested;
    std::set<std::string> planned;
    // A method is compared with the plain network, and not with another learner.
    const bool comparesNetworks = std::ranges::any_of(study.specs, [](const RunSpec& each) {
        return each.method != RunSpec().method || each.remedy.starts_with("dro");
    });
    for (RunSpec spec : study.specs) {
        if (comparesNetworks && spec.model.empty() && spec.tune.empty() &&
            spec.task() == TaskKind::Intents && !plan.dataset->hasPrograms())
            spec.tune = "all";
        task.throwIfStopped();
        spec.threads = 1;  // The cores are used by training runs in parallel.
        const bool wantsTriggers = spec.triggers.empty();
        if (wantsTriggers) spec.triggers = suggested[spec.symbol];
        StudyRun run{ResolvedSpec(spec)};
        try {
            run.spec = resolveSpec(workspace, plan.dataset, spec, hardware);
            if (wantsTriggers) suggested[spec.symbol] = run.spec.triggers;
            run.id = runIdOf(run.spec, *plan.dataset);
            if (!planned.insert(run.id).second) continue;
        } catch (const InputError& error) {
            run.error = error.what();
        }
        run.title = titleOf(run.spec);
        run.skipped =
            stored.contains(run.id) && !(study.keepWeights && stored[run.id].weights.empty());
        if (run.skipped) run.run = stored[run.id];
        plan.runs.push_back(std::move(run));
    }
    return plan;
}

double estimateSeconds(const StudyPlan& plan, int workers, const Task& task) {
    TimeEstimator estimator(*plan.dataset);
    std::map<std::string, double> bySettings;  // All seeds take the same time.
    double total = 0;
    double longest = 0;
    for (const StudyRun& run : plan.runs) {
        if (!isPending(run)) continue;
        task.throwIfStopped();
        ResolvedSpec spec = run.spec;
        spec.seed = 0;
        const auto [entry, isNew] = bySettings.try_emplace(runIdOf(spec, *plan.dataset));
        try {
            if (isNew) entry->second = estimator.secondsOf(spec, task);
        } catch (const InputError&) {
            continue;  // It will fail at once, and be reported then.
        }
        total += entry->second;
        longest = std::max(longest, entry->second);
    }
    return std::max(longest, total / workers);
}

StudyPlan runStudy(const std::filesystem::path& workspace, StudyPlan plan, const Task& task,
                   const std::function<void(const StudyRun&)>& onFinished, int workers) {
    // Before the workers start, so that each model is fetched once, and its progress is seen.
    fetchEncoders(plan, task, onFinished);
    StudyWorkers pool(workspace, plan, task, onFinished);
    std::vector<std::jthread> threads(
        std::min<std::size_t>(std::max(workers, 1), plan.remaining()));
    for (std::jthread& thread : threads) thread = std::jthread([&pool] { pool.work(); });
    threads.clear();
    if (plan.remaining() > 0) throw Stopped();
    return plan;
}

std::vector<StudyGroup> summariseStudy(Workspace& workspace, const StudyPlan& plan,
                                       const Task& task) {
    const std::vector<SeedGroup> seeds = groupBySeed(plan.finishedRuns());
    std::vector<StudyGroup> groups;
    for (const SeedGroup& each : seeds) {
        task.advance("Scoring the runs",
                     static_cast<double>(groups.size()) / static_cast<double>(seeds.size()));
        StudyGroup& group = groups.emplace_back(
            each, std::ranges::find(plan.runs, each.first().id, &StudyRun::id)->spec);
        group.load(workspace, Split::Test, plan.dataset);
        group.scores = scoreSegments(group.evaluations);
        if (!group.spec.symbol.empty()) {
            group.symbol =
                scoreSymbol(group.evaluations, findSymbol(*plan.dataset, group.spec.symbol),
                            group.spec.triggers);
        }
        group.evaluations.clear();  // A study may have thousands of runs.
    }
    return groups;
}

Table growthTable(const std::vector<StudyGroup>& groups) {
    Table table{{"what-if", "seeds>", "recall>", "precision>", "competing>", "n>", "overall>"}};
    for (const StudyGroup& group : groups) {
        if (const auto& scores = group.symbol) {
            table.add({group.title(), std::to_string(group.runs.size()),
                       describe(scores->symbol.recall), describe(scores->symbol.precision),
                       describe(scores->competing), withCommas(scores->competingN),
                       describe(scores->overall)});
        }
    }
    return table;
}

std::vector<std::string> judgeStudy(Workspace& workspace, const StudyPlan& plan, const Task& task) {
    std::vector<ResolvedSpec> judged;
    std::vector<std::string> verdicts;
    for (const StudyRun& run : plan.runs) {
        ResolvedSpec like = run.spec;
        like.seed = RunSpec().seed;
        like.remedy = RunSpec().remedy;
        like.size.reset();
        if (like.baseSize == defaultBaseSize(like.task())) like.baseSize.reset();
        if (!run.run || like.symbol.empty() || std::ranges::count(judged, like) > 0) continue;
        judged.push_back(like);
        const std::string model =
            like.task() == TaskKind::Intents ? shortNameOf(like.encoder + like.model) : like.parser;
        for (const std::string& sentence :
             judgeGrowth(findSymbol(*plan.dataset, like.symbol),
                         curvesAround(workspace, plan.dataset, like, task)))
            verdicts.push_back(fmt::format("{}, {}. {}", like.symbol, model, sentence));
    }
    return verdicts;
}

}  // namespace tailscope
