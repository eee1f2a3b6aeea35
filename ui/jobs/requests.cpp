#include "ui/jobs/requests.h"

#include <exception>

#include "core/base/failure.h"
#include "core/store/workspace.h"

namespace tailscope::ui {

Requests::Requests(QObject* parent) : QObject(parent) {}

Requests::~Requests() {
    cancel();
}

void Requests::cancel() {
    ++newest_;
    pending_ = false;
    stop_.request_stop();
    workers_.dropWaiting();
}

void Requests::start(std::function<Continuation(const Task&)> work) {
    cancel();
    pending_ = true;
    stop_ = std::stop_source();
    progress_ = std::make_shared<std::atomic<double>>();
    const Task task{stop_.get_token(), [fraction = progress_](const Progress& now) {
                        *fraction = now.fraction.value_or(*fraction);
                    }};
    workers_.start([this, work = std::move(work), number = newest_, task] {
        Continuation answer;
        try {
            answer = work(task);
        } catch (const std::exception& error) {
            answer = [this, message = QString::fromStdString(describeFailure(error))] {
                Q_EMIT failed(message);
            };
        }
        return [this, number, answer = std::move(answer)] {
            if (number != newest_) return;
            pending_ = false;
            answer();
        };
    });
}

void Requests::start(const std::filesystem::path& workspace,
                     std::function<Continuation(Workspace&, const Task&)> work) {
    start([workspace, work = std::move(work)](const Task& task) {
        Workspace opened(workspace);
        return work(opened, task);
    });
}

}  // namespace tailscope::ui
