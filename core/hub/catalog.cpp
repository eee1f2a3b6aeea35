#include "core/hub/catalog.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/wording.h"
#include "core/formats/corpora/seq.h"
#include "core/formats/dialogue/dialogue_read.h"
#include "core/formats/format.h"
#include "core/hub/corpora.h"
#include "core/hub/pinned_file.h"
#include "core/hub/sample_bot.h"
#include "core/hub/sample_dialogues.h"

namespace tailscope {

namespace embedded {
std::string_view catalogJson();
std::string_view sampleCorpus();
}  // namespace embedded

namespace {

const Json& catalogFile() {
    static const Json file = readJson(embedded::catalogJson());
    return file;
}

std::string textAt(const Json& object, const char* key) {
    return object.at(key).get<std::string>();
}

PinnedFile pinnedFile(const Json& file) {
    return {.name = textAt(file, "name"),
            .origin = joined(
                {textAt(file, "repository"), textAt(file, "commit"), textAt(file, "path")}, "/"),
            .sha256 = file.value("sha256", ""),
            .bytes = file.at("bytes").get<std::int64_t>(),
            .gitBlobSha1 = file.value("git_blob_sha1", "")};
}

CatalogEntry entryOf(const Json& corpus) {
    CatalogEntry entry{.name = textAt(corpus, "name"),
                       .title = textAt(corpus, "title"),
                       .summary = textAt(corpus, "summary"),
                       .credit = textAt(corpus, "credit")};
    for (const Json& file : corpus.at("files")) entry.downloadBytes += pinnedFile(file).bytes;
    return entry;
}

std::string descriptionOf(const Json& corpus) {
    return textAt(corpus, "summary") + " " + textAt(corpus, "credit");
}

const Json& corpusNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const Json& corpus : catalogFile().at("corpora")) {
        if (names.emplace_back(textAt(corpus, "name")) == name) return corpus;
    }
    throw InputError(unknownChoice("corpus", name, names));
}

using FilesBySplit = std::map<Split, std::vector<TextFile>>;

/// Keeps the first `lines` lines in `file`, and returns the rest.
TextFile takeLinesAfter(TextFile& file, std::size_t lines) {
    std::size_t end = 0;
    for (std::size_t line = 0; line < lines; ++line) end = file.text.find('\n', end) + 1;
    TextFile rest{.path = file.path, .text = file.text.substr(end)};
    file.text.resize(end);
    return rest;
}

FilesBySplit loadFiles(const Json& corpus, const Sources& sources, const Task& task) {
    if (textAt(corpus, "layout") == "sample") {
        return {{Split::Train, {{"sample.jsonl", std::string(embedded::sampleCorpus())}}}};
    }
    FilesBySplit files;
    const auto total = static_cast<double>(entryOf(corpus).downloadBytes);
    double done = 0;
    for (const Json& listing : corpus.at("files")) {
        const PinnedFile file = pinnedFile(listing);
        const double share = static_cast<double>(file.bytes) / total;
        std::string bytes = loadPinnedFile(file, sources, task.part(done, done + share));
        FileTree tree = FileTree::inMemory({{file.name, std::move(bytes)}}, task);
        TextFile text = tree.text(file.name, "UTF-8");
        if (const auto lines = listing.value<std::size_t>("test_after_line", 0); lines > 0) {
            files[Split::Test].push_back(takeLinesAfter(text, lines));
        }
        files[parseSplit(textAt(listing, "split")).value()].push_back(std::move(text));
        done += share;
    }
    return files;
}

/// `files` are one split's, in the catalog's order.
void readSplit(const Json& corpus, Split split, const std::vector<TextFile>& files,
               Collector& rows) {
    const std::string layout = textAt(corpus, "layout");
    if (layout == "sample") {
        jsonlFormat().read(files.at(0), rows);
    } else if (layout == "seq") {
        readSeqFiles({files.at(0), files.at(1), files.at(2)}, rows);
    } else if (layout == "table") {
        csvFormat().read(files.at(0), rows);
    } else if (layout == "json") {
        jsonFormat().read(files.at(0), rows);
    } else if (layout == "top") {
        readFlatTopTrees(files.at(0), rows);
    } else if (layout == "numbered") {
        readNumberedLabels(files.at(0), corpus.at("labels").get<std::vector<std::string>>(), rows);
    } else if (layout == "benchclamp" && split == Split::Train) {
        readTurnsByIndex(files, rows);
    } else if (layout == "benchclamp" || layout == "dialogues") {
        readDialogues(files.at(0), rows, Keep::ReferFlag);
    } else {
        throw Error(fmt::format("The catalog names an unknown layout, {}.", layout));
    }
}

}  // namespace

std::vector<CatalogEntry> catalog() {
    std::vector<CatalogEntry> entries;
    for (const Json& corpus : catalogFile().at("corpora")) entries.push_back(entryOf(corpus));
    return entries;
}

Dataset loadCorpus(const Json& corpus, const Sources& sources, const Task& task) {
    const CatalogEntry entry = entryOf(corpus);
    Dataset dataset{.traits = {.description = descriptionOf(corpus),
                               .outOfScope = corpus.value("out_of_scope", ""),
                               .shuffled = corpus.value("shuffled", false)}};
    if (entry.name == sampleDialoguesName) {
        dataset.examples = sampleDialogues().examples;
        return dataset;
    }
    const FilesBySplit files = loadFiles(corpus, sources, task.part(0, 0.9));
    FileTree noFiles = FileTree::inMemory({});
    Collector rows(noFiles, {}, task.part(0.9, 1), files.size());
    for (const auto& [split, ofSplit] : files) {
        rows.read(entry.name, textAt(corpus, "layout"), split,
                  [&] { readSplit(corpus, split, ofSplit, rows); });
    }
    dataset.examples = rows.finish().examples;
    if (entry.name == sample_bot::name)
        dataset.examples = sample_bot::fromSample(std::move(dataset.examples));
    return dataset;
}

Dataset loadCatalogEntry(const std::string& name, const Sources& sources, const Task& task) {
    return loadCorpus(corpusNamed(name), sources, task);
}

bool isResampledByDefault(const Dataset& dataset) {
    return std::ranges::any_of(catalogFile().at("corpora"), [&dataset](const Json& corpus) {
        return corpus.value("resample", true) &&
               descriptionOf(corpus) == dataset.traits.description;
    });
}

std::string loadWordFrequencyFile(const Sources& sources, const Task& task) {
    return loadPinnedFile(pinnedFile(catalogFile().at("word_frequencies").at("file")), sources,
                          task);
}

}  // namespace tailscope
