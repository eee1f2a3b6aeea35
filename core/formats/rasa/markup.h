#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/formats/fields.h"

// One example in Rasa's notation: entities in the text or in a list, and the rest in `metadata`. A
// slot's `extra` holds its value, role and group, and a row's holds its metadata. The readers throw
// BadRow.

namespace tailscope {

/// The text and the slots of `[Oslo](city)`, `[the capital](city:Oslo)`, `[Oslo]{"entity": "city"}`
/// and `[Oslo][{...}, {...}]`.
Example readRasaMarks(std::string_view marked);

/// Trims the same white space as Rasa does.
std::string_view strippedAsRasa(std::string_view text);

struct RasaMarks {
    std::string text;
    /// Rasa has no escapes. If false, `text` is the nearest that Rasa can read.
    bool isExact = true;
};

/// An entity that `like` writes in the older notation, as (city:Oslo), keeps that notation.
RasaMarks writeRasaMarks(const Example& row, std::string_view like = {});

/// From [{"start", "end", "entity", "value"}], or null.
std::vector<Slot> slotsFromEntities(const Json& entities, std::string_view text);
Json entitiesOf(const Example& row);

/// Takes a valid `count`, `split` and `segment` out of the metadata, into the row.
void takeRasaMetadata(Json& metadata, Row& row);

/// Null if the row has no metadata. The split is included only if it differs from `usual`.
Json rasaMetadataOf(const Example& row, Split usual);

/// Stores the row's exact text and slots in its metadata, for rows that annotations cannot express.
void addExactForm(Json& metadata, const Example& row);

/// The inverse of `addExactForm`. Returns false, with the row unchanged, if there is no exact form
/// or `marked` was edited.
bool takeExactForm(Json& metadata, std::string_view marked, Example& row);

}  // namespace tailscope
