#include <atomic>
#include <utility>

#include "core/base/stopwatch.h"
#include "tests/core/hub/models_fixture.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ModelDownloads = LocalHub;

auto failsWith(const std::string& text) {
    return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(text));
}

TEST_F(ModelDownloads, KeepsTheTokenFromAnotherHost) {
    std::atomic<int> tokensSeen = 0;
    const HttpServer store([&](const HttpRequest& request) {
        if (!request.header("Authorization").empty()) ++tokensSeen;
        return HttpReply{.body = weights, .headers = {{"ETag", sha256("the store's own")}}};
    });
    home.write("token", "hf_saved\n");
    tamper([&](const HttpRequest& request, HttpReply& reply) {
        if (request.header("Authorization") != "Bearer hf_saved") {
            reply = {.status = 401};
        } else if (request.path.ends_with("/model.safetensors")) {
            reply = {.status = 302,
                     .location = store.url() + "/blob",
                     .headers = {{"X-Linked-Etag", sha256(weights)}, {"X-Linked-Size", "50000"}}};
        }
    });
    expectWhole(fetchModel(model));
    EXPECT_FALSE(store.requests().empty());
    EXPECT_EQ(tokensSeen, 0);
}

TEST_F(ModelDownloads, FollowsARenamedModelWithTheToken) {
    setVariable("HF_TOKEN", "hf_given");
    home.write("token", "hf_saved");
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (request.header("Authorization") != "Bearer hf_given") {
            reply = {.status = 401};
        } else if (request.path.starts_with("/acme/older/")) {
            reply = {.status = 307, .location = "/acme/small" + request.path.substr(11)};
        }
    });
    expectWhole(fetchModel("acme/older"));
}

TEST_F(ModelDownloads, ExplainsPrivateAndGatedModels) {
    tamper([](const HttpRequest&, HttpReply& reply) { reply = {.status = 401}; });
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("if it is private, set HF_TOKEN"));
    EXPECT_EQ(server.requests().size(), 1);
    setVariable("HF_TOKEN", "hf_given");
    tamper([](const HttpRequest&, HttpReply& reply) {
        reply = {.status = 403, .headers = {{"X-Error-Code", "GatedRepo"}}};
    });
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("is gated. Accept its terms"));
}

TEST_F(ModelDownloads, TriesWithoutATokenThatIsRefused) {
    home.write("token", "hf_expired");
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (!request.header("Authorization").empty()) reply = {.status = 401};
    });
    expectWhole(fetchModel(model));
}

TEST_F(ModelDownloads, SendsNoTokenWhenToldNotTo) {
    home.write("token", "hf_saved");
    setVariable("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
    tamper([](const HttpRequest& request, HttpReply&) {
        EXPECT_EQ(request.header("Authorization"), "");
    });
    expectWhole(fetchModel(model));
}

TEST_F(ModelDownloads, WaitsAsLongAsTheRateLimitSays) {
    const Stopwatch sinceStart;
    int refusals = 0;
    tamper([&](const HttpRequest&, HttpReply& reply) {
        if (sinceStart.seconds() >= 2) return;
        ++refusals;
        reply = {.status = 429, .headers = {{"RateLimit", R"("resolvers";r=0;t=2)"}}};
    });
    expectWhole(fetchModel(model));
    tamper({});
    EXPECT_EQ(refusals, 1);
}

TEST_F(ModelDownloads, ResumesAsLongAsItGetsOn) {
    tamper([](const HttpRequest& request, HttpReply& reply) {
        reply.headers["Retry-After"] = "0";
        if (getsWeights(request)) reply.cutAfter = 15'000;
    });
    expectWhole(fetchModel(model));
    EXPECT_THAT(ranges(), ElementsAre("", "bytes=15000-", "bytes=30000-", "bytes=45000-"));
}

TEST_F(ModelDownloads, StartsOverWhenTheRangeIsIgnored) {
    tamper([&](const HttpRequest& request, HttpReply& reply) {
        if (!getsWeights(request)) return;
        reply = {.body = weights};
        if (request.header("Range").empty()) reply.cutAfter = 1000;
    });
    expectWhole(fetchModel(model));
    EXPECT_THAT(ranges(), ElementsAre("", "bytes=1000-"));
}

TEST_F(ModelDownloads, StopsQuicklyAndResumesLater) {
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (!getsWeights(request) || reply.status == 206) return;
        reply.cutAfter = 30'000;
        reply.staysOpen = true;
    });
    std::stop_source source;
    const Task task{source.get_token(), [&](const Progress& progress) {
                        if (progress.fraction > 0.6) source.request_stop();
                    }};
    const Stopwatch watch;
    EXPECT_THROW(fetchModel(model, task), Stopped);
    EXPECT_LT(watch.seconds(), 10);
    EXPECT_FALSE(findModel(model));
    EXPECT_EQ(bytesToFetch(model), 20'000);
    expectWhole(fetchModel(model));
    EXPECT_THAT(ranges(), ElementsAre("", "bytes=30000-"));
}

TEST_F(ModelDownloads, LeavesASilentServerAfterTheTimeout) {
    setVariable("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    tamper([isFirst = true](const HttpRequest& request, HttpReply& reply) mutable {
        if (!getsWeights(request) || !std::exchange(isFirst, false)) return;
        reply.cutAfter = 0;
        reply.staysOpen = true;
    });
    const Stopwatch watch;
    expectWhole(fetchModel(model));
    EXPECT_LT(watch.seconds(), 20);
}

TEST_F(ModelDownloads, ReplacesADamagedPartOfAnEarlierRun) {
    writeFile(cached / "blobs" / (sha256(weights) + ".incomplete"), "rubbish");
    expectWhole(fetchModel(model));
    EXPECT_THAT(ranges(), ElementsAre("bytes=7-", ""));
}

TEST_F(ModelDownloads, DiscardsADamagedDownload) {
    for (const std::string file : {"config.json", "model.safetensors"}) {
        tamper([file](const HttpRequest& request, HttpReply& reply) {
            if (request.path.ends_with("/" + file) && !reply.body.empty()) reply.body[5] = '!';
        });
        EXPECT_THAT([] { fetchModel(model); }, failsWith(file + " is damaged"));
    }
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (getsWeights(request)) reply.body += "more";
    });
    EXPECT_THAT([] { fetchModel(model); }, failsWith("longer than the 50,000 bytes"));
    EXPECT_FALSE(findModel(model));
    tamper({});
    expectWhole(fetchModel(model));
}

TEST_F(ModelDownloads, WaitsAsLongAsItIsAskedTo) {
    tamper([isFirst = true](const HttpRequest&, HttpReply& reply) mutable {
        if (std::exchange(isFirst, false))
            reply = {.status = 429, .headers = {{"Retry-After", "1"}}};
    });
    const Stopwatch watch;
    expectWhole(fetchModel(model));
    EXPECT_GE(watch.seconds(), 1);
}

TEST_F(ModelDownloads, DoesNotWaitAnHour) {
    tamper([](const HttpRequest&, HttpReply& reply) {
        reply = {.status = 429, .headers = {{"Retry-After", "3600"}}};
    });
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("too many requests; try again in 1 h"));
}

TEST_F(ModelDownloads, TriesThreeTimesAfterAServerError) {
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (getsWeights(request)) reply = {.status = 500, .body = "Sorry"};
    });
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("answered 500. Try again later"));
    EXPECT_THAT(ranges(), ElementsAre("", "", ""));
}

TEST_F(ModelDownloads, ExplainsAServerThatIsGone) {
    setVariable("HF_ENDPOINT", HttpServer([](const std::string&) { return HttpReply(); }).url());
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("cannot be reached"));
}

TEST_F(ModelDownloads, WorksWithAMirrorThatOmitsHeaders) {
    tamper([isFirst = true](const HttpRequest& request, HttpReply& reply) mutable {
        reply.headers = {{"ETag", "\"5f3a-c350\""}};
        if (getsWeights(request) && std::exchange(isFirst, false)) reply.cutAfter = 1000;
    });
    const fs::path folder = fetchModel(model);
    expectWhole(folder);
    EXPECT_EQ(findModel(model), folder);
    EXPECT_THAT(ranges(), ElementsAre("", ""));
}

TEST_F(ModelDownloads, DoesNotMixTwoCommits) {
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (!request.path.ends_with("/config.json")) {
            reply.headers["X-Repo-Commit"] = std::string(40, 'f');
        }
    });
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("changed while it was fetched"));
}

TEST_F(ModelDownloads, RefusesWhatTheDiskCannotHold) {
    tamper([](const HttpRequest& request, HttpReply& reply) {
        if (request.path.ends_with(".safetensors")) {
            reply.headers["X-Linked-Size"] = "1000000000000000000";
        }
    });
    EXPECT_THAT([] { fetchModel(model); }, failsWith("The disk is too full"));
    EXPECT_TRUE(ranges().empty());
}

}  // namespace
}  // namespace tailscope::test
