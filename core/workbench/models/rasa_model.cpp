// A server that answers Rasa's POST /model/parse.

#include <atomic>

#include <nlohmann/json.hpp>

#include "core/io/json/json_path.h"
#include "core/workbench/models/answers.h"
#include "core/workbench/models/remote_model.h"

namespace tailscope {
namespace {

class RasaModel : public IntentModel {
public:
    RasaModel(ModelDescription model, ModelContext context)
        : model_(std::move(model)), context_(std::move(context)) {}

    [[nodiscard]] std::vector<Reading> read(std::span<const std::string> texts, const Task& task,
                                            std::size_t guesses) const override {
        const Endpoint parse = endpointOf(model_, "/model/parse");
        const RemoteRequests requests{
            version(task), texts.size(),
            [texts](std::size_t at) { return Json{{"text", texts[at]}}.dump(); },
            [&](std::size_t at, const std::string& body, const Task& own) {
                const Endpoint::Reply reply = ask(parse, body, own);
                // What is no prediction will be quoted in a message.
                const bool isAnswer = tryReadJson(reply.body).contains("intent");
                if (!isAnswer)
                    throw Error(parse.url + " gave no intent, but: " + parse.quote(reply.body));
                Reading reading = readAnswers(parse.url, texts.subspan(at, 1), {reply.body})[0];
                reading.seconds = reply.seconds;
                return reading;
            }};
        std::vector<Reading> readings = askServer(model_, context_, requests, task);
        for (std::size_t at = 0; at < readings.size(); ++at) {
            readings[at].intents.resize(std::min(readings[at].intents.size(), guesses));
            // The cache may come with somebody's workspace.
            std::erase_if(readings[at].slots, [&](const Slot& slot) {
                return slot.span.begin >= slot.span.end || slot.span.end > texts[at].size();
            });
        }
        return readings;
    }

private:
    /// Rasa takes a JWT as a bearer token, and its own token in the query.
    [[nodiscard]] Endpoint::Reply ask(Endpoint endpoint, const std::string& body,
                                      const Task& task) const {
        endpoint.keyGoesInQuery = keyGoesInQuery_;
        try {
            return endpoint.ask(body, task);
        } catch (const Unauthorised&) {
            if (endpoint.key.empty() || std::exchange(endpoint.keyGoesInQuery, true)) throw;
        }
        Endpoint::Reply reply = endpoint.ask(body, task);
        keyGoesInQuery_ = true;
        return reply;
    }

    /// The id of the model that is loaded, if the server says.
    [[nodiscard]] std::string version(const Task& task) const {
        Endpoint status = endpointOf(model_, "/status");
        status.retries = 0;
        status.timeout = std::min(status.timeout, 5.0);
        try {
            const Json reply = tryReadJson(ask(status, {}, task).body);
            const Json& id = firstValueAt(reply, "model_id fingerprint.trained_at");
            return id.is_null() ? "" : id.dump();
        } catch (const Error&) {
            task.throwIfStopped();
            return {};
        }
    }

    ModelDescription model_;
    ModelContext context_;
    mutable std::atomic<bool> keyGoesInQuery_ = false;
};

}  // namespace

IntentModelPtr makeRasaModel(const ModelDescription& model, const ModelContext& context) {
    return std::make_shared<const RasaModel>(model, context);
}

}  // namespace tailscope
