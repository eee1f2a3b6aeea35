#include "tests/support/support.h"

#include <cstdlib>

#include "core/base/files.h"

namespace tailscope::test {

namespace fs = std::filesystem;

fs::path TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
    writeFile(path() / name, bytes);
    return path() / name;
}

Example example(std::string_view markedText, std::string intent, Split split, std::int64_t count) {
    Example row{.intent = std::move(intent), .split = split, .count = count};
    for (std::size_t open = 0; (open = markedText.find('[')) != std::string_view::npos;) {
        const std::size_t middle = markedText.find("](", open);
        const std::size_t close = markedText.find(')', middle);
        row.text += markedText.substr(0, open);
        const std::size_t begin = row.text.size();
        row.text += Span{open + 1, middle}.of(markedText);
        row.slots.push_back({.label = std::string(Span{middle + 2, close}.of(markedText)),
                             .span = {begin, row.text.size()}});
        markedText.remove_prefix(close + 1);
    }
    row.text += markedText;
    return row;
}

DatasetPtr datasetOf(std::vector<Example> examples) {
    Dataset dataset{.ref = {"test", 1}, .examples = std::move(examples)};
    assignIds(dataset.examples);
    dataset.hash = contentHash(dataset);
    return std::make_shared<const Dataset>(std::move(dataset));
}

fs::path corpora() {
    return environmentVariable("TAILSCOPE_DATA");
}

fs::path expectedAnswers() {
    return environmentVariable("TAILSCOPE_EXPECTED");
}

std::filesystem::path sourcePath(std::string_view name) {
    return std::filesystem::path(TAILSCOPE_SOURCE_DIR) / name;
}

std::filesystem::path programPath(std::string_view name) {
    return std::filesystem::path(TAILSCOPE_BIN_DIR) / name;
}

}  // namespace tailscope::test
