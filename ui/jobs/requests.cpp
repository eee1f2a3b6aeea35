#include "ui/jobs/requests.h"

#include <exception>

#include "core/base/failure.h"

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
    workers_.start([this, work = std::move(work), number = newest_, stop = stop_.get_token()] {
        Continuation answer;
        try {
            answer = work({.stop = stop});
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

}  // namespace tailscope::ui
