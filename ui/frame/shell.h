#pragma once

#include <QObject>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "core/analysis/findings/findings.h"
#include "ui/editing/decisions.h"
#include "ui/frame/workspace_state.h"
#include "ui/jobs/job_queue.h"
#include "ui/models/listing.h"

namespace tailscope::ui {

/// Describes a drill-down: the utterances behind a number or a chart mark.
struct Drill {
    QString title;                             ///< "Tail of the test set".
    QString summary;                           ///< The number that was clicked, as a sentence.
    std::function<Listing(const Task&)> list;  ///< Runs on a worker.
};

/// The services that the window offers its pages, which do not depend on it or on each other.
class Shell : public QObject {
    Q_OBJECT

public:
    explicit Shell(const std::filesystem::path& workspace);

    WorkspaceState& state() { return state_; }
    JobQueue& jobs() { return jobs_; }
    /// Runs short jobs while `jobs` is busy.
    JobQueue& sideJobs() { return sideJobs_; }
    JobQueue& queueFor(const Job& job) {
        return job.isShort && (jobs_.isBusy() || sideJobs_.isBusy()) ? sideJobs_ : jobs_;
    }
    [[nodiscard]] bool isBusy() const { return jobs_.isBusy() || sideJobs_.isBusy(); }
    Decisions& decisions() { return decisions_; }

    [[nodiscard]] bool isPresenting() const { return isPresenting_; }
    void setPresenting(bool isPresenting);
    /// Calls `fit` now, and whenever presenting starts or ends.
    void followPresenting(QObject* owner, const std::function<void(bool)>& fit);

    /// Queues a job on the open workspace.
    std::uint64_t start(Job job);

    /// A job that stores a data set, then selects it and shows it on the Data page.
    Job datasetJob(const QString& title, std::function<DatasetPtr(Workspace&, const Task&)> make);

    void fetch(const std::string& catalogName, const QString& title);

    /// Returns a click action, for a cell or a chart mark, that opens a drill-down.
    std::function<void()> opener(Drill drill);
    std::function<void()> opener(const QString& title, const QString& summary, DatasetPtr dataset,
                                 Rows rows);
    std::function<void()> opener(const QString& title, const QString& summary,
                                 const EvaluationPtr& run, const RowFilter& filter);
    std::function<void()> opener(const QString& title, const QString& summary,
                                 const EvaluationPtr& run,
                                 const std::vector<std::size_t>& outcomes);

    /// Returns a click action that switches to the page with this title.
    std::function<void()> pageOpener(const QString& title);

Q_SIGNALS:
    void pageWanted(const QString& title);
    /// Asks for the page and the tab where that step is taken.
    void stepWanted(const tailscope::NextStep& step);
    /// Asks for the Programs page's "Try a turn" tab.
    void trialWanted();
    void programWanted(const tailscope::Example& turn);
    void decisionsWanted();
    void tourWanted();
    void comparisonWanted(const std::string& runA, const std::string& runB);
    void presentingChanged(bool isPresenting);
    void drillWanted(const tailscope::ui::Drill& drill);
    void workspaceWanted(const std::filesystem::path& path);
    void problemFound(const QString& message);

private:
    WorkspaceState state_;
    Decisions decisions_;
    JobQueue jobs_;
    JobQueue sideJobs_;
    bool isPresenting_ = false;
};

}  // namespace tailscope::ui
