#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/collector.h"
#include "core/hub/catalog.h"

// The layouts in which catalog corpora are published. Their files are pinned by hash, so these
// readers need none of the tolerance that users' files get.

namespace tailscope {

/// TOP's trees, one in the last tab-separated column of each line. Keeps those with exactly one
/// intent that is not UNSUPPORTED (Kumar, Rumshisky and Gupta 2022).
void readFlatTopTrees(const TextFile& file, Collector& rows);

/// A JSON array of {"text", "label"}, where the label is a position in `names`.
void readNumberedLabels(const TextFile& file, const std::vector<std::string>& names,
                        Collector& rows);

/// BenchCLAMP-style rows, in the order of their `idx` across the files.
void readTurnsByIndex(const std::vector<TextFile>& files, Collector& rows);

/// As `loadCatalogEntry`, for an entry in the form of data/catalog.json.
Dataset loadCorpus(const Json& corpus, const Sources& sources, const Task& task = {});

}  // namespace tailscope
