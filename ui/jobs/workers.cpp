#include "ui/jobs/workers.h"

#include <utility>

namespace tailscope::ui {

Workers::Workers(std::size_t most) : most_(most) {
    connect(this, &Workers::answered, this, &Workers::deliverOne, Qt::QueuedConnection);
}

Workers::~Workers() {
    threads_.clear();
}

void Workers::start(Work work) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(work));
    if (threads_.size() < most_ && threads_.size() < busy_ + waiting_.size())
        threads_.emplace_back([this](const std::stop_token& closing) { serve(closing); });
    wake_.notify_one();
}

void Workers::dropWaiting() {
    const std::scoped_lock lock(mutex_);
    waiting_.clear();
}

void Workers::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [this] { return !waiting_.empty(); })) {
        Work work = std::move(waiting_.front());
        waiting_.pop_front();
        ++busy_;
        lock.unlock();
        if (Continuation answer = work()) {
            const std::scoped_lock posting(mutex_);
            answers_.push_back(std::exchange(answer, nullptr));
            Q_EMIT answered(QPrivateSignal());
        }
        work = nullptr;  // Freed outside the lock, since its captures may be large.
        lock.lock();
        --busy_;
    }
}

// Runs only one continuation per signal, because a continuation may destroy this object.
void Workers::deliverOne() {
    std::unique_lock lock(mutex_);
    const Continuation answer = std::move(answers_.front());
    answers_.pop_front();
    lock.unlock();
    answer();
}

}  // namespace tailscope::ui
