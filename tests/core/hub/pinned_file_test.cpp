#include "core/hub/pinned_file.h"

#include <cstdlib>
#include <iostream>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/stopwatch.h"
#include "tests/support/http_server.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

class PinnedFileTest : public ::testing::Test {
protected:
    /// The server gives these in turn, and the last from then on.
    void serve(std::vector<HttpReply> replies) {
        server.emplace(
            [replies = std::move(replies), next = std::size_t{0}](const std::string&) mutable {
                return replies[std::min(next++, replies.size() - 1)];
            });
        sources.server = server->url();
    }

    std::string load(const Task& task = {}) { return loadPinnedFile(file, sources, task, policy); }

    void expectFailure(const std::string& cause) {
        EXPECT_THAT([this] { load(); }, ThrowsMessage<DownloadError>(HasSubstr(cause)));
        EXPECT_FALSE(std::filesystem::exists(sources.cache));
    }

    const std::string content = "what is the weather\n";
    const PinnedFile file{"corpus/rows", "owner/repo/abc/rows", sha256(content),
                          std::ssize(content)};
    TemporaryFolder folder;
    Sources sources{.cache = folder / "cache"};
    DownloadPolicy policy{.firstPause = 1ms};
    std::optional<HttpServer> server;
};

TEST_F(PinnedFileTest, DownloadsOnceAndThenUsesTheCache) {
    serve({{.body = content}});
    std::vector<std::string> stages;
    EXPECT_EQ(load({.onProgress = [&](const Progress& step) { stages.push_back(step.stage); }}),
              content);
    EXPECT_EQ(load(), content);
    EXPECT_THAT(server->requests(), ElementsAre("/owner/repo/abc/rows"));
    EXPECT_THAT(stages, ::testing::Contains("Downloading rows"));
}

TEST_F(PinnedFileTest, ReplacesADamagedCacheFile) {
    serve({{.body = content}});
    const auto cached = folder.write("cache/corpus/rows", "damaged");
    EXPECT_EQ(load(), content);
    EXPECT_EQ(readFile(cached), content);
}

TEST_F(PinnedFileTest, WarnsWhenTheCacheCannotBeWritten) {
    serve({{.body = content}});
    folder.write("cache", "a file where the folder should be");
    std::string warning;
    EXPECT_EQ(load({.onWarning = [&](const std::string& text) { warning = text; }}), content);
    EXPECT_THAT(warning, HasSubstr("TAILSCOPE_CACHE"));
}

TEST_F(PinnedFileTest, PrefersTheMirrorAndChecksIt) {
    serve({{.body = content}});
    sources.mirror = folder / "mirror";
    folder.write("mirror/corpus/rows", content);
    EXPECT_EQ(load(), content);
    folder.write("mirror/corpus/rows", "something else");
    EXPECT_THAT([this] { load(); }, refusedWith("mirror/corpus/rows has SHA-256"));
    EXPECT_THAT(server->requests(), IsEmpty());
}

TEST_F(PinnedFileTest, DownloadsWhatTheMirrorLacks) {
    serve({{.body = content}});
    sources.mirror = folder.path();
    EXPECT_EQ(load(), content);
}

TEST_F(PinnedFileTest, FollowsARedirect) {
    serve(
        {{.status = 302, .body = std::string(100, 'x'), .location = "/moved"}, {.body = content}});
    EXPECT_EQ(load(), content);
    EXPECT_EQ(server->requests().back(), "/moved");
}

TEST_F(PinnedFileTest, DoesNotFollowARedirectToALocalFile) {
    serve({{.status = 302, .location = "file://" + folder.write("local", content).string()}});
    expectFailure("Cannot download");
}

TEST_F(PinnedFileTest, DoesNotRetryAMissingFile) {
    serve({{.status = 404}});
    expectFailure("answered 404");
    EXPECT_THAT(server->requests(), SizeIs(1));
}

TEST_F(PinnedFileTest, RetriesAServerErrorAndACutConnection) {
    serve({{.status = 500}, {.body = content, .cutAfter = 5}, {.body = content}});
    EXPECT_EQ(load(), content);
}

TEST_F(PinnedFileTest, GivesUpOnAFileThatIsAlwaysCutShort) {
    serve({{.body = content, .cutAfter = 5}});
    expectFailure("before the end of the file");
    EXPECT_THAT(server->requests(), SizeIs(3));
}

TEST_F(PinnedFileTest, DiscardsAWrongHash) {
    serve({{.body = "please log in"}});
    expectFailure("not " + file.sha256);
}

TEST_F(PinnedFileTest, AcceptsNoMoreThanThePinnedSize) {
    serve({{.body = content + content}});
    expectFailure("longer than the 20 bytes");
}

TEST_F(PinnedFileTest, TimesOutOnASilentServer) {
    serve({{.body = content, .cutAfter = 0, .staysOpen = true}});
    policy = {.attempts = 1, .silence = 1s};
    expectFailure("did not answer in time");
}

TEST_F(PinnedFileTest, SaysWhatWorksWithoutANetwork) {
    serve({{}});
    server.reset();
    EXPECT_THAT([this] { load(); }, ThrowsMessage<DownloadError>(AllOf(
                                        HasSubstr("cannot be reached"), HasSubstr("TAILSCOPE_DATA"),
                                        HasSubstr("'sample' needs no download"))));
}

TEST_F(PinnedFileTest, AStopEndsAWait) {
    policy.firstPause = 60s;
    for (const HttpReply& reply :
         {HttpReply{.body = content, .cutAfter = 5, .staysOpen = true}, HttpReply{.status = 503}}) {
        serve({reply});
        std::stop_source stop;
        Stopwatch sinceStop;
        std::jthread stopper([&] {
            while (server->requests().empty()) std::this_thread::sleep_for(5ms);
            std::this_thread::sleep_for(50ms);
            sinceStop = {};
            stop.request_stop();
        });
        EXPECT_THROW(load({.stop = stop.get_token()}), Stopped);
        stopper.join();
        EXPECT_LT(sinceStop.seconds(), 20);  // Either wait would be longer.
    }
}

TEST(CatalogSources, TakeTheMostSpecificCacheVariable) {
    // In a child process, so that the other tests keep their environment.
    const auto check = [] {
        ::unsetenv("TAILSCOPE_CACHE");
        ::unsetenv("XDG_CACHE_HOME");
        for (const char* name : {"HOME", "XDG_CACHE_HOME", "TAILSCOPE_CACHE"}) {
            ::setenv(name, name, 1);
            std::cerr << Sources::fromEnvironment().cache.string() << ' ';
        }
        std::_Exit(0);
    };
    EXPECT_EXIT(check(), ::testing::ExitedWithCode(0),
                "HOME/.cache/tailscope/downloads XDG_CACHE_HOME/tailscope/downloads "
                "TAILSCOPE_CACHE/downloads");
}

}  // namespace
}  // namespace tailscope::test
