#pragma once

#include "core/base/json.h"
#include "core/formats/collector.h"

// The JSON rows of services and labelling tools, which hold the usual fields in other places.

namespace tailscope {

struct JsonDialect;

/// Null for a plain row.
const JsonDialect* dialectOf(const Json& row);

/// Moves the dialect's fields to the keys text, intent, confidence and slots. Throws BadRow.
void translate(const JsonDialect& dialect, Json& row, Collector& rows);

/// Rewrites any tool's list of spans, or an object of them by label, as [{"label", "start",
/// "end"}]. Null unless every item has a label and character offsets.
Json nativeSlots(const Json& spans, std::string_view text);

}  // namespace tailscope
