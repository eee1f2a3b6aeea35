#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/formats/fields.h"

// One example as Rasa spells it: entities in the text or in a list, and the rest in `metadata`.
// A slot's `extra` has its value, role and group, and a row's has its metadata. The readers throw
// BadRow.

namespace tailscope {

/// The text and the slots of `[Oslo](city)`, `[the capital](city:Oslo)`, `[Oslo]{"entity": "city"}`
/// and `[Oslo][{...}, {...}]`.
Example readRasaMarks(std::string_view marked);

/// Without the white space that Rasa takes off an example.
std::string_view strippedAsRasa(std::string_view text);

struct RasaMarks {
    std::string text;
    /// Rasa has no escapes. If false, `text` is the nearest that Rasa can read.
    bool isExact = true;
};

/// An entity that `like` spells in the older way, as (city:Oslo), stays so.
RasaMarks writeRasaMarks(const Example& row, std::string_view like = {});

/// From [{"start", "end", "entity", "value"}], or null.
std::vector<Slot> slotsFromEntities(const Json& entities, std::string_view text);
Json entitiesOf(const Example& row);

/// Takes a valid `count`, `split` and `segment` out of the metadata, into the row.
void takeRasaMetadata(Json& metadata, Row& row);

/// Null if there is nothing to say. The split is said only if it is not `usual`.
Json rasaMetadataOf(const Example& row, Split usual);

/// Puts the row's exact text and slots into its metadata, for marks that cannot hold them.
void addExactForm(Json& metadata, const Example& row);

/// Takes them out again. False, with the row unchanged, if there are none or `marked` was edited.
bool takeExactForm(Json& metadata, std::string_view marked, Example& row);

}  // namespace tailscope
