#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/collector.h"

// The parts of a row that are JSON both in JSON Lines and in the cells of a table.

namespace tailscope {

/// Reads JSON Lines. `adapt`, if given, first brings each object into the native format.
void readJsonLines(const TextFile& file, Collector& rows, void (*adapt)(Json&) = nullptr);

/// Reads [{"label", "start", "end"}], with offsets in code points of `text`. If `text` is empty,
/// the spans stay in code points. Throws BadRow.
std::vector<Slot> slotsFromJson(const Json& list, std::string_view text);

/// From [{"speaker", "text"}]; absent for a value of any other shape.
std::optional<std::vector<Turn>> contextFromJson(const Json& list);

/// Merges the value of a row's `extra` key with an object of its unknown members. Either may be
/// null.
std::string extraFromJson(Json given, Json others);

void appendSlots(std::string& json, const Example& example);
void appendContext(std::string& json, const Example& example);

/// Appends `extra` on one line, or null if it is empty.
void appendExtra(std::string& json, const std::string& extra);

}  // namespace tailscope
