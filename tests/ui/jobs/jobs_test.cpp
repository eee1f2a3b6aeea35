#include <QCoreApplication>
#include <QTest>
#include <algorithm>
#include <latch>
#include <memory>
#include <numeric>
#include <vector>

#include "core/workbench/studies/studies.h"
#include "tests/support/support.h"
#include "ui/jobs/job_queue.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

class Threads : public ::testing::Test {
protected:
    static void waitUntil(const std::string& what, const std::function<bool()>& holds) {
        if (!QTest::qWaitFor(holds, 500'000)) throw Error("Gave up waiting until " + what);
    }

private:
    int noArguments_ = 0;
    QCoreApplication application_{noArguments_, nullptr};
};

using Workers = Threads;
using Requests = Threads;
using JobQueue = Threads;

TEST_F(Workers, OneThreadKeepsTheOrderAndFinishesBeforeItGoes) {
    std::vector<int> done;
    std::vector<int> delivered;
    {
        ui::Workers workers;
        for (int number = 0; number < 200; ++number) {
            workers.start([&, number] {
                done.push_back(number);
                return [&, number] { delivered.push_back(number); };
            });
            if (number == 99)
                waitUntil("half is delivered", [&] { return delivered.size() == 100; });
        }
    }
    QCoreApplication::processEvents();
    std::vector<int> all(200);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(done, all);
    all.resize(100);
    EXPECT_EQ(delivered, all);
}

TEST_F(Requests, OfABurstOnlyTheLastIsAnsweredAndAFailureIsTold) {
    std::vector<std::string> answers;
    const auto deliver = [&answers](const std::string& answer) { answers.push_back(answer); };
    ui::Requests requests;
    QObject::connect(&requests, &ui::Requests::failed,
                     [&](const QString& message) { deliver(message.toStdString()); });
    for (int number = 0; number < 500; ++number)
        requests.ask([number](const Task& /*task*/) { return std::to_string(number); }, deliver);
    waitUntil("the answer is in", [&requests] { return !requests.isPending(); });
    requests.ask([](const Task& /*task*/) -> std::string { throw Error("no"); }, deliver);
    waitUntil("the failure is in", [&requests] { return !requests.isPending(); });
    EXPECT_THAT(answers, ElementsAre("499", "no"));
}

TEST_F(Requests, ASlowOldAnswerNeverOverwritesANewOne) {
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

TEST_F(JobQueue, GoesOnPastAFailureAndSkipsWhatWasRemoved) {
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

TEST_F(JobQueue, AStudyOnThreeThreadsStopsAndThenGoesOn) {
    const TemporaryFolder folder;
    const auto study = [](Workspace& workspace, const Task& task) {
        Study seeds{.dataset = {"sample"}};
        prepareData(workspace, seeds);
        for (int seed = 1; seed <= 4; ++seed) {
            RunSpec& spec = seeds.specs.emplace_back();
            spec.seed = seed;
            spec.epochs = 1;
        }
        runStudy(workspace.path(), planStudy(workspace, seeds), task, {}, 3);
        return ui::Continuation();
    };
    std::vector<ui::JobEnd::Status> ends;
    ui::JobQueue jobs;
    QObject::connect(&jobs, &ui::JobQueue::ended,
                     [&ends](const ui::JobEnd& end) { ends.push_back(end.status); });
    const auto first = jobs.add(folder / "w.tailscope", {.work = study});
    jobs.add(folder / "w.tailscope", {.work = study});
    waitUntil("it is under way", [&jobs] { return jobs.progress().fraction.value_or(0) > 0; });
    jobs.stop(first);
    waitUntil("the queue is empty", [&jobs] { return !jobs.isBusy(); });
    EXPECT_THAT(ends,
                ElementsAre(testing::Ne(ui::JobEnd::Status::Failed), ui::JobEnd::Status::Done));
    EXPECT_EQ(
        std::ranges::count(Workspace(folder / "w.tailscope").runs(), "aggregate", &Run::method), 4);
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
