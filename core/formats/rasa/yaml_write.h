#pragma once

#include <string>
#include <vector>

#include "core/formats/rasa/document.h"

// Generates lines of Rasa YAML. Each ends in LF.

namespace tailscope {

/// A row as it will be written.
struct RasaExampleYaml {
    /// `usual` is the split of its block. A row that `was` in a file keeps its notation.
    RasaExampleYaml(const Example& row, Split usual, const RasaEntry* was);

    /// Whether it can be a dashed line under `examples: |`.
    [[nodiscard]] bool fitsLine() const;

    /// With `indent` spaces before the dash.
    [[nodiscard]] std::string asLine(std::size_t indent) const;
    [[nodiscard]] std::string asItem(std::size_t indent) const;

    std::string marked;
    Json metadata;
};

/// An `intent` item with these rows, which have one intent and one split. `metadata` is the
/// intent's own, as `RasaBlock` has it, and `usual` is the split of the file.
std::string rasaIntentOf(const std::vector<RasaChanges::Addition>& rows,
                         const std::string& metadata, Split usual, std::size_t indent);

/// A file with no examples.
std::string rasaYamlOf(const RasaResources& resources);

/// Joins several files into one, whose default split is `split`.
std::string joinRasaYaml(const std::vector<KeptFile>& files, Split split);

}  // namespace tailscope
