#include "core/workbench/models/remote_model.h"

#include <atomic>
#include <fmt/format.h>
#include <fstream>
#include <mutex>
#include <thread>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/wording.h"
#include "core/text/unicode.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

Json toCacheLine(const std::string& key, const Reading& reading) {
    Json intents = Json::array();
    Json slots = Json::array();
    for (const auto& [intent, confidence] : reading.intents)
        intents.push_back(Json::array({intent, confidence}));
    for (const Slot& slot : reading.slots)
        slots.push_back(Json::array({slot.label, slot.span.begin, slot.span.end, slot.extra}));
    return Json::array({key, intents, slots, reading.declined, reading.hasConfidence,
                        reading.hasSlots, reading.hasRoles, reading.seconds, reading.inputTokens,
                        reading.outputTokens});
}

Reading fromCacheLine(const Json& line) {
    Reading reading{.declined = line.at(3),
                    .hasConfidence = line.at(4),
                    .hasSlots = line.at(5),
                    .hasRoles = line.at(6),
                    .seconds = line.at(7),
                    .inputTokens = line.at(8),
                    .outputTokens = line.at(9)};
    std::ignore = line.at(1).at(0);
    for (const Json& guess : line.at(1)) reading.intents.push_back({guess.at(0), guess.at(1)});
    for (const Json& slot : line.at(2))
        reading.slots.push_back({slot.at(0), {slot.at(1), slot.at(2)}, slot.at(3)});
    return reading;
}

using Answers = std::unordered_map<std::string, std::optional<Reading>>;

/// Fills in those of `answers` that the file has. A crash may have cut a line short.
void readCache(const std::filesystem::path& file, Answers& answers) {
    constexpr std::size_t keyLength = 32;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        const auto wanted = answers.find(line.size() > 2 ? line.substr(2, keyLength) : "");
        try {
            if (wanted != answers.end()) wanted->second = fromCacheLine(readJson(line));
        } catch (const Json::exception&) {
            continue;
        }
    }
}

/// Calls `work` for each number below `count`. The first failure stops the others, and is thrown.
void inThreads(std::size_t count, std::size_t threads, const Task& task,
               const std::function<void(std::size_t, const Task&)>& work) {
    std::stop_source stop;
    const std::stop_callback passOn(task.stop, [&stop] { stop.request_stop(); });
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::vector<std::jthread> workers(std::min(threads, count));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            try {
                for (std::size_t at = 0; !stop.stop_requested() && (at = next++) < count;)
                    work(at, {stop.get_token()});
            } catch (...) {
                if (stop.request_stop()) failure = std::current_exception();
            }
        });
    }
    workers.clear();
    task.throwIfStopped();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

Endpoint endpointOf(const ModelDescription& model, const std::string& path) {
    const std::size_t query = std::min(model.url.find('?'), model.url.size());
    std::string url = model.url.substr(0, query);
    while (url.ends_with('/')) url.pop_back();
    if (model.api == "openai" && url.find('/', url.find("//") + 2) == std::string::npos)
        url += "/v1";
    for (const std::string_view own : {"/model/parse", "/chat/completions"}) {
        if (url.ends_with(own)) url.resize(url.size() - own.size());
    }
    const std::string key(trimmed(environmentVariable(model.keyVariable.c_str())));
    if (key.empty() && !model.keyVariable.empty())
        throw InputError(fmt::format("{} takes its key from {}, which is not set.",
                                     model.file.filename().string(), model.keyVariable));
    return {.url = url + path + model.url.substr(query),
            .key = key,
            .timeout = model.timeout,
            .retries = model.retries};
}

std::vector<Reading> askServer(const ModelDescription& model, const ModelContext& context,
                               const RemoteRequests& requests, const Task& task) {
    std::vector<std::string> keys;
    Answers answers;
    for (std::size_t at = 0; at < requests.count; ++at) {
        task.throwIfStopped();
        answers[keys.emplace_back(sha256(requests.bodyOf(at)).substr(0, 32))];
    }
    const std::string name =
        sha256(model.url + '\n' + (requests.version.empty() ? joined(keys, "") : requests.version));
    // Like checkpoints, the answers are counted by `storage`, and go with `delete checkpoints`.
    const std::filesystem::path folder = checkpointsOf(context.models, name.substr(0, 12));
    if (!context.fresh) readCache(folder / "answers", answers);
    std::map<std::string_view, std::size_t> firstOfKey;
    std::vector<std::size_t> missing;
    for (std::size_t at = 0; at < keys.size(); ++at) {
        if (!answers[keys[at]] && firstOfKey.emplace(keys[at], at).second) missing.push_back(at);
    }
    if (missing.size() < answers.size()) {
        task.warn(fmt::format(
            "{} came from the cache. If the server's model has changed, score with --fresh.",
            counted(std::ssize(answers) - std::ssize(missing), "answer")));
    }

    std::error_code ignored;  // A read-only workspace goes without the cache.
    std::filesystem::create_directories(folder, ignored);
    std::ofstream cache(folder / "answers", std::ios::app);
    std::mutex mutex;
    double done = 0;
    inThreads(missing.size(), model.parallel, task, [&](std::size_t number, const Task& own) {
        const std::size_t at = missing[number];
        Reading reading = requests.send(at, requests.bodyOf(at), own);
        const std::scoped_lock lock(mutex);
        cache << '\n' + toCacheLine(keys[at], reading).dump() << std::flush;
        answers.at(keys[at]) = std::move(reading);
        task.advance("Asking " + model.url, ++done / static_cast<double>(missing.size()));
    });
    if (requests.version.empty()) std::filesystem::remove_all(folder, ignored);

    std::vector<Reading> readings;
    readings.reserve(keys.size());
    for (const std::string& key : keys) {
        Reading& answer = *answers.at(key);
        readings.push_back(answer);
        answer.inputTokens = answer.outputTokens = 0;  // A repeat costs nothing.
    }
    return readings;
}

}  // namespace tailscope
