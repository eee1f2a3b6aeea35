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

/// From [{"label", "start", "end"}], with offsets in code points of `text`. Without a text the
/// spans keep counting code points. Throws BadRow.
std::vector<Slot> slotsFromJson(const Json& list, std::string_view text);

/// From [{"speaker", "text"}]; absent for a value of any other shape.
std::optional<std::vector<Turn>> contextFromJson(const Json& list);

/// The text for an `extra`: the value given under that name, joined by the object of members that
/// mean nothing to us. Either may be null.
std::string extraFromJson(Json given, Json others);

void appendSlots(std::string& json, const Example& example);
void appendContext(std::string& json, const Example& example);

/// On one line; null for none.
void appendExtra(std::string& json, const std::string& extra);

}  // namespace tailscope
