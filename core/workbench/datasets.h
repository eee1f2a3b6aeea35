#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/frequency/log_match.h"
#include "core/base/task.h"
#include "core/formats/formats.h"
#include "core/store/workspace.h"

// The use cases that make data sets. Each stores one version or nothing.

namespace tailscope {

/// Adds a catalog entry under its own name. Fetching it again returns the latest version.
DatasetPtr fetchDataset(Workspace& workspace, const std::string& name, const Task& task = {});

enum class ImportMode : std::uint8_t {
    Create,  ///< The name must be new.
    Append,  ///< The rows are added to the latest version's.
    /// The files become the new version, keeping the review edits that they lack. Existing rows
    /// keep their ids.
    Update,
};

struct ImportRequest {
    std::vector<std::filesystem::path> paths;
    std::string name;
    ImportMode mode = ImportMode::Create;
    ReadOptions options;
    std::string outOfScope;
};

/// What an import would store.
struct PreparedImport {
    DatasetPtr before;  ///< The previous version; it has no rows if the name is new.
    Dataset dataset;
    std::string note;
    std::vector<SourceReport> sources;  ///< Empty for a log.
    /// For an update: descriptions of the edits that were carried over, and old row ids to new
    /// ones.
    std::vector<std::string> carriedOver;
    std::map<std::string, std::string> newIds;
};

/// Reads the files and sends any warnings to `task.warn`, but stores nothing. Files in the format
/// `logFormat`, or detected as logs, make a data set with no labels.
PreparedImport prepareImport(Workspace& workspace, const ImportRequest& request,
                             const Task& task = {});

DatasetPtr storeImport(Workspace& workspace, PreparedImport prepared, const Task& task = {});

/// `prepareImport`, then `storeImport`.
DatasetPtr importDataset(Workspace& workspace, const ImportRequest& request, const Task& task = {});

enum class FrequencySource : std::uint8_t {
    Counts,      ///< The rows' own counts; repeated rows add up.
    Words,       ///< A proxy: how common the words of the slot values are in English.
    Log,         ///< A production log, matched by normalised text.
    Volumes,     ///< A table of how much each slot value is asked for.
    Perplexity,  ///< A proxy: how likely a language model finds each utterance.
};

struct EnrichRequest {
    DatasetRef dataset;
    /// The result's name: a new one, or the source's, which makes its next version.
    std::string name;
    FrequencySource source = FrequencySource::Counts;
    /// Whether to draw simulated traffic, instead of keeping every row and cutting by rank. Unused
    /// for counts and logs. It loses rows, so only the papers' corpora are resampled by default.
    std::optional<bool> resample;
    std::uint64_t seed = 1;
    std::filesystem::path file;  ///< The log, or the table of volumes.
    ReadOptions options;         ///< The file's encoding, and a log's text column.
    std::string model;           ///< For perplexity: a GPT-2 model's name or folder.
};

/// Head, body and tail, not yet stored. `dataset.traits.frequencies` says how they were made.
struct Enrichment {
    DatasetRef source;
    Dataset dataset;
    std::optional<LogMatch> log;
    /// The share of the source's rows whose volume was known. Absent for counts and logs.
    std::optional<double> knownRows;
};

Enrichment enrich(const Dataset& source, const EnrichRequest& request, const Task& task = {});

/// The parent version for data derived from `source` and stored as `name`. Throws InputError unless
/// the name is new or the source's own, and warns if the source is outdated.
DatasetRef parentFor(Workspace& workspace, const std::string& name, const DatasetRef& source,
                     const Task& task = {});

DatasetPtr storeEnrichment(Workspace& workspace, const std::string& name, Enrichment enrichment,
                           const Task& task = {});

/// `enrich`, then `storeEnrichment`.
DatasetPtr enrichDataset(Workspace& workspace, const EnrichRequest& request, const Task& task = {});

/// Writes `listEntities`, one a line, and returns how many there are.
std::int64_t writeEntities(const Dataset& dataset, const std::filesystem::path& file);

}  // namespace tailscope
