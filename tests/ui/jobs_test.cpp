#include <QCoreApplication>
#include <latch>
#include <memory>
#include <vector>

#include "tests/ui/driver.h"
#include "ui/jobs/job_queue.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

TEST(Requests, ASlowOldAnswerNeverOverwritesANewOne) {
    std::latch oldStarted(1);
    std::latch newDelivered(1);
    std::vector<std::string> answers;
    const auto deliver = [&answers](const std::string& answer) { answers.push_back(answer); };
    ui::Requests requests;

    // The worker lets go of what it captured only after it has posted its answer.
    auto token = std::make_shared<int>();
    const std::weak_ptr<int> oldWorker = token;
    requests.ask(
        [&, token = std::move(token)](const Task& task) {
            oldStarted.count_down();
            newDelivered.wait();
            EXPECT_TRUE(task.stop.stop_requested());
            return std::string("old");
        },
        deliver);
    oldStarted.wait();
    requests.ask([](const Task& /*task*/) { return std::string("new"); }, deliver);
    waitUntil("the new answer is in", [&requests] { return !requests.isPending(); });
    newDelivered.count_down();
    waitUntil("the old worker is done", [&oldWorker] { return oldWorker.expired(); });
    QCoreApplication::processEvents();
    EXPECT_THAT(answers, ElementsAre("new"));
}

TEST(JobQueue, GoesOnPastAFailureAndSkipsWhatWasRemoved) {
    const TemporaryFolder folder;
    std::vector<std::string> events;
    ui::JobQueue jobs;
    QObject::connect(&jobs, &ui::JobQueue::needsAttention, [&events](const ui::JobEnd& end) {
        events.push_back((end.error + end.warnings.join("")).toStdString());
    });
    const auto add = [&](const std::string& name) {
        return jobs.add(folder / "w.tailscope",
                        {.work = [&events, name](Workspace& /*workspace*/, const Task& task) {
                            if (name == "first") throw Error("first failed");
                            task.warn(name + " warned");
                            return [&events, name] { events.push_back(name + " done"); };
                        }});
    };
    add("first");
    const auto second = add("second");
    add("third");
    jobs.stop(second);
    waitUntil("the queue is empty", [&jobs] { return !jobs.isBusy(); });
    EXPECT_THAT(events, ElementsAre("first failed", "third done", "third warned"));
}

TEST(TimeLeft, GoesByThePaceSinceAResumedRunsLeap) {
    ui::TimeLeft left;
    left.record(0, 0.01);
    left.record(1, 0.5);
    EXPECT_EQ(left.seconds(), std::nullopt);
    left.record(3, 0.6);
    EXPECT_THAT(left.seconds(), testing::Optional(testing::DoubleNear(8, 1e-9)));
}

}  // namespace
}  // namespace tailscope::test
