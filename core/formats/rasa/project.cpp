
#include "core/formats/rasa/project.h"

#include <algorithm>
#include <array>

#include "core/io/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// Empty if the line does not start with a key.
std::string_view yamlKeyOf(std::string_view line) {
    const std::size_t colon = line.substr(0, 100).find(':');
    if (colon == std::string_view::npos) return {};
    std::string_view key = trimmed(line.substr(0, colon));
    if (key.size() > 2 && (key.front() == '"' || key.front() == '\'') && key.back() == key.front())
        key = key.substr(1, key.size() - 2);
    return key.find_first_of(" \t\",;{[") == std::string_view::npos ? key : "";
}

}  // namespace

bool isNamedYaml(const fs::path& file) {
    const std::string extension = extensionOf(file);
    return extension == ".yml" || extension == ".yaml";
}

bool hasRasaNlu(std::string_view text) {
    std::size_t rootIndent = std::string_view::npos;
    bool isUnderNlu = false;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        const std::size_t indent = line->find_first_not_of(" \t");
        if (indent == std::string_view::npos) continue;
        const std::string_view content = line->substr(indent);
        if (content.starts_with('#') || content.starts_with('%') || content.starts_with("---"))
            continue;
        const std::string_view key = yamlKeyOf(content);
        // In endpoints.yml, `nlu` has the address of a server.
        if (isUnderNlu && (content.starts_with('-') || key == "intent")) return true;
        if (rootIndent == std::string_view::npos && key.empty()) return false;
        rootIndent = std::min(rootIndent, indent);
        isUnderNlu = indent == rootIndent && key == "nlu";
        if (isUnderNlu && trimmed(content.substr(content.find(':') + 1)).find_first_of("[*") == 0)
            return true;
    }
    return false;
}

bool isRasaProject(FileTree& files, const fs::path& folder) {
    if (files.exists(folder / "domain.yml") || files.exists(folder / "domain.yaml") ||
        (files.isFolder(folder / "domain") && files.exists(folder / "config.yml")))
        return true;
    const fs::path config = folder / "config.yml";
    if (!files.exists(config) || files.isFolder(config)) return false;
    const std::string text = '\n' + files.bytes(config);
    const auto has = [&text](const char* key) { return text.find(key) != std::string::npos; };
    return has("\nrecipe: default") || (has("\npipeline:") && has("language:"));
}

bool isReadInRasaProject(FileTree& files, const fs::path& folder, bool predictions) {
    const fs::path name = folder.filename();
    if (predictions) return name == "results";
    // `rasa data split nlu` copies each example of data/ into one of its two files.
    if (name == "data") return !files.isFolder(folder.parent_path() / "train_test_split");
    return name == "train_test_split" || name == "tests" || name == "test" || name == "nlu";
}

std::vector<fs::path> rasaResultsAt(FileTree& files, const fs::path& path) {
    std::vector<fs::path> found;
    const bool isFolder = files.isFolder(path);
    // Rasa 1 left out the prefix.
    for (const std::string prefix : {"intent_", ""}) {
        const std::array names{prefix + "errors.json", prefix + "successes.json"};
        const std::string own = withoutGz(path).filename();
        const bool isBeside =
            !prefix.empty() && (own.ends_with("_errors.json") || own.ends_with("_successes.json"));
        if (!isFolder && !isBeside && std::ranges::count(names, own) == 0) continue;
        for (const std::string& name : names) {
            if (const auto file = files.find((isFolder ? path : path.parent_path()) / name))
                found.push_back(*file);
        }
        if (!found.empty()) break;
    }
    return found;
}

fs::path rasaProjectAround(const fs::path& path) {
    constexpr int deepest = 3;  // As in data/nlu/billing.yml.
    FileTree files;
    fs::path folder = fs::absolute(path / "").lexically_normal().parent_path();
    for (int depth = 0; depth <= deepest; ++depth, folder = folder.parent_path()) {
        if (files.isFolderOnDisk(folder) && isRasaProject(files, folder)) return folder;
        if (folder.filename() != "data" && folder.filename() != "tests" && depth > 0 &&
            folder.parent_path().filename() != "data")
            break;
    }
    return {};
}

}  // namespace tailscope
