#include "ui/pages/review/decisions/decision_log.h"

#include <QDateTime>
#include <algorithm>
#include <exception>
#include <utility>

#include "core/workbench/review/reviews.h"

namespace tailscope::ui {

DecisionLog::DecisionLog(QObject* parent) : QObject(parent), user_(currentUser()) {}

void DecisionLog::open(const std::filesystem::path& workspace, const std::string& dataset) {
    if (workspace != workspace_ || dataset != dataset_) show(std::make_shared<const Pending>());
    workspace_ = workspace;
    dataset_ = dataset;
    save([](Workspace& /*workspace*/) {});
}

void DecisionLog::record(std::vector<Decision> decisions) {
    if (decisions.empty()) return;
    const std::string now = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    std::vector<Decision> all = pending_->all();
    for (Decision& decision : decisions) {
        validate(decision);
        decision.who = user_;
        decision.when = now;
        decision.batch = -(newest_ + 1);  // Negative, so it cannot match a stored batch.
        all.push_back(decision);
    }
    save([dataset = dataset_, batch = std::move(decisions)](Workspace& workspace) {
        decide(workspace, dataset, batch);
    });
    show(std::make_shared<const Pending>(std::move(all)));
}

const Decision* DecisionLog::lastOwn() const {
    const std::vector<Decision>& all = pending_->all();
    const auto found = std::ranges::find(all.rbegin(), all.rend(), user_, &Decision::who);
    return found == all.rend() ? nullptr : &*found;
}

std::vector<Decision> DecisionLog::undo() {
    const Decision* last = lastOwn();
    if (last == nullptr) return {};
    std::vector<Decision> undone;
    std::vector<Decision> staying;
    for (const Decision& each : pending_->all())
        (each.batch == last->batch ? undone : staying).push_back(each);
    save([dataset = dataset_, user = user_](Workspace& workspace) {
        workspace.undoDecisions(dataset, user);
    });
    show(std::make_shared<const Pending>(std::move(staying)));
    return undone;
}

void DecisionLog::whenSaved(std::function<void()> then) {
    writer_.start([then = std::move(then)] { return then; });
}

void DecisionLog::show(PendingPtr pending) {
    pending_ = std::move(pending);
    Q_EMIT changed();
}

void DecisionLog::save(std::function<void(Workspace&)> write) {
    writer_.start([this, write = std::move(write), path = workspace_, dataset = dataset_,
                   number = ++newest_] {
        const auto attempt = [&](const QString& failure,
                                 const std::function<void(Workspace&)>& step) {
            try {
                Workspace workspace(path);
                step(workspace);
            } catch (const std::exception& error) {
                Q_EMIT failed(failure + error.what());
            }
        };
        attempt("A decision was not saved. ", write);
        Continuation showStored;
        if (number != newest_) return showStored;
        // Reload the stored decisions, so that a failed write does not appear to be saved.
        attempt("The decisions cannot be read. ", [&](Workspace& workspace) {
            showStored = [this, number,
                          stored = std::make_shared<const Pending>(workspace.decisions(dataset))] {
                if (number == newest_) show(stored);
            };
        });
        return showStored;
    });
}

}  // namespace tailscope::ui
