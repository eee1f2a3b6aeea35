// An OpenAI-compatible chat endpoint as an intent router. The prompt is the system message. The
// nearest training rows follow as turns, so no user's text is ever part of an instruction.

#include <fmt/format.h>
#include <map>
#include <mutex>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/analysis/findings/text_index.h"
#include "core/analysis/metrics/evaluation.h"
#include "core/base/wording.h"
#include "core/data/intent_set.h"
#include "core/formats/fields.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"
#include "core/workbench/models/remote_model.h"

namespace tailscope {
namespace {

/// The chat messages for some texts.
class Conversations {
public:
    Conversations(const ModelDescription& model, const ModelContext& context,
                  std::span<const std::string> texts, const Task& task)
        : prompt_(model.prompt), nearest_(texts.size()) {
        const Dataset& dataset = *context.dataset;
        std::vector<std::string> intents = dataset.intents();
        if (const std::string& none = dataset.traits.outOfScope; !none.empty()) {
            std::erase(intents, none);
            intents.push_back(none + " (for a message that fits no other intent)");
        }
        constexpr std::string_view mark = "{intents}";
        if (const std::size_t at = prompt_.find(mark); at != std::string::npos)
            prompt_.replace(at, mark.size(), joined(intents, "\n"));

        for (const std::size_t row : dataset.rowsOf(Split::Train)) {
            const Example& example = dataset.examples[row];
            rows_.examples.push_back({.text = example.text, .intent = example.intent});
        }
        const std::size_t training = rows_.examples.size();
        for (const std::string& text : texts) {
            asked_.push_back(rows_.examples.size());
            rows_.examples.push_back(
                {.text = text, .split = context.readsTraining ? Split::Train : Split::Test});
        }
        if (model.examples > 0 && training > 0)
            nearest_ = makeGramIndex(rows_, task)->nearestTraining(asked_, model.examples, task);
    }

    [[nodiscard]] Json messagesFor(std::size_t at) const {
        Json messages = Json::array();
        const auto say = [&messages](const char* role, const std::string& content) {
            messages.push_back({{"role", role}, {"content", content}});
        };
        say("system", prompt_);
        for (const Neighbour& each : nearest_[at] | std::views::reverse) {
            say("user", rows_.examples[each.row].text);
            say("assistant", rows_.examples[each.row].intent);
        }
        say("user", rows_.examples[asked_[at]].text);
        return messages;
    }

private:
    std::string prompt_;
    Dataset rows_;
    Rows asked_;
    std::vector<std::vector<Neighbour>> nearest_;
};

class ChatModel : public IntentModel {
public:
    ChatModel(ModelDescription model, ModelContext context)
        : model_(std::move(model)),
          context_(std::move(context)),
          intents_(context_.dataset->intents()) {
        if (const std::string& none = context_.dataset->traits.outOfScope; !none.empty())
            intents_.push_back(none);
        if (intents_.empty())
            throw InputError(context_.dataset->ref.name + " has no intents to route to.");
        for (const std::string& intent : intents_) byKey_.emplace(keyOf(intent), intent);
    }

    [[nodiscard]] std::vector<Reading> read(std::span<const std::string> texts, const Task& task,
                                            std::size_t /*guesses*/) const override {
        const Endpoint chat = endpointOf(model_, "/chat/completions");
        const Conversations conversations(model_, context_, texts, task);
        const Json options = readJson(model_.options);
        const auto bodyOf = [&](std::size_t at) {
            Json body{{"model", model_.model}, {"temperature", 0}, {"max_tokens", 64}};
            body.merge_patch(options);
            body["messages"] = conversations.messagesFor(at);
            return body.dump();
        };
        std::once_flag quoted;
        std::string stray;
        const auto send = [&](std::size_t /*at*/, const std::string& body, const Task& own) {
            const Endpoint::Reply reply = chat.ask(body, own);
            const Json answer = tryReadJson(reply.body);
            if (!valueAt(answer, "choices.0.message").is_object())
                throw Error(chat.url + " gave no chat completion, but: " + chat.quote(reply.body));
            const std::string content =
                stringMemberOf(valueAt(answer, "choices.0.message"), "content");
            const std::string intent = intentIn(content);
            if (intent == malformedIntent)
                std::call_once(quoted, [&] { stray = '"' + chat.quote(content) + '"'; });
            const auto tokens = [&answer](const char* path) {
                const Json& count = valueAt(answer, path);
                return count.is_number_unsigned() ? count.get<std::int32_t>() : 0;
            };
            return Reading{.intents = {{intent, 1}},
                           .hasConfidence = false,
                           .hasSlots = false,
                           .seconds = reply.seconds,
                           .inputTokens = tokens("usage.prompt_tokens"),
                           .outputTokens = tokens("usage.completion_tokens")};
        };
        std::vector<Reading> readings =
            askServer(model_, context_, {joined(intents_, "\n"), texts.size(), bodyOf, send}, task);
        if (!stray.empty())
            task.warn("An answer that is no intent counts as malformed. The first was " + stray +
                      '.');
        return readings;
    }

private:
    /// Allows for what models wrap a name in: reasoning tags, JSON, a lead-in, quotes and a stop.
    [[nodiscard]] std::string intentIn(std::string_view content) const {
        constexpr std::string_view thought = "</think>";
        if (const std::size_t end = content.rfind(thought); end != std::string_view::npos)
            content.remove_prefix(end + thought.size());
        std::string name(trimmed(content));
        if (std::ranges::count(intents_, name) > 0) return name;
        if (const std::size_t open = name.find('{'); open != std::string::npos)
            name = stringMemberOf(tryReadJson(name.substr(open, name.rfind('}') + 1 - open)),
                                  "intent");
        if (foldCase(name).starts_with("intent:")) name.erase(0, name.find(':') + 1);
        constexpr std::string_view wrapping = " \n\"'`*.";
        name.erase(0, name.find_first_not_of(wrapping));
        name.erase(name.find_last_not_of(wrapping) + 1);
        const auto [first, end] = byKey_.equal_range(keyOf(sortedSet(name)));
        const bool isOne = first != end && std::prev(end)->second == first->second;
        return isOne ? first->second : malformedIntent;
    }

    ModelDescription model_;
    ModelContext context_;
    std::vector<std::string> intents_;
    std::multimap<std::string, std::string> byKey_;
};

}  // namespace

IntentModelPtr makeChatModel(const ModelDescription& model, const ModelContext& context) {
    return std::make_shared<const ChatModel>(model, context);
}

std::string chatPromptFor(const ModelDescription& model, const DatasetPtr& dataset,
                          const std::string& text) {
    if (model.api != "openai")
        throw InputError(model.file.filename().string() + " is no chat model, and has no prompt.");
    std::string shownText;
    for (const Json& message :
         Conversations(model, {.dataset = dataset}, {&text, 1}, {}).messagesFor(0))
        shownText += fmt::format("{}: {}\n", stringMemberOf(message, "role"),
                                 stringMemberOf(message, "content"));
    return shownText;
}

}  // namespace tailscope
