#include "core/workbench/evaluation/run_findings.h"

#include <deque>
#include <fmt/format.h>
#include <mutex>

#include "core/analysis/findings/tails.h"
#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/domains.h"
#include "core/learn/neighbours/embedding_index.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/text/escape.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/encoders.h"

namespace tailscope {
namespace {

/// With cross-validation, these are the training rows.
Split splitOfRows(const Evaluation& run) {
    return run.outcomes.empty() ? Split::Test : run.gold(run.outcomes.front()).split;
}

/// An encoder that was only at hand gives way to n-grams if it cannot be read.
std::unique_ptr<TextIndex> indexFor(const Evaluation& run, std::string& encoder, bool isNamed,
                                    const Task& task) {
    try {
        if (isPretrained(encoder))
            return makeEmbeddingIndex(*run.dataset, splitOfRows(run), encoder, task);
    } catch (const InputError& error) {
        if (isNamed) throw;
        task.warn(fmt::format("{} Texts are compared by their n-grams instead.", error.what()));
        encoder = tinyEncoder;
    }
    return makeGramIndex(*run.dataset, task);
}

/// The tails of the last few data sets, since every page and every comparison asks for them.
class TailCache {
public:
    std::vector<Slice> get(const Evaluation& run, const std::string& encoder,
                           const std::function<std::vector<Slice>()>& cut) {
        constexpr std::size_t mostKept = 4;
        const std::string key =
            fmt::format("{} {} {}", run.dataset->hash, nameOf(splitOfRows(run)), encoder);
        std::unique_lock lock(mutex_);
        if (const auto found = std::ranges::find(entries_, key, &Entry::first);
            found != entries_.end())
            return found->second;
        lock.unlock();
        std::vector<Slice> tails = cut();
        lock.lock();
        if (entries_.size() == mostKept) entries_.pop_back();
        entries_.emplace_front(key, tails);
        return tails;
    }

private:
    using Entry = std::pair<std::string, std::vector<Slice>>;
    std::mutex mutex_;
    std::deque<Entry> entries_;
};

Findings findIn(Workspace& workspace, const Run& run, const FindingsRequest& request,
                std::string& encoder, const Task& task) {
    const EvaluationPtr evaluation =
        loadEvaluation(workspace, run, run.mainSplit(), request.loaded);
    if (encoder.empty()) encoder = encoderAtHand(workspace, *evaluation->dataset);
    const auto index = indexFor(*evaluation, encoder, !request.encoder.empty(), task.part(0, 0.7));
    return findFaults(
        {evaluation, *index, cutTails(*evaluation->dataset, splitOfRows(*evaluation), *index, task),
         !run.isImported() && run.symbol.empty()},
        task.part(0.7, 1));
}

/// A model is known by its title, which an imported one has too.
std::optional<Run> forerunnerOf(Workspace& workspace, const Run& run) {
    std::optional<Run> found;
    for (Run& other : workspace.runs()) {
        const bool isEarlier =
            other.dataset.name == run.dataset.name && other.dataset.version < run.dataset.version;
        if (isEarlier && other.title == run.title && other.mainSplit() == run.mainSplit() &&
            other.sharesTestRowsWith(run) &&
            (!found || other.dataset.version >= found->dataset.version))
            found = std::move(other);
    }
    return found;
}

}  // namespace

std::vector<Slice> tailsOf(Workspace& workspace, const Evaluation& run, const Task& task) {
    static TailCache cache;
    std::string encoder = encoderAtHand(workspace, *run.dataset);
    return cache.get(run, encoder, [&] {
        return cutTails(*run.dataset, splitOfRows(run), *indexFor(run, encoder, false, task), task);
    });
}

std::vector<Slice> domainsOf(const Run& run, const Evaluation& evaluation) {
    return domainSlices(*evaluation.dataset, transformed(evaluation.outcomes, &Outcome::row),
                        run.domains);
}

std::vector<Slice> tailsAndSlicesOf(Workspace& workspace, const Run& run,
                                    const Evaluation& evaluation, const Task& task) {
    std::vector<Slice> all = domainsOf(run, evaluation);
    std::ranges::move(tailsOf(workspace, evaluation, task), std::back_inserter(all));
    std::ranges::move(workspace.slices(run.dataset.name), std::back_inserter(all));
    return all;
}

std::string describeScoredRows(const Run& run) {
    if (!run.holdOut.empty()) return "the held-out domain " + run.holdOut;
    return run.crossValidated ? "held-out training phrases"
                              : fmt::format("the {} set", nameOf(run.mainSplit()));
}

RunFindings findingsOf(Workspace& workspace, const FindingsRequest& request, const Task& task) {
    if (!request.encoder.empty()) checkEncoderName(request.encoder);
    RunFindings result{workspace.run(request.run), request.encoder};
    const Run& run = result.run;
    result.baseline =
        request.baseline.empty() ? forerunnerOf(workspace, run) : workspace.run(request.baseline);
    const double share = result.baseline ? 0.8 : 1;
    result.findings = findIn(workspace, run, request, result.encoder, task.part(0, share));
    result.summary = summarise(result.findings, describeScoredRows(run));
    if (!result.baseline) return result;
    try {
        const Findings earlier =
            findIn(workspace, *result.baseline, request, result.encoder, task.part(share, 1));
        result.earlier = followUp(earlier, result.findings);
        result.ofBaseline = earlier.run;
    } catch (const InputError&) {
        if (!request.baseline.empty()) throw;
        result.baseline.reset();  // The test set was replaced.
    }
    return result;
}

std::string RunFindings::statusOf(const Finding& finding) const {
    if (!baseline) return {};
    const auto isSame = [&finding](const FollowUp& each) {
        return each.finding.key == finding.key;
    };
    return std::ranges::any_of(earlier, isSame) ? "remains" : "new";
}

std::string RunFindings::commandFor(const Finding& finding) const {
    using enum NextStep::Kind;
    const NextStep& next = finding.next;
    const std::string& data = run.dataset.name;
    const std::vector<std::string> intents = findings.run->dataset->intents();
    const bool hasSymbol = std::ranges::binary_search(intents, next.symbol.name);
    const std::string symbol = "--symbol=" + next.symbol.name;
    std::vector<std::string> words;
    switch (next.kind) {
        case AddExamples:
        case ReviewSymbol:
            words = {"review",   "export",    data, hasSymbol ? symbol : "--queue=errors",
                     "--output", "review.csv"};
            break;
        case ReviewLabels:
        case ReviewConflicts:
            words = {"review",   "export",
                     data,       next.kind == ReviewLabels ? "--queue=errors" : "--queue=conflicts",
                     "--output", "review.csv"};
            break;
        case Merge:
            words = {"review", "merge", data, "--from=" + next.symbol.name, "--into=" + next.other};
            break;
        case Threshold: words = {"threshold", run.id}; break;
        case Fix: {
            const RunSpec spec = specOf(run).value_or(ResolvedSpec());
            words = {"audit", data, "--fix=" + next.symbol.name, "--encoder=" + spec.encoder,
                     "--tune=" + spec.tune};
            if (!spec.model.empty()) words = {"audit", data, words[2], "--model=" + spec.model};
            break;
        }
        case Health: words = {"info", run.dataset.toString()}; break;
        case Programs: words = {"show", run.id};
    }
    return "tailscope " + joined(transformed(words, quoteForShell), " ");
}

}  // namespace tailscope
