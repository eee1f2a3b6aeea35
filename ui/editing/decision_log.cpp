#include "ui/editing/decision_log.h"

#include <utility>

namespace tailscope::ui {

DecisionLog::DecisionLog(Decisions& all, QObject* parent) : QObject(parent), all_(all) {
    connect(&all, &Decisions::changed, this, [this](const std::string& dataset) {
        if (dataset == dataset_) Q_EMIT changed();
    });
    connect(&all, &Decisions::undone, this,
            [this](const std::string& dataset, const Decision& first) {
                if (dataset == dataset_) Q_EMIT undone(first);
            });
}

void DecisionLog::open(const std::filesystem::path& workspace, const std::string& dataset) {
    dataset_ = dataset;
    all_.open(workspace, dataset);
}

void DecisionLog::whenSaved(std::function<void()> then) {
    all_.whenSaved([self = QPointer(this), then = std::move(then)] {
        if (self) then();
    });
}

}  // namespace tailscope::ui
