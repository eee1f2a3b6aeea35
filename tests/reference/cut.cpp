// reference_cut FOLDER: cuts texts with a model's tokenizer. Each text of standard input follows a
// line with its size in bytes. Prints a line of JSON about the tokenizer, then for each text a line
// with every piece's id, begin and end. Offsets count code points, as Python's do.

#include <ctime>
#include <fmt/format.h>
#include <iostream>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/learn/nn/subwords/tokenizer.h"

namespace {

using namespace tailscope;

double processorSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::string listOf(const std::vector<std::int32_t>& ids) {
    std::string list;
    for (const std::int32_t id : ids) list += fmt::format("{}{}", list.empty() ? "" : ", ", id);
    return list;
}

void cutAll(const char* folder) {
    std::vector<std::string> texts;
    for (std::size_t size = 0; std::cin >> size;) {
        std::cin.ignore().read(texts.emplace_back(size, '\0').data(),
                               static_cast<std::streamsize>(size));
    }
    const double started = processorSeconds();
    const auto tokenizer = Tokenizer::load(folder);
    const double loaded = processorSeconds();

    std::vector<std::vector<Piece>> cuts;
    cuts.reserve(texts.size());
    for (const std::string& text : texts) cuts.push_back(tokenizer->cut(text));
    std::cout << fmt::format(R"({{"opening": [{}], "closing": [{}], "load": {}, "cut": {}}})",
                             listOf(tokenizer->opening()), listOf(tokenizer->closing()),
                             loaded - started, processorSeconds() - loaded)
              << '\n';

    for (std::size_t index = 0; index < texts.size(); ++index) {
        const std::string& text = texts[index];
        std::vector<std::int64_t> codePoints(text.size() + 1, -1);
        codePoints[0] = 0;
        for (std::size_t offset = 0; offset < text.size();) {
            const std::int64_t before = codePoints[offset];
            nextCodePoint(text, offset);
            codePoints[offset] = before + 1;
        }
        for (const auto& [id, span] : cuts[index]) {
            std::cout << id << ' ' << codePoints[span.begin] << ' ' << codePoints[span.end] << ' ';
        }
        std::cout << '\n';
    }
}

}  // namespace

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    try {
        if (count != 2) throw InputError("Usage: reference_cut FOLDER < TEXTS");
        cutAll(arguments[1]);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}
