#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

namespace tailscope {

struct CatalogEntry {
    std::string name;                ///< As `fetch` takes it.
    std::string title;               ///< "SNIPS".
    std::string summary;             ///< One sentence on what it holds.
    std::string credit;              ///< Who made and labelled it, and its licence.
    std::int64_t downloadBytes = 0;  ///< 0 for what ships with the program.
};

/// Where catalog files are found.
struct Sources {
    std::filesystem::path mirror;  ///< Looked in first: `TAILSCOPE_DATA`.
    std::filesystem::path cache;   ///< Downloads are kept here.
    std::string server;            ///< The start of each download's address.

    /// Also reads `TAILSCOPE_CACHE`, `XDG_CACHE_HOME` and, for the server, `TAILSCOPE_DATA_URL`.
    static Sources fromEnvironment();
};

/// The sample first.
std::vector<CatalogEntry> catalog();

/// An entry's rows and traits, from files whose hashes were checked.
Dataset loadCatalogEntry(const std::string& name, const Sources& sources, const Task& task = {});

/// Whether this is, or was made from, a corpus on which the papers simulate traffic.
bool isResampledByDefault(const Dataset& dataset);

/// The bytes of wordfreq's English list (gzipped MessagePack), found and checked the same way.
std::string loadWordFrequencyFile(const Sources& sources, const Task& task = {});

}  // namespace tailscope
