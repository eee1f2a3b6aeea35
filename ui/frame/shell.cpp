#include "ui/frame/shell.h"

#include <memory>
#include <utility>

#include "core/workbench/datasets.h"

namespace tailscope::ui {

Shell::Shell(const std::filesystem::path& workspace) : state_(workspace) {
    connect(&decisions_, &Decisions::failed, this, &Shell::problemFound);
}

void Shell::setPresenting(bool isPresenting) {
    isPresenting_ = isPresenting;
    Q_EMIT presentingChanged(isPresenting);
}

void Shell::followPresenting(QObject* owner, const std::function<void(bool)>& fit) {
    connect(this, &Shell::presentingChanged, owner, fit);
    fit(isPresenting_);
}

std::uint64_t Shell::start(Job job) {
    JobQueue& queue = queueFor(job);
    return queue.add(state_.path(), std::move(job));
}

Job Shell::datasetJob(const QString& title,
                      std::function<DatasetPtr(Workspace&, const Task&)> make) {
    return {.title = title,
            .isShort = true,
            .work = [this, make = std::move(make)](Workspace& workspace, const Task& task) {
                return [this, ref = make(workspace, task)->ref] {
                    state_.select(ref);
                    Q_EMIT pageWanted("Data");
                };
            }};
}

void Shell::fetch(const std::string& catalogName, const QString& title) {
    start(datasetJob(title, [catalogName](Workspace& workspace, const Task& task) {
        return fetchDataset(workspace, catalogName, task);
    }));
}

std::function<void()> Shell::opener(Drill drill) {
    // Shared, since click actions are copied with their charts and a drill can hold many rows.
    return [this, shared = std::make_shared<const Drill>(std::move(drill))] {
        Q_EMIT drillWanted(*shared);
    };
}

std::function<void()> Shell::opener(const QString& title, const QString& summary,
                                    DatasetPtr dataset, Rows rows) {
    return opener({title, summary,
                   [listing = Listing{std::move(dataset), std::move(rows)}](const Task& /*task*/) {
                       return listing;
                   }});
}

std::function<void()> Shell::opener(const QString& title, const QString& summary,
                                    const EvaluationPtr& run, const RowFilter& filter) {
    return opener(
        {title, summary, [=](const Task& /*task*/) { return listOutcomes(run, filter); }});
}

std::function<void()> Shell::opener(const QString& title, const QString& summary,
                                    const EvaluationPtr& run,
                                    const std::vector<std::size_t>& outcomes) {
    return opener(
        {title, summary, [=](const Task& /*task*/) { return listOutcomes(run, outcomes); }});
}

std::function<void()> Shell::pageOpener(const QString& title) {
    return [this, title] { Q_EMIT pageWanted(title); };
}

}  // namespace tailscope::ui
