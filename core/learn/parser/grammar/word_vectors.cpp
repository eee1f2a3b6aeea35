#include "core/learn/parser/grammar/word_vectors.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <ranges>
#include <span>
#include <unordered_set>

#include "core/io/text_stream.h"
#include "core/learn/parser/grammar/source.h"
#include "core/program/literals.h"

namespace tailscope::parsing {
namespace {

/// Splits only at ASCII blanks: some files have a word that is a no-break space.
std::vector<std::string_view> fieldsOf(std::string_view line) {
    constexpr std::string_view blanks = " \t\r";
    std::vector<std::string_view> fields;
    for (std::size_t at = line.find_first_not_of(blanks); at != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(blanks, at);
        fields.push_back(line.substr(at, end - at));
        at = line.find_first_not_of(blanks, end);
    }
    return fields;
}

bool readNumber(std::string_view text, float& value) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    // A number too small for a float is out of range as well, and is 0.
    const bool isTiny = error == std::errc::result_out_of_range && text.find("e-") != text.npos;
    return end == text.end() && (isTiny || (error == std::errc() && std::isfinite(value)));
}

class VectorReader {
public:
    VectorReader(const std::filesystem::path& path, std::size_t common,
                 const std::function<bool(const std::string&)>& wanted)
        : path_(path), common_(common), wanted_(wanted) {}

    void take(std::string_view line) {
        ++line_;
        const std::string word = foldWord(line.substr(0, line.find_first_of(" \t")));
        if (vectors_.words.size() >= common_ && !wanted_(word)) return;
        const std::vector<std::string_view> fields = fieldsOf(line);
        const bool isHeader =
            line_ == 1 && fields.size() == 2 && std::ranges::all_of(fields, isDigitRun);
        if (fields.empty() || isHeader) return;
        if (vectors_.width == 0) vectors_.width = std::max<std::size_t>(fields.size() - 1, 1);
        // GloVe's largest file has a few words with spaces in them, which no token can be.
        float second = 0;
        if (fields.size() > vectors_.width + 1 && !readNumber(fields[1], second)) return;
        if (fields.size() != vectors_.width + 1) {
            fail(fmt::format("This word has {} numbers, where {} were expected.", fields.size() - 1,
                             vectors_.width));
        }
        if (!seen_.insert(word).second) return;
        vectors_.words.push_back(word);
        for (const std::string_view field : std::span(fields).subspan(1)) {
            if (!readNumber(field, vectors_.values.emplace_back()))
                fail(fmt::format("'{}' is not a number.", field.substr(0, 20)));
        }
    }

    WordVectors finish() {
        if (vectors_.words.empty()) fail("The file has no vectors.");
        return std::move(vectors_);
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError(path_, std::max<std::size_t>(line_, 1),
                         problem +
                             " Give GloVe or word2vec vectors as text, a word and its numbers "
                             "on each line.");
    }

    const std::filesystem::path& path_;
    std::size_t common_;
    const std::function<bool(const std::string&)>& wanted_;
    std::size_t line_ = 0;
    std::unordered_set<std::string> seen_;
    WordVectors vectors_;
};

}  // namespace

WordVectors readWordVectors(const std::filesystem::path& path, std::size_t common,
                            const std::function<bool(const std::string&)>& wanted,
                            const Task& task) {
    VectorReader reader(path, common, wanted);
    TextStream stream(path, "", task);
    for (bool more = true; more; more = stream.advance()) {
        task.advance("Reading the word vectors", stream.fraction());
        std::string_view text = stream.block().text;
        if (text.ends_with('\n')) text.remove_suffix(1);
        for (const auto line : text | std::views::split('\n'))
            reader.take({line.begin(), line.end()});
    }
    return reader.finish();
}

}  // namespace tailscope::parsing
