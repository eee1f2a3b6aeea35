#include "core/learn/parser/parser.h"

#include "core/learn/parser/parser_model.h"
#include "core/learn/spec/resolve.h"

namespace tailscope {

Parser::Parser(const std::filesystem::path& weights, int threads) {
    openModel(weights, [&](const ModelFile& file) {
        if (!file.isParser())
            throw InputError("This model gives intents and slots, and writes no programs.");
        model_ = std::make_shared<ParserModel>(file);
        threads_ = resolveEncoder({.encoder = model_->encoder(), .threads = threads}).threads;
    });
}

SearchSettings Parser::settings() const {
    return model_->search();
}

std::vector<std::vector<Parse>> Parser::parse(const std::vector<Example>& turns,
                                              const SearchSettings& settings,
                                              const Task& task) const {
    constexpr std::size_t turnsAtOnce = 2048;  // A pretrained encoder's states are large.
    useThreads(threads_);
    std::vector<std::vector<Parse>> parses;
    parses.reserve(turns.size());
    while (parses.size() < turns.size()) {
        task.advance("Parsing",
                     static_cast<double>(parses.size()) / static_cast<double>(turns.size()));
        std::vector<parsing::Source> sources;
        for (const Example& turn : std::span(turns).subspan(
                 parses.size(), std::min(turnsAtOnce, turns.size() - parses.size())))
            sources.emplace_back(turn.context, turn.text);
        const Task quiet{task.stop};
        std::ranges::move(
            model_->parse(model_->lexicon().read(std::move(sources), quiet), settings, quiet),
            std::back_inserter(parses));
    }
    return parses;
}

Example typedTurn(const std::string& previous, const std::string& reply, std::string text) {
    Example turn{.text = std::move(text)};
    if (!trimmed(previous).empty()) turn.context.push_back({"user", previous});
    if (!trimmed(reply).empty()) turn.context.push_back({"agent", reply});
    return turn;
}

bool holdsParser(const std::filesystem::path& weights) {
    bool isParser = false;
    openModel(weights, [&isParser](const ModelFile& file) { isParser = file.isParser(); });
    return isParser;
}

}  // namespace tailscope
