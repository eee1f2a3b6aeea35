#include "core/hub/sample_dialogues.h"

#include <fmt/format.h>
#include <map>

#include "core/base/error.h"
#include "core/formats/dialogue/dialogue_read.h"
#include "core/io/lines.h"

namespace tailscope {

namespace embedded {
std::string_view sampleDialogueSource();
}  // namespace embedded

namespace {

/// What comes before and after the first `mark`; without one, all of `text` and nothing.
std::pair<std::string, std::string> cutAt(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) return {std::string(text), ""};
    return {std::string(text.substr(0, at)), std::string(text.substr(at + mark.size()))};
}

class SourceReader {
public:
    void read(std::string_view line) {
        const auto [mark, rest] = cutAt(line, " ");
        if (mark == "define") {
            shorthands_.insert(cutAt(rest, " "));
        } else if (const auto split = parseSplit(mark)) {
            next_ = {.split = *split};
            dialogue_ = rest;
            turn_ = 0;
        } else if (mark == "U") {
            Example& example = sample_.examples.emplace_back(next_);
            example.id = fmt::format("{}:{}", dialogue_, turn_++);
            example.text = rest;
            next_.context.push_back({userSpeaker, rest});
        } else if (mark == "A") {
            next_.context.push_back({agentSpeaker, rest});
        } else if (mark == "P") {
            written_.fill(rest);
            const std::string& gold = sample_.examples.back().program = expanded(rest);
            for (std::vector<std::string>& answers : sample_.answers) answers.push_back(gold);
        } else {
            for (const char parser : mark) addMistake(parser - '1', rest);
        }
    }

    SampleDialogues take() { return std::move(sample_); }

private:
    void addMistake(std::size_t parser, std::string_view change) {
        const auto [right, wrong] = cutAt(change, " => ");
        std::string& program = written_.at(parser);
        const std::size_t at = program.find(right);
        if (at == std::string::npos) {
            throw Error(fmt::format("The sample's program {} has no {}.", program, right));
        }
        sample_.answers.at(parser).back() = expanded(program.replace(at, right.size(), wrong));
    }

    /// The last opening brace starts an innermost pair.
    [[nodiscard]] std::string expanded(std::string program) const {
        for (auto open = program.rfind('{'); open != std::string::npos; open = program.rfind('{')) {
            const std::size_t length = program.find('}', open) - open;
            const auto [name, argument] = cutAt(program.substr(open + 1, length - 1), " ");
            const auto [before, after] = cutAt(shorthands_.at(name), "$");
            program.replace(open, length + 1, before + argument + after);
        }
        return program;
    }

    SampleDialogues sample_;
    std::map<std::string, std::string> shorthands_;
    std::array<std::string, 2> written_;  ///< Each parser's last program, with its shorthands.
    Example next_;
    std::string dialogue_;
    int turn_ = 0;
};

}  // namespace

SampleDialogues sampleDialogues() {
    SourceReader reader;
    LineReader lines(embedded::sampleDialogueSource());
    while (const auto line = lines.next()) {
        if (!line->empty() && !line->starts_with('#')) reader.read(*line);
    }
    return reader.take();
}

}  // namespace tailscope
