#include "core/formats/sources.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <set>

#include "core/base/wording.h"
#include "core/formats/label_names.h"
#include "core/formats/rasa/project.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// Deep enough for corpus/language/split/file. The limit also ends loops of symbolic links.
constexpr int deepestFolder = 3;
/// A zip has no links, and often wraps a folder or two around what was packed.
constexpr int deepestPackedFolder = 8;

/// Splits a name into runs of letters, and at camel-case boundaries.
std::vector<std::string> wordsOf(const std::string& name) {
    std::vector<std::string> words;
    unsigned char previous = 0;
    const auto isLetter = [](unsigned char byte) {
        return byte >= 0x80 || std::isalpha(byte) != 0;
    };
    for (const unsigned char byte : name) {
        if (isLetter(byte)) {
            const bool isCamelCase = std::islower(previous) != 0 && std::isupper(byte) != 0;
            if (!isLetter(previous) || isCamelCase) words.emplace_back();
            words.back() += static_cast<char>(byte);
        }
        previous = byte;
    }
    return words;
}

/// Absent if the name has no split, or several, as train_and_test does.
std::optional<Split> splitInName(const fs::path& path) {
    std::set<Split> splits;
    std::string previous;
    for (const std::string& word : wordsOf(path.filename().string())) {
        for (const std::string& name : {word, previous + word}) {  // held-out is two words.
            if (const auto split = parseSplit(name)) splits.insert(*split);
        }
        previous = word;
    }
    return splits.size() == 1 ? std::optional(*splits.begin()) : std::nullopt;
}

/// A parent folder is weaker evidence, so only its last word counts: snips_test and test_set are
/// splits, while test_bot is a project.
std::optional<Split> splitOfParent(const fs::path& path) {
    std::vector<std::string> words = wordsOf(path.parent_path().filename().string());
    std::erase_if(words, [](const std::string& word) {
        const std::string plain = foldCase(word);
        return plain == "set" || plain == "data" || plain == "split";
    });
    if (words.empty()) return std::nullopt;
    const auto split = parseSplit(words.back());
    return split || words.size() < 2 ? split : parseSplit(words.end()[-2] + words.back());
}

/// Such files are skipped with no warning, so the whole stem must match: notice_period.yml holds
/// examples.
bool isAuxiliaryFile(const fs::path& path) {
    const std::string name = foldCase(path.filename().string());
    const std::string stem = name.substr(0, name.find('.'));
    for (const char* known : {"readme", "license", "licence", "licenses", "licences", "notice"}) {
        if (stem == known) return true;
    }
    return name.starts_with('.') || name.starts_with("~$") || isNamesFile(name);
}

class Finder {
public:
    Finder(FileTree& files, const std::vector<Format>& formats, const ReadOptions& options,
           const Task& task)
        : files_(files), formats_(formats), options_(options), task_(task) {}

    /// `isAlone` is false if other paths were named too, as by data/*.yml.
    void addNamed(const fs::path& named, bool isAlone) {
        if (!files_.exists(named)) {
            throw InputError(fmt::format("There is no file or folder {}.", named.string()));
        }
        fs::path path = named.has_filename() ? named : named.parent_path();
        if (!files_.isFolder(path)) {
            const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
            Source source{path, nullptr, firstOf(splitInName(path), splitOfParent(path))};
            if (!isAlone && isNamedYaml(path) && !holdsRows(source, true)) {
                task_.warn(fmt::format("Not read: {}, which has no examples.", path.string()));
                return;
            }
            if (addRasaResults(path)) return;
            if (!isMemberOf(formatOf(folder), path)) {
                addFile(source);
                return;
            }
            path = folder;
        }
        // "." has no name of its own. The parent is ignored, since ~/dev/corpus is not a dev set.
        const bool isOnDisk = files_.isFolderOnDisk(path);
        auto split = splitInName(isOnDisk && path.filename() == "." ? fs::canonical(path) : path);
        if (!isOnDisk) split = firstOf(split, splitOfParent(path));
        skipped_.clear();
        const bool found = addFolder(path, split, 0, false);
        if (!found && !isOnDisk && skipped_.size() == 1) {
            // A zip with a single file stands for that file, whatever its name.
            addFile(skipped_[0]);
        } else if (!found) {
            throw InputError(fmt::format(
                "{} holds no file of {} that is known by its name or its content{}. {}",
                path.string(), options_.predictions ? "predictions" : "examples",
                skipped_.empty() ? "" : ", only " + skippedNames(),
                options_.predictions && files_.exists(path / "intent_report.json")
                    ? "Run `rasa test nlu --successes` to get the answer to each example."
                    : "Name the files themselves."));
        } else if (!skipped_.empty()) {
            task_.warn(fmt::format("Not read from {}: {}.", path.string(), skippedNames()));
        }
    }

    std::vector<Source> take() { return std::move(sources_); }

private:
    static std::optional<Split> firstOf(std::optional<Split> first, std::optional<Split> second) {
        return first ? first : second;
    }

    static bool isMemberOf(const Format* format, const fs::path& file) {
        return format != nullptr &&
               std::ranges::count(format->members, withoutGz(file).filename().string()) > 0;
    }

    [[nodiscard]] const Format* formatOf(const fs::path& folder) const {
        const auto format = std::ranges::find_if(formats_, [&](const Format& candidate) {
            if (candidate.ownsFolder != nullptr) return candidate.ownsFolder(files_, folder);
            return !candidate.members.empty() && files_.find(folder / candidate.members.front());
        });
        return format == formats_.end() ? nullptr : &*format;
    }

    /// The format whose pair of files has this extension.
    [[nodiscard]] const Format* pairOf(const std::string& extension) const {
        const auto format = std::ranges::find_if(formats_, [&](const Format& candidate) {
            return !extension.empty() && std::ranges::count(candidate.pair, extension) > 0;
        });
        return format == formats_.end() ? nullptr : &*format;
    }

    [[nodiscard]] bool hasKnownExtension(const fs::path& file) const {
        const std::string extension = extensionOf(file);
        const auto hasIt = [&](const Format& format) { return format.info.extension == extension; };
        return !extension.empty() &&
               (pairOf(extension) != nullptr || std::ranges::any_of(formats_, hasIt));
    }

    /// JSON and YAML files may hold anything, so in a folder they are chosen by content, and
    /// `source` gets the detected format. In a Rasa project only Rasa's formats count, since other
    /// files there are lookup lists.
    [[nodiscard]] bool holdsRows(Source& source, bool onlyRasa) const {
        const fs::path& file = source.path;
        const bool isJson = extensionOf(file) == ".json";
        if (!isJson && !isNamedYaml(file)) return !onlyRasa && hasKnownExtension(file);
        TextFile text;
        try {
            text = decodeText(file, files_.bytes(file), options_.encoding);
        } catch (const InputError&) {
            return true;  // Reading it will say what is wrong.
        }
        if (!isJson && !hasRasaNlu(text.text)) return false;
        const Sniffer input(text, options_);
        source.fileFormat = detectFormat(input);
        if (source.fileFormat == nullptr) return false;
        const FormatInfo& format = source.fileFormat->info;
        const bool isResults = format.name == "rasa-results";
        if (!isJson || format.name == "rasa-json" || (isResults && options_.predictions))
            return true;
        const bool isVendor =
            format.extension.starts_with(".json") && !format.name.starts_with("json") && !isResults;
        return !onlyRasa && (isVendor || jsonMayHoldRows(text, options_));
    }

    /// Rasa's errors and successes are read together, and the reports beside them are skipped.
    bool addRasaResults(const fs::path& path) {
        if (!options_.predictions) return false;
        const std::vector<fs::path> results = rasaResultsAt(files_, path);
        for (const fs::path& file : results) add({file, nullptr, Split::Test});
        return !results.empty();
    }

    /// Unpacking leaves the archive beside its content, and the rows should not be read twice.
    [[nodiscard]] bool isUnpackedBeside(const fs::path& path) const {
        const std::string extension = foldCase(path.extension().string());
        if (extension != ".gz" && extension != ".zip") return false;
        const fs::path stem = fs::path(path).replace_extension();
        return files_.exists(stem) || std::ranges::any_of(formats_, [&](const Format& format) {
                   return files_.exists(stem.native() + format.info.extension);
               });
    }

    [[nodiscard]] std::string skippedNames() const {
        std::vector<std::string> names;
        names.reserve(skipped_.size());
        for (const Source& source : skipped_) names.push_back(source.path.filename().string());
        return listed(names);
    }

    /// Returns false if the source was already added.
    bool add(Source source) {
        std::error_code isVirtual;
        fs::path identity = fs::canonical(source.path, isVirtual);
        if (isVirtual) identity = source.path.lexically_normal();
        if (!seen_.insert(identity).second) return false;
        sources_.push_back(std::move(source));
        return true;
    }

    void addFile(Source source) {
        const fs::path& path = source.path;
        if (const Format* format = pairOf(extensionOf(path))) {
            const auto first =
                withoutGz(path).replace_extension(format->pair[options_.predictions ? 1 : 0]);
            add({files_.find(first).value_or(path), nullptr, source.split});
            return;
        }
        source.folderFormat = formatOf(path);
        if (!add(source)) {
            task_.warn(fmt::format("{} was named twice, and is read once.", path.string()));
        }
    }

    /// A domain beside a table does not make a project.
    [[nodiscard]] bool hasRasaFolders(const fs::path& folder) const {
        const bool isSplit = files_.exists(folder / "train_test_split");
        if (!isSplit && !files_.exists(folder / "data")) return false;
        if (!isRasaProject(files_, folder)) return false;
        if (isSplit && !options_.predictions && files_.exists(folder / "data")) {
            task_.warn(
                fmt::format("{} is read in place of data, whose examples it repeats. To "
                            "edit the originals, import {}.",
                            (folder / "train_test_split").string(), (folder / "data").string()));
        }
        return true;
    }

    bool addFolder(const fs::path& folder, std::optional<Split> split, int depth, bool onlyRasa) {
        task_.throwIfStopped();
        if (addRasaResults(folder)) return true;
        const bool isProject = !onlyRasa && hasRasaFolders(folder);
        const Format* format = formatOf(folder);
        if (format != nullptr) add({folder, format, split});
        if (format != nullptr && format->ownsFolder != nullptr) return true;
        std::set<std::pair<Split, fs::path>> entries;
        for (const fs::path& entry : files_.list(folder)) {
            if (isAuxiliaryFile(entry) || isMemberOf(format, entry)) continue;
            entries.emplace(splitInName(entry).value_or(Split::Train), entry);
        }
        const bool isOnDisk = files_.isFolderOnDisk(folder);
        const bool goesDeeper = depth < (isOnDisk ? deepestFolder : deepestPackedFolder);
        bool found = format != nullptr;
        for (const auto& [order, path] : entries) {
            Source source{path, nullptr, firstOf(splitInName(path), split)};
            const bool isWanted = format == nullptr && !isUnpackedBeside(path);
            const bool isKnown = (hasKnownExtension(path) || isNamedYaml(path)) &&
                                 (!isOnDisk || fs::is_regular_file(path));
            // Documents and models are zips too, so a file on disk is opened only if its name
            // suggests data.
            const bool mayOpen = !isOnDisk || isKnown || files_.isFolderOnDisk(path) ||
                                 (extensionOf(path) == ".zip" && fs::is_regular_file(path));
            const bool isFolder = isWanted && goesDeeper && mayOpen && files_.isFolder(path);
            if (isFolder &&
                (!isProject || isReadInRasaProject(files_, path, options_.predictions))) {
                found = addFolder(path, source.split, depth + 1, onlyRasa || isProject) || found;
            } else if (isWanted && isKnown && !isFolder &&
                       holdsRows(source, onlyRasa || isProject)) {
                addFile(source);
                found = true;
            } else {
                skipped_.push_back(source);
            }
        }
        return found;
    }

    FileTree& files_;
    const std::vector<Format>& formats_;
    const ReadOptions& options_;
    const Task& task_;
    std::vector<Source> sources_;
    std::set<fs::path> seen_;
    std::vector<Source> skipped_;
};

}  // namespace

std::vector<Source> findSources(FileTree& files, const std::vector<fs::path>& paths,
                                const std::vector<Format>& formats, const ReadOptions& options,
                                const Task& task) {
    Finder finder(files, formats, options, task);
    try {
        for (const fs::path& path : paths) finder.addNamed(path, paths.size() == 1);
    } catch (const fs::filesystem_error& error) {
        throw InputError(
            fmt::format("Cannot read {}: {}.", error.path1().string(), error.code().message()));
    }
    std::vector<Source> sources = finder.take();
    if (sources.empty()) throw InputError("None of these files has examples. Name one that has.");
    return sources;
}

}  // namespace tailscope
