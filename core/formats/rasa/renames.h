#pragma once

#include <map>
#include <set>
#include <string>

#include "core/io/encoding.h"

namespace tailscope {

/// A Rasa domain, or a file of rules or stories, with intents renamed or merged and every other
/// byte as it was. `renames` has the labels of the examples, such as faq/hours. `remaining` are
/// those that examples still have; a retrieval intent keeps its name while one of its labels
/// remains.
std::string renameRasaIntents(const TextFile& file,
                              const std::map<std::string, std::string>& renames,
                              const std::set<std::string>& remaining);

}  // namespace tailscope
