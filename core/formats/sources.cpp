#include "core/formats/sources.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <set>

#include "core/base/wording.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// Enough for corpus/language/split/file, and an end to loops of links.
constexpr int deepestFolder = 3;

/// Runs of letters, also cut where a capital follows a small letter.
std::vector<std::string> wordsOf(const std::string& name) {
    std::vector<std::string> words;
    unsigned char previous = 0;
    const auto isLetter = [](unsigned char byte) {
        return byte >= 0x80 || std::isalpha(byte) != 0;
    };
    for (const unsigned char byte : name) {
        if (isLetter(byte)) {
            const bool isHump = std::islower(previous) != 0 && std::isupper(byte) != 0;
            if (!isLetter(previous) || isHump) words.emplace_back();
            words.back() += static_cast<char>(byte);
        }
        previous = byte;
    }
    return words;
}

/// Absent too for a name such as train_and_test.
std::optional<Split> splitInName(const fs::path& path) {
    std::set<Split> splits;
    for (const std::string& word : wordsOf(path.filename().string())) {
        if (const auto split = parseSplit(word)) splits.insert(*split);
    }
    return splits.size() == 1 ? std::optional(*splits.begin()) : std::nullopt;
}

/// The folder around what the user named says less: snips_test and test_set are splits, while
/// test_bot is a project.
std::optional<Split> splitOfParent(const fs::path& path) {
    std::vector<std::string> words = wordsOf(path.parent_path().filename().string());
    std::erase_if(words, [](const std::string& word) {
        const std::string plain = foldCase(word);
        return plain == "set" || plain == "data" || plain == "split";
    });
    return words.empty() ? std::nullopt : parseSplit(words.back());
}

bool isPaperwork(const fs::path& path) {
    const std::string name = foldCase(path.filename().string());
    return name.starts_with('.') || name.starts_with("readme") || name.starts_with("licen") ||
           name.starts_with("notice");
}

class Finder {
public:
    Finder(const std::vector<Format>& formats, const Task& task) : formats_(formats), task_(task) {}

    void addNamed(const fs::path& named) {
        if (!fs::exists(named)) {
            throw InputError(std::format("There is no file or folder {}.", named.string()));
        }
        fs::path path = named.has_filename() ? named : named.parent_path();
        if (!fs::is_directory(path)) {
            const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
            if (!isMemberOf(formatOf(folder), path)) {
                add({path, nullptr, either(splitInName(path), splitOfParent(path))});
                return;
            }
            path = folder;
        }
        // "." has no name of its own. The parent is not asked: ~/dev/corpus is no dev set.
        const auto split = splitInName(path.filename() == "." ? fs::canonical(path) : path);
        passedOver_.clear();
        if (!addFolder(path, split, 0)) {
            throw InputError(std::format(
                "{} holds no seq.in and no .jsonl, .csv or .tsv file{}. Name the files themselves.",
                path.string(), passedOver_.empty() ? "" : ", only " + listed(passedOver_)));
        }
        if (!passedOver_.empty()) {
            task_.warn(std::format("Not read from {}: {}.", path.string(), listed(passedOver_)));
        }
    }

    std::vector<Source> take() { return std::move(sources_); }

private:
    static std::optional<Split> either(std::optional<Split> first, std::optional<Split> second) {
        return first ? first : second;
    }

    static bool isMemberOf(const Format* format, const fs::path& file) {
        return format != nullptr &&
               std::ranges::count(format->members, file.filename().string()) > 0;
    }

    [[nodiscard]] const Format* formatOf(const fs::path& folder) const {
        const auto format = std::ranges::find_if(formats_, [&folder](const Format& candidate) {
            return !candidate.members.empty() && fs::exists(folder / candidate.members.front());
        });
        return format == formats_.end() ? nullptr : &*format;
    }

    [[nodiscard]] bool hasKnownExtension(const fs::path& file) const {
        const std::string extension = foldCase(file.extension().string());
        return !extension.empty() && std::ranges::any_of(formats_, [&](const Format& format) {
            return format.info.extension == extension;
        });
    }

    void add(Source source) {
        std::error_code isPipe;
        const fs::path identity = fs::canonical(source.path, isPipe);
        if (isPipe || seen_.insert(identity).second) {
            sources_.push_back(std::move(source));
        } else if (source.folderFormat == nullptr) {  // `folder/*` names such a folder three times.
            task_.warn(std::format("{} was named twice, and is read once.", source.path.string()));
        }
    }

    bool addFolder(const fs::path& folder, std::optional<Split> split, int depth) {
        task_.throwIfStopped();
        const Format* format = formatOf(folder);
        if (format != nullptr) add({folder, format, split});
        std::set<std::pair<Split, fs::path>> entries;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (isPaperwork(entry) || isMemberOf(format, entry)) continue;
            entries.emplace(splitInName(entry).value_or(Split::Train), entry);
        }
        bool found = format != nullptr;
        for (const auto& [order, path] : entries) {
            const auto own = either(splitInName(path), split);
            if (format == nullptr && fs::is_directory(path) && depth < deepestFolder) {
                found = addFolder(path, own, depth + 1) || found;
            } else if (format == nullptr && fs::is_regular_file(path) && hasKnownExtension(path)) {
                add({path, nullptr, own});
                found = true;
            } else {
                passedOver_.push_back(path.filename().string());
            }
        }
        return found;
    }

    const std::vector<Format>& formats_;
    const Task& task_;
    std::vector<Source> sources_;
    std::set<fs::path> seen_;
    std::vector<std::string> passedOver_;
};

}  // namespace

std::vector<Source> findSources(const std::vector<fs::path>& paths,
                                const std::vector<Format>& formats, const Task& task) {
    Finder finder(formats, task);
    try {
        for (const fs::path& path : paths) finder.addNamed(path);
    } catch (const fs::filesystem_error& error) {
        throw InputError(
            std::format("Cannot read {}: {}.", error.path1().string(), error.code().message()));
    }
    return finder.take();
}

}  // namespace tailscope
