#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/formats/format.h"
#include "core/formats/kept_files.h"

// What Rasa's YAML and JSON share: where a file has its examples, and what an export changes.

namespace tailscope {

inline constexpr const char* rasaYamlName = "rasa-yaml";
inline constexpr const char* rasaJsonName = "rasa-json";

struct RasaEntry {
    Example example;
    std::size_t block = 0;
    Span bytes;  ///< In JSON. The rest is for YAML.
    std::string marked;
    std::size_t line = 0;
    std::size_t textLine = 0;  ///< The line of the key `text` in a list; otherwise 0.
    std::size_t textColumn = 0;
};

/// An `intent` item of YAML, or a list of examples in JSON.
struct RasaBlock {
    enum class Style : std::uint8_t {
        Lines,  ///< Dashed lines under a `|`.
        List,   ///< One item for each example, which can have metadata.
        Other,  ///< The examples are not on separate lines.
    };

    Span entries;
    Span bytes;          ///< In JSON. The rest is for YAML.
    std::string intent;  ///< In JSON, the list's key.
    Split split = Split::Train;
    Style style = Style::Other;
    std::string metadata;  ///< As JSON, without the split.
    std::size_t line = 0;
    std::size_t intentLine = 0;
    std::size_t intentColumn = 0;
};

/// Everything in a file other than its examples.
struct RasaResources {
    Json items = Json::array();      ///< YAML's synonyms, regexes and lookups.
    Json sections = Json::object();  ///< The keys beside `nlu`, or beside `common_examples`.

    /// Concatenates lists and merges maps. For any other value, the existing one stays.
    void add(const RasaResources& other);
};

struct RasaDocument {
    std::vector<RasaEntry> entries;
    std::vector<RasaBlock> blocks;
    RasaResources resources;
    std::size_t nluLine = 0;
    std::size_t firstItemLine = 0;
    bool isPlain = true;  ///< One YAML document, whose `nlu` is a list with dashes.
};

/// Receives what a reader finds: the rows for an import, or the whole document for an export.
class RasaSink {
public:
    RasaSink(const TextFile& file, Collector& rows) : file_(file), rows_(&rows) {}
    RasaSink(const TextFile& file, Split split) : file_(file), split_(split) {}

    [[nodiscard]] const TextFile& file() const { return file_; }
    [[nodiscard]] Split split() const { return split_; }
    [[nodiscard]] bool wantsDocument() const { return rows_ == nullptr; }

    void moveTo(std::size_t line) const;
    void note(std::string_view message) const;

    /// Adds the row to the last block.
    void add(Row row, RasaEntry place);

    RasaDocument document;

private:
    const TextFile& file_;
    Collector* rows_ = nullptr;
    Split split_ = Split::Train;
};

/// What an export does to one file.
struct RasaChanges {
    struct Addition {
        const Example* row = nullptr;
        const RasaEntry* was = nullptr;  ///< Where it comes from, if it moves.
    };

    ExampleList rows;  ///< The new row for each entry; null if it was removed.
    std::vector<Addition> additions;

    [[nodiscard]] bool changeNothingIn(const RasaDocument& document) const;
};

/// Compares only the fields that Rasa's formats can hold.
bool isSameInRasa(const Example& first, const Example& second);

RasaDocument parseRasaYaml(const KeptFile& file);
RasaDocument parseRasaJson(const KeptFile& file);

/// A file with no examples.
std::string rasaJsonOf(const RasaResources& resources);

std::string patchRasaJson(const KeptFile& file, const RasaDocument& document,
                          const RasaChanges& changes);

/// Converts a file's synonyms, regexes and lookups to the other Rasa format, and warns of what that
/// format cannot hold.
RasaResources convertResources(const KeptFile& file, const Task& task);

}  // namespace tailscope
